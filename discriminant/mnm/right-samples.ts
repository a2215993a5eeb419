import { type Hyperplane, scores, type TwoClassArray } from "../../numerics/matrix.ts";

/** The samples that a hyperplane keeps: those with y·f(x) above `margin`. */
export function rightSamples(array: TwoClassArray, genes: readonly number[], plane: Hyperplane, margin = 0): number[] {
  const sampleScores = scores(array, genes, plane);
  return [...array.y.keys()].filter((sample) => array.y[sample] * sampleScores[sample] > margin);
}
