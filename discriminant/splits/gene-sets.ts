import type { Hyperplane } from "../../numerics/matrix.ts";
import type { StandardisedArray } from "../../numerics/standardise.ts";
import { ifProven } from "../kernel/evidence.ts";
import { fitSet } from "../kernel/fit-set.ts";
import { boundMnm, type MnmBounds } from "../mnm/bound-mnm.ts";
import { continueSplit, leftoverGenes, type SplitOptions } from "./split.ts";

/**
 * The hyperplane is in the input's units and makes `mnm` errors. The one Type2 set of a split has `mnm` above 0; if its
 * `mnmLower` is 0, whether it separates is undecided.
 */
export interface GeneSet extends Hyperplane {
  genes: number[];
  mnm: number;
  mnmLower: number;
  ratioSv?: number;
}

export function isType1(set: Pick<GeneSet, "mnm">): boolean {
  return set.mnm === 0;
}

export function isUndecided(set: Pick<GeneSet, "mnm" | "mnmLower">): boolean {
  return set.mnm > 0 && set.mnmLower === 0;
}

/**
 * A whole split, carried on from `earlier` sets: the Type1 sets with their discriminants, then the Type2 set, if any
 * genes are left and no cap was reached. `onCheckpoint` gets the sets so far after each fixed amount of work.
 */
export async function geneSets(
  array: StandardisedArray,
  options: SplitOptions,
  earlier: readonly GeneSet[] = [],
  onCheckpoint?: (sets: GeneSet[]) => Promise<void>,
): Promise<GeneSet[]> {
  const sets = [...earlier];
  const found = (): number[][] => sets.map(({ genes }) => genes);
  const withLeftover = (bounds: (genes: number[]) => MnmBounds): GeneSet[] => {
    const genes = leftoverGenes(array, found(), options.genes);
    return genes.length === 0 ? sets : [...sets, boundedSet(genes, bounds(genes))];
  };
  const withUndecided = (): GeneSet[] => withLeftover((genes) => constantBounds(array, genes));
  for (;;) {
    const segment = await continueSplit(array, options, found());
    for (const genes of segment.sets) {
      const fit = ifProven(() => fitSet(array, genes));
      if (!fit) return withUndecided();
      sets.push({ genes, ...fit, mnm: 0, mnmLower: 0 });
    }
    if (sets.length === options.maxSets) return sets;
    if (segment.isUndecided) return withUndecided();
    // Without a search: the step `mnm` narrows the bounds.
    if (segment.finished) return withLeftover((genes) => boundMnm(array, genes, { lower: 1, budget: 0 }));
    await onCheckpoint?.(sets);
  }
}

/** Nothing is proven, and the hyperplane calls every sample the larger class. */
function constantBounds({ y }: StandardisedArray, genes: readonly number[]): MnmBounds {
  const first = y.filter((label) => label > 0).length;
  const plane = { coefficients: genes.map(() => 0), intercept: 2 * first >= y.length ? 1 : -1 };
  return { lower: 0, upper: Math.min(first, y.length - first), plane };
}

export function boundedSet(genes: number[], bounds: MnmBounds): GeneSet {
  return { genes, ...bounds.plane, mnm: bounds.upper, mnmLower: bounds.lower };
}
