import { sum } from "d3-array";
import { balancedWeights, type Design } from "../../methods/statistics/design.ts";
import { scorePerformance } from "../../methods/statistics/performance.ts";
import type { Estimate } from "../../methods/statistics/wilson.ts";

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
  design: Design,
): HoldoutErrors | undefined {
  if (folds.length === 0 || sum(balancedWeights(y, design)) === 0) return undefined;
  const errorOf = (rule: keyof HoldoutErrors): HoldoutError => {
    const predicted = new Array<number>(y.length);
    for (const fold of folds)
      for (const [index, sample] of fold.heldOut.entries()) predicted[sample] = fold[rule][index];
    const { error, balancedError } = scorePerformance(y, [predicted], design);
    return { error, balancedError };
  };
  return { first: errorOf("first"), vote: errorOf("vote") };
}
