import { mean, range } from "d3-array";
import { type Estimate, wilson } from "../statistics/wilson.ts";

export interface ErrorCount {
  scored: number;
  /** The samples that have both a score and a class. */
  judged: number;
  errors?: number;
  error?: Estimate;
  balancedError?: number;
}

/** The answer for a sample on the hyperplane: it names no class, and so is an error. */
export const ON_HYPERPLANE = -1;

export function labelOfScore(score: number): number | undefined {
  if (Number.isNaN(score)) return undefined;
  return score === 0 ? ON_HYPERPLANE : Number(score < 0);
}

/** An undefined answer is no score; an undefined actual class is not known. Rates are in percent. */
export function countCohortErrors(
  answers: readonly (number | undefined)[],
  actual: readonly (number | undefined)[],
  classes: number,
): ErrorCount {
  const scored = range(answers.length).filter((sample) => answers[sample] !== undefined);
  const judged = scored.filter((sample) => actual[sample] !== undefined);
  const counts = { scored: scored.length, judged: judged.length };
  if (judged.length === 0) return counts;
  const errorsAmong = (samples: number[]): number => samples.filter((one) => answers[one] !== actual[one]).length;
  const byClass = range(classes).map((label) => judged.filter((sample) => actual[sample] === label));
  const errors = errorsAmong(judged);
  return {
    ...counts,
    errors,
    error: wilson(errors / judged.length, judged.length),
    balancedError: byClass.every((samples) => samples.length > 0)
      ? mean(byClass, (samples) => (100 * errorsAmong(samples)) / samples.length)
      : undefined,
  };
}
