import { UnprovenError } from "./evidence.ts";
import { MarginSolver } from "./kernel/margin-solver.ts";
import { type Hyperplane, scores } from "./matrix.ts";
import { inInputUnits, type StandardisedArray } from "./standardise.ts";

/** For each draw: NM on it (copies counted), NM on all samples, and its hyperplane in the input's units. */
export interface Method1Result {
  trainErrors: number[];
  testErrors: number[];
  planes: Hyperplane[];
}

/** Tied values put samples exactly on a hyperplane, where rounding must not save them. Support vectors score 1. */
export const ON_THE_PLANE = 1e-7;

const NEAR_THE_MARGIN = 1.001;

/**
 * Method1 for a Type1 set. Every fit starts from the set's own, so pass the draws of several seeds in one call.
 * That one is found sooner if it is given as `own`, from `fitSet`.
 */
export function method1(
  array: StandardisedArray,
  genes: readonly number[],
  draws: readonly (readonly number[])[],
  own?: Hyperplane,
): Method1Result {
  const solver = MarginSolver.on(array, genes);
  const { margins } = solver;
  const ownScores = own ? Array.from(scores(array.input, genes, own)) : [];
  const separates = solver.fitFrom(ownScores.map((score) => Number(Math.abs(score) < NEAR_THE_MARGIN)));
  solver.save();
  const result: Method1Result = { trainErrors: [], testErrors: [], planes: [] };
  for (const counts of draws) {
    if (!(separates && solver.refit(counts))) throw new UnprovenError("Method1 needs genes that separate the classes.");
    let trainErrors = 0;
    let testErrors = 0;
    for (let sample = 0; sample < array.samples; sample++) {
      if (margins[sample] > ON_THE_PLANE) continue;
      trainErrors += counts[sample];
      testErrors++;
    }
    result.trainErrors.push(trainErrors);
    result.testErrors.push(testErrors);
    result.planes.push(inInputUnits(array, genes, solver.plane()));
  }
  return result;
}
