import { least, sum } from "d3-array";
import type { Random } from "../../numerics/random.ts";
import { type Design, unitsOf } from "./design.ts";

/**
 * Each fold's samples. Units stay whole, and each fold gets its share of every stratum (a class, say) of every block.
 * There are fewer folds than `count` where there are fewer units.
 */
export function cutIntoFolds(
  design: Design,
  samples: readonly number[],
  stratumOf: (sample: number) => number | string,
  count: number,
  random: Random,
): number[][] {
  const units = unitsOf(design, samples).map((members) => {
    const strata = members.map((sample) => `${stratumOf(sample)} ${design.blocks?.[sample]}`);
    return { members, strata, isMixed: new Set(strata).size > 1 };
  });
  const folds = Array.from({ length: Math.min(count, units.length) }, () => ({
    members: [] as number[],
    sizes: new Map<string, number>(),
  }));
  // The units that are hardest to fit in go first; each joins the fold that has least of its strata.
  const inOrder = random
    .shuffled(units)
    .sort((a, b) => Number(b.isMixed) - Number(a.isMixed) || b.members.length - a.members.length);
  for (const { members, strata } of inOrder) {
    const overlap = (fold: (typeof folds)[number]): number => sum(strata, (stratum) => fold.sizes.get(stratum));
    const fold = least(folds, (a, b) => overlap(a) - overlap(b) || a.members.length - b.members.length) ?? folds[0];
    fold.members.push(...members);
    for (const stratum of strata) fold.sizes.set(stratum, (fold.sizes.get(stratum) ?? 0) + 1);
  }
  return folds.map(({ members }) => members.sort((a, b) => a - b));
}
