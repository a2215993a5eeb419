import { mean, median, range, sort } from "d3-array";
import type { Matrix } from "../../numerics/matrix.ts";
import { evenlySpaced, sum } from "../../numerics/vectors.ts";

/** Enough for a size factor within 1 or 2% of that from all genes, and few enough to travel with a panel. */
const MOST_REFERENCES = 2000;
/** With fewer genes that every sample has, as when one library failed, the best-counted genes are the references. */
const FEWEST_COMPLETE = 30;
const BEST_COUNTED = 200;
/** Stands in for a zero, which has no logarithm. */
const HALF_A_READ = 0.5;

/**
 * The columns that give a size factor, each with its geometric mean count, from these samples alone and without labels.
 * As in DESeq2, unless they are `named`, they are genes with reads in every sample.
 */
export function learnCountReferences(
  counts: Matrix,
  samples: readonly number[],
  named?: number[],
): { genes: number[]; typical: number[] } {
  const countOf = (gene: number, sample: number): number => counts.values[gene * counts.samples + sample];
  const typicalOf = (gene: number): number =>
    Math.exp(mean(samples, (sample) => Math.log(countOf(gene, sample) || HALF_A_READ)) ?? 0);
  if (named) return { genes: named, typical: named.map(typicalOf) };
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
 * move. It is 0 only if the reference genes have no read at all.
 */
export function sizeFactor(counts: Float64Array, typical: ArrayLike<number>): number {
  const ratios = counts.map((count, gene) => count / typical[gene]);
  const middle = ratios.toSorted().subarray((ratios.length - 1) >> 1, (ratios.length >> 1) + 1);
  // In a nearly empty library most ratios are 0.
  return median(middle) || sum(ratios) / ratios.length || 0;
}
