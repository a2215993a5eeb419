import { range } from "d3-array";
import { comparableDesign, type Design } from "../statistics/design.ts";
import { callPerformance } from "../statistics/performance.ts";
import type { Estimate } from "../statistics/wilson.ts";

export interface ErrorCount {
  scored: number;
  /** The samples that have both a score and a class. */
  judged: number;
  errors?: number;
  error?: Estimate;
  balancedError?: number;
  /** Of two classes, the share called right in the first and in the second. */
  sensitivity?: number;
  specificity?: number;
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
  design: Design = {},
): ErrorCount {
  const scored = range(answers.length).filter((sample) => answers[sample] !== undefined);
  const judged = scored.filter((sample) => actual[sample] !== undefined);
  const counts = { scored: scored.length, judged: judged.length };
  if (judged.length === 0) return counts;
  const labels = actual.map((label) => label ?? ON_HYPERPLANE);
  const present = range(classes).filter((label) => judged.some((sample) => labels[sample] === label));
  const comparable = comparableDesign(labels, design, judged);
  const found = callPerformance(labels, present, [answers], comparable, { samples: judged });
  // A class on its own has nothing to be weighed against.
  const sensitivities = present.length > 1 ? found.sensitivities.map(({ value }) => value) : [100 - found.error.value];
  return {
    ...counts,
    errors: judged.filter((sample) => answers[sample] !== labels[sample]).length,
    error: found.error,
    balancedError: present.length === classes ? found.balancedError.value : undefined,
    ...(classes === 2 && {
      sensitivity: sensitivities[present.indexOf(0)],
      specificity: sensitivities[present.indexOf(1)],
    }),
  };
}
