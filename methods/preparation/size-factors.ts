import { mean, median, range, sort } from "d3-array";
import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import { evenlySpaced, sum } from "../../numerics/vectors.ts";

/** All that is needed to normalise one more sample. */
export interface CountsRecipe {
  /** The reference genes' columns, rising. */
  genes: number[];
  /** Each one's geometric mean count. */
  typical: number[];
}

/** Enough for a size factor within 1 or 2% of that from all genes, and few enough to travel with a panel. */
const MOST_REFERENCES = 2000;
/** With fewer genes that every sample has, as when one library failed, the best-counted genes are the references. */
const FEWEST_COMPLETE = 30;
const BEST_COUNTED = 200;
/** Stands in for a zero, which has no logarithm. */
const HALF_A_READ = 0.5;
/** A gene is kept if `FEWEST_SAMPLES`, the size of the smallest class, have this many normalised reads. */
export const FEWEST_READS = 10;
export const FEWEST_SAMPLES = 3;

/** From these samples alone, without labels. As in DESeq2, the references are genes with reads in every sample. */
export function learnCountsRecipe(counts: Matrix, samples: readonly number[]): CountsRecipe {
  const countOf = (gene: number, sample: number): number => counts.values[gene * counts.samples + sample];
  const typicalOf = (gene: number): number =>
    Math.exp(mean(samples, (sample) => Math.log(countOf(gene, sample) || HALF_A_READ)) ?? 0);
  let candidates = range(counts.genes).filter((gene) => samples.every((sample) => countOf(gene, sample) > 0));
  if (candidates.length < FEWEST_COMPLETE) {
    const seen = range(counts.genes).filter((gene) => samples.some((sample) => countOf(gene, sample) > 0));
    candidates = sort(sort(seen, (gene) => -typicalOf(gene)).slice(0, Math.min(BEST_COUNTED, seen.length / 2 + 1)));
  }
  const genes = evenlySpaced(candidates, MOST_REFERENCES);
  return { genes, typical: genes.map(typicalOf) };
}

/**
 * One sample's depth beside a typical one's: the median ratio (Anders and Huber, 2010), which a few huge genes can't
 * move. `counts` are those of the reference genes, NaN where one is absent. It is 0 only if they have no read at all.
 */
export function sizeFactor(counts: ArrayLike<number>, typical: readonly number[]): number {
  const all = new Float64Array(typical.length);
  let present = 0;
  for (let gene = 0; gene < typical.length; gene++)
    if (!Number.isNaN(counts[gene])) all[present++] = counts[gene] / typical[gene];
  const ratios = all.subarray(0, present);
  const middle = ratios.toSorted().subarray((present - 1) >> 1, (present >> 1) + 1);
  // In a nearly empty library most ratios are 0.
  return median(middle) || sum(ratios) / present || 0;
}

export function logCount(count: number, factor: number): number {
  return Math.log2(count / factor + 1);
}

export function sizeFactors({ samples, values }: Matrix, { genes, typical }: CountsRecipe): number[] {
  const counts = new Float64Array(genes.length);
  return range(samples).map((sample) => {
    for (let place = 0; place < genes.length; place++) counts[place] = values[genes[place] * samples + sample];
    return sizeFactor(counts, typical);
  });
}

/** In place. Genes that have almost no reads in the `deciding` samples become constant 0; their number is returned. */
export function normaliseCounts(counts: Matrix, factors: readonly number[], deciding: readonly number[]): number {
  let leftOut = 0;
  for (let gene = 0; gene < counts.genes; gene++) {
    const column = geneValues(counts, gene);
    let expressing = 0;
    for (const sample of deciding) if (column[sample] >= FEWEST_READS * factors[sample]) expressing++;
    if (expressing >= Math.min(FEWEST_SAMPLES, deciding.length)) {
      for (let sample = 0; sample < column.length; sample++) column[sample] = logCount(column[sample], factors[sample]);
    } else {
      column.fill(0);
      leftOut++;
    }
  }
  return leftOut;
}
