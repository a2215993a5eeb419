import { range } from "d3-array";
import { type StandardisedArray, varyingGenes } from "../../numerics/standardise.ts";
import { ifProven } from "../kernel/evidence.ts";
import { widestMargin } from "../kernel/widest-margin.ts";

export interface DfSet {
  genes: number[];
  /** Undefined where rounding error leaves it open: n - 1 genes often separate by a hair. */
  separable?: boolean;
}

/**
 * Consecutive blocks of n - 1 varying genes, as many as a regression on n samples has degrees of freedom: all blocks,
 * or those from `first` up to `end`.
 */
export function dfSets(array: StandardisedArray, first = 0, end = Infinity): DfSet[] {
  const varying = varyingGenes(array);
  const size = array.samples - 1;
  return range(first, Math.min(end, varying.length / size)).map((block) => {
    const genes = varying.slice(block * size, (block + 1) * size);
    return { genes, separable: ifProven(() => widestMargin(array, genes).separable) };
  });
}
