import { group, range } from "d3-array";
import type { TwoClassArray } from "../../numerics/matrix.ts";
import type { Design } from "./design.ts";

/** For each gene, the chance that a sample of the first class has a higher value than one of the second from its block. */
export function geneAucs(
  { samples, genes, values, y }: TwoClassArray,
  design: Design,
  among: readonly number[],
): number[] {
  const wins = new Float64Array(genes);
  let pairs = 0;
  for (const batch of group(range(samples), (sample) => design.blocks?.[sample]).values()) {
    const [first, second] = [1, -1].map((label) => batch.filter((sample) => y[sample] === label));
    // Each sample of the larger class is looked up among the smaller's sorted values.
    const [few, many] = first.length < second.length ? [first, second] : [second, first];
    const sorted = new Float64Array(few.length);
    pairs += few.length * many.length;
    for (const gene of among) {
      for (let row = 0; row < few.length; row++) sorted[row] = values[gene * samples + few[row]];
      sorted.sort();
      let lead = 0;
      for (const sample of many) {
        const value = values[gene * samples + sample];
        const below = countBelow(sorted, value, false);
        lead += below + (sorted[below] === value ? countBelow(sorted, value, true) : below) - few.length;
      }
      wins[gene] += many === first ? lead : -lead;
    }
  }
  return Array.from(wins, (lead) => 0.5 + lead / (2 * pairs || 1));
}

function countBelow(sorted: Float64Array, value: number, orEqual: boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value || (orEqual && sorted[middle] === value)) low = middle + 1;
    else high = middle;
  }
  return low;
}
