import { type Hyperplane, scores, type TwoClassArray } from "../../numerics/matrix.ts";

/** The samples that a hyperplane keeps: those with y·f(x) above `margin`. */
export function rightSamples(array: TwoClassArray, genes: readonly number[], plane: Hyperplane, margin = 0): number[] {
  const sampleScores = scores(array, genes, plane);
  return [...array.y.keys()].filter((sample) => array.y[sample] * sampleScores[sample] > margin);
}

/** The same hyperplane, scaled so that the nearest of the `kept` samples scores ±1 and not what looks like a 0. */
export function withUnitMargin(
  array: TwoClassArray,
  genes: readonly number[],
  plane: Hyperplane,
  kept: readonly number[],
): Hyperplane {
  const sampleScores = scores(array, genes, plane);
  const margin = kept.reduce((least, sample) => Math.min(least, Math.abs(sampleScores[sample])), Infinity);
  return { coefficients: plane.coefficients.map((one) => one / margin), intercept: plane.intercept / margin };
}
