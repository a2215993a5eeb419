import { range } from "d3-array";
import { sampleProducts } from "../../methods/statistics/inner-products.ts";
import { combination, weightedSums } from "../../numerics/gene-products.ts";
import type { Matrix } from "../../numerics/matrix.ts";

/** The inner products of a weighted sum of samples with every sample. The next call overwrites them. */
export type GramColumns = (samples: readonly number[], weights: readonly number[]) => Float64Array;

/** Only a wide matrix has all of its samples' products kept: a tall one's would outgrow it. */
export function gramColumns(matrix: Matrix): GramColumns {
  if (matrix.genes >= matrix.samples) {
    const gram = { samples: matrix.samples, genes: matrix.samples, values: sampleProducts(matrix).values };
    return (samples, weights) => combination(gram, samples, weights);
  }
  const genes = range(matrix.genes);
  return (samples, weights) => combination(matrix, genes, weightedSums(matrix, genes, samples, weights));
}
