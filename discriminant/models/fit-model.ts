import { inInputUnits, type StandardisedArray } from "../../numerics/standardise.ts";
import { ifProven } from "../kernel/evidence.ts";
import { widestMargin } from "../kernel/widest-margin.ts";
import { bestThreshold } from "../mnm/best-threshold.ts";
import { boundMnm, type MnmOptions } from "../mnm/bound-mnm.ts";
import { rightSamples, withUnitMargin } from "../mnm/right-samples.ts";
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
    // The samples may be too close for the margin to be computed.
    const widest = ifProven(() => widestMargin(array, genes, kept));
    const plane = widest?.separable && inInputUnits(array, genes, widest.plane);
    if (!plane) return boundedSet(genes, { ...bounds, plane: withUnitMargin(array.input, genes, bounds.plane, kept) });
    // Without a proof, the new direction may do better than the search did.
    const counted = bestThreshold(array.input, genes, plane.coefficients, counts);
    if (counted.errors >= bounds.upper) return boundedSet(genes, { ...bounds, plane });
    bounds = { lower: Math.min(bounds.lower, counted.errors), upper: counted.errors, plane: counted.plane };
  }
}
