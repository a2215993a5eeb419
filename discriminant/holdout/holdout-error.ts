import { sum } from "d3-array";
import { balancedWeights } from "../../methods/statistics/design.ts";
import { type Patient, patientIds } from "../../methods/statistics/patients.ts";
import { scorePerformance } from "../../methods/statistics/performance.ts";
import { type Estimate, wilson } from "../../methods/statistics/wilson.ts";

export interface HoldoutError {
  error: Estimate;
  /** The mean of the two classes' errors: guessing gives 50%, whatever their sizes. */
  balancedError: Estimate;
}

export interface HoldoutErrors {
  /** Of SM 1 alone. */
  first: HoldoutError;
  vote: HoldoutError;
}

/** Pools the folds' predictions. Undefined without folds, or if no batch holds both classes. */
export function holdoutErrors(
  y: Int8Array,
  folds: readonly { heldOut: number[]; first: number[]; vote: number[] }[],
  patients: readonly Patient[],
  batches?: readonly string[],
): HoldoutErrors | undefined {
  const design = { units: patientIds(patients), blocks: batches };
  if (folds.length === 0 || sum(balancedWeights(y, design)) === 0) return undefined;
  const errorOf = (rule: keyof HoldoutErrors): HoldoutError => {
    const predicted = new Array<number>(y.length);
    for (const fold of folds)
      for (const [index, sample] of fold.heldOut.entries()) predicted[sample] = fold[rule][index];
    if (!batches) return holdoutError(y, predicted, patients);
    const { error, balancedError } = scorePerformance(y, [predicted], design);
    return { error, balancedError };
  };
  return { first: errorOf("first"), vote: errorOf("vote") };
}

/**
 * `predicted` holds +1, -1, or 0 for a sample on the hyperplane, which is an error.
 *
 * Each class's error has Wilson's interval, and the two are joined by squaring and adding (Newcombe, 1998).
 */
export function holdoutError(y: Int8Array, predicted: readonly number[], patients: readonly Patient[]): HoldoutError {
  const errorAmong = (counts: (sample: number) => boolean): Estimate => {
    const groups = patients.map(({ samples }) => samples.filter(counts));
    const samples = groups.flat();
    const errors = samples.filter((sample) => predicted[sample] !== y[sample]).length;
    // Kish's effective size if a patient's samples are right or wrong together: replicates add no certainty.
    return wilson(errors / samples.length, samples.length ** 2 / sum(groups, (group) => group.length ** 2));
  };
  const [first, second] = [1, -1].map((label) => errorAmong((sample) => y[sample] === label));
  const value = (first.value + second.value) / 2;
  const reach = (limit: "lower" | "upper"): number =>
    Math.hypot(first[limit] - first.value, second[limit] - second.value) / 2;
  return {
    error: errorAmong(() => true),
    balancedError: { value, lower: value - reach("lower"), upper: value + reach("upper") },
  };
}
