import type { Hyperplane } from "../../numerics/matrix.ts";
import { inInputUnits, type StandardisedArray } from "../../numerics/standardise.ts";
import { UnprovenError } from "../kernel/evidence.ts";
import { widestMargin } from "../kernel/widest-margin.ts";
import { bestThreshold } from "../mnm/best-threshold.ts";
import { boundMnm, type MnmOptions } from "../mnm/bound-mnm.ts";
import { rightSamples } from "../mnm/right-samples.ts";
import { withUnitMargin } from "../mnm/with-unit-margin.ts";
import { boundedSet, type GeneSet } from "../splits/gene-sets.ts";

/** A model's MNM, with the widest margin on the samples that a least-NM solution keeps. */
export function fitModel(
  array: StandardisedArray,
  genes: number[],
  options: MnmOptions & { counts: readonly number[] },
): GeneSet {
  const { counts } = options;
  let bounds = boundMnm(array, genes, options);
  for (;;) {
    const kept = rightSamples(array.input, genes, bounds.plane).filter((sample) => counts[sample] > 0);
    const plane = widestOn(array, genes, kept);
    if (!plane) return boundedSet(genes, { ...bounds, plane: withUnitMargin(array.input, genes, bounds.plane, kept) });
    // Without a proof, the new direction may do better than the search did.
    const counted = bestThreshold(array.input, genes, plane.coefficients, counts);
    if (counted.errors >= bounds.upper) return boundedSet(genes, { ...bounds, plane });
    bounds = { lower: Math.min(bounds.lower, counted.errors), upper: counted.errors, plane: counted.plane };
  }
}

/** Nothing, if the samples are too close for the margin to be computed. */
function widestOn(array: StandardisedArray, genes: number[], samples: number[]): Hyperplane | undefined {
  try {
    const answer = widestMargin(array, genes, samples);
    return answer.separable ? inInputUnits(array, genes, answer.plane) : undefined;
  } catch (error) {
    if (error instanceof UnprovenError) return undefined;
    throw error;
  }
}
