import type { Matrix } from "../../numerics/matrix.ts";
import { dot } from "../../numerics/vectors.ts";
import { sampleProducts } from "./inner-products.ts";

/** The samples' inner products, in memory that grows no faster than the matrix. */
export interface SampleProducts {
  size: number;
  genes: number;
  at(one: number, other: number): number;
  /** The table of all products, times a vector. */
  times(vector: Float64Array): Float64Array;
}

/** A table of all products is quicker, and is made while it is small, or at most this many times the matrix. */
const [SMALL_TABLE_CELLS, MOST_TABLE_RATIO] = [1e6, 8];

export function lazySampleProducts(matrix: Matrix): SampleProducts {
  const { samples: size, genes, values } = matrix;
  if (size ** 2 <= Math.max(SMALL_TABLE_CELLS, MOST_TABLE_RATIO * size * genes)) {
    const table = sampleProducts(matrix).values;
    const times = (vector: Float64Array) =>
      vector.map((_, row) => dot(table.subarray(row * size, (row + 1) * size), vector));
    return { size, genes, at: (one, other) => table[one * size + other], times };
  }
  const bySample = Float64Array.from(
    { length: size * genes },
    (_, cell) => values[(cell % genes) * size + Math.floor(cell / genes)],
  );
  return {
    size,
    genes,
    at(one, other) {
      let product = 0;
      for (let gene = 0; gene < genes; gene++) product += bySample[one * genes + gene] * bySample[other * genes + gene];
      return product;
    },
    times(vector) {
      const weights = Float64Array.from({ length: genes }, (_, gene) =>
        dot(values.subarray(gene * size, (gene + 1) * size), vector),
      );
      return vector.map((_, row) => dot(bySample.subarray(row * genes, (row + 1) * genes), weights));
    },
  };
}
