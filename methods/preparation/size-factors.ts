import { range, sort } from "d3-array";
import type { Matrix } from "../../numerics/matrix.ts";
import { selectMedian } from "../../numerics/order-statistics.ts";
import { perMatrix } from "../../numerics/per-matrix.ts";
import { evenlySpaced, sum, without } from "../../numerics/vectors.ts";

/** Enough for a size factor within 1 or 2% of that from all genes, and few enough to travel with a panel. */
const MOST_REFERENCES = 2000;
/** With fewer genes that every sample has, as when one library failed, the best-counted genes are the references. */
const FEWEST_COMPLETE = 30;
const BEST_COUNTED = 200;
/** Stands in for a zero, which has no logarithm. */
const HALF_A_READ = 0.5;
/** Every fold needs the same logarithms again, and most counts are small whole numbers. */
const LOGS = new Float64Array(2 ** 14).map((_, count) => Math.log(count || HALF_A_READ));

function logOfCount(count: number): number {
  const whole = count & (LOGS.length - 1);
  return whole === count ? LOGS[whole] : Math.log(count || HALF_A_READ);
}

/**
 * The columns that give a size factor, each with its geometric mean count, from these samples alone and without labels.
 * As in DESeq2, unless they are `named`, they are genes with reads in every sample.
 */
export function learnCountReferences(
  counts: Matrix,
  samples: readonly number[],
  named?: number[],
): { genes: number[]; typical: number[] } {
  const { values, samples: height } = counts;
  const rows = Int32Array.from(samples);
  const countOf = (gene: number, sample: number): number => values[gene * height + sample];
  const typicalOf = (gene: number): number => {
    let logs = 0;
    for (let row = 0; row < rows.length; row++) logs += logOfCount(countOf(gene, rows[row]));
    return Math.exp(logs / rows.length || 0);
  };
  if (named) return { genes: named, typical: named.map(typicalOf) };
  let candidates = genesWithReadsInAll(counts, samples);
  if (candidates.length < FEWEST_COMPLETE) {
    const seen = range(counts.genes).filter((gene) => samples.some((sample) => countOf(gene, sample) > 0));
    candidates = sort(sort(seen, (gene) => -typicalOf(gene)).slice(0, Math.min(BEST_COUNTED, seen.length / 2 + 1)));
  }
  const genes = evenlySpaced(candidates, MOST_REFERENCES);
  return { genes, typical: genes.map(typicalOf) };
}

/** For each gene, the number of samples without a read. */
const countUnread = perMatrix(({ samples, genes, values }: Matrix) => {
  const unread = new Int32Array(genes);
  for (let gene = 0, cell = 0; gene < genes; gene++)
    for (const end = cell + samples; cell < end; cell++) unread[gene] += +!(values[cell] > 0);
  return unread;
});

/** A fold has nearly all samples, so it is quicker to see whether the others account for a gene's zeros. */
function genesWithReadsInAll(counts: Matrix, samples: readonly number[]): number[] {
  const { samples: height, values } = counts;
  const [unread, others] = [countUnread(counts), without(range(height), samples)];
  const genes: number[] = [];
  for (let gene = 0; gene < counts.genes; gene++) {
    let left = unread[gene];
    for (let place = 0; left > 0 && left <= others.length - place; place++)
      left -= +!(values[gene * height + others[place]] > 0);
    if (left === 0) genes.push(gene);
  }
  return genes;
}

/**
 * One sample's depth beside a typical one's: the median ratio (Anders and Huber, 2010), which a few huge genes can't
 * move. It is 0 only if the reference genes have no read at all.
 */
export function sizeFactor(counts: Float64Array, typical: ArrayLike<number>): number {
  const ratios = new Float64Array(counts.length);
  for (let gene = 0; gene < counts.length; gene++) ratios[gene] = counts[gene] / typical[gene];
  const total = sum(ratios);
  // In a nearly empty library most ratios are 0.
  return selectMedian(ratios) || total / ratios.length || 0;
}
