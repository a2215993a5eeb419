import { ifProven } from "../evidence.ts";
import { type StandardisedArray, varyingGenes } from "../standardise.ts";
import { widestMargin } from "../widest-margin.ts";

export interface DfSet {
  genes: number[];
  /** Undefined where rounding error leaves it open: n - 1 genes often separate by a hair. */
  separable?: boolean;
}

/** Consecutive blocks of n - 1 varying genes, as many as a regression on n samples has degrees of freedom. */
export function dfSets(array: StandardisedArray): DfSet[] {
  const varying = varyingGenes(array);
  const size = array.samples - 1;
  return Array.from({ length: Math.ceil(varying.length / size) }, (_, block) => {
    const genes = varying.slice(block * size, (block + 1) * size);
    return { genes, separable: ifProven(() => widestMargin(array, genes).separable) };
  });
}
