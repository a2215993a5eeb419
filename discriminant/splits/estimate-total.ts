import { seededRandom } from "../../numerics/random.ts";
import type { StandardisedArray } from "../../numerics/standardise.ts";
import { leftoverGenes, type SplitOptions } from "./split.ts";
import { wholeSplit } from "./whole-split.ts";

/** Genes in the trial split for each sample: enough for some 20 to 60 sets. */
const GENES_PER_SAMPLE = 8;

/**
 * How many sets a capped split would have had. The first sets are the smallest, so their sizes would put it several
 * times too high. Instead, a random share of the genes left is split to its end, and its count scaled up.
 */
export async function estimateTotal(
  array: StandardisedArray,
  { kind, loops, genes }: SplitOptions,
  found: readonly (readonly number[])[],
  seed: number,
): Promise<number> {
  const left = leftoverGenes(array, found, genes);
  if (left.length === 0) return found.length;
  const trial = seededRandom(seed, "total")
    .shuffled(left)
    .slice(0, GENES_PER_SAMPLE * array.samples);
  const sets = await wholeSplit(array, { kind, loops, genes: trial });
  return found.length + Math.round((sets.length * left.length) / trial.length);
}
