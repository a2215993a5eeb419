/** Samples by genes, stored gene by gene: sample i of gene j is `values[j * samples + i]`. */
export interface Matrix {
  samples: number;
  genes: number;
  values: Float64Array;
}

/** A matrix with two classes: `y[i]` is +1 for class 1 and -1 for class 2. */
export interface TwoClassArray extends Matrix {
  y: Int8Array;
}

/** f(x) = coefficients · x + intercept, over a list of genes that is held beside it. Positive means class 1. */
export interface Hyperplane {
  coefficients: number[];
  intercept: number;
}

export function geneValues({ samples, values }: Matrix, gene: number): Float64Array {
  return values.subarray(gene * samples, (gene + 1) * samples);
}

export function selectGenes(matrix: Matrix, genes: readonly number[]): Matrix {
  const values = new Float64Array(matrix.samples * genes.length);
  for (const [column, gene] of genes.entries()) values.set(geneValues(matrix, gene), column * matrix.samples);
  return { samples: matrix.samples, genes: genes.length, values };
}

/** `values` is where they go. */
export function selectSamples(
  { samples: height, genes, values: all }: Matrix,
  samples: readonly number[],
  values: Float64Array = new Float64Array(samples.length * genes),
): Matrix {
  const rows = Int32Array.from(samples);
  if (rows.length === height && rows.every((sample, row) => sample === row)) {
    values.set(all.subarray(0, values.length));
  } else {
    for (let gene = 0, next = 0; gene < genes; gene++) {
      for (let row = 0; row < rows.length; row++) values[next++] = all[gene * height + rows[row]];
    }
  }
  return { samples: rows.length, genes, values };
}

/** f(x) for every sample. */
export function scores(matrix: Matrix, genes: readonly number[], plane: Hyperplane): Float64Array {
  const result = new Float64Array(matrix.samples).fill(plane.intercept);
  const { samples, values } = matrix;
  let column = 0;
  // Four genes a pass, which adds in the same order as one a pass and is twice as fast.
  for (; column + 4 <= genes.length; column += 4) {
    const start0 = genes[column] * samples;
    const start1 = genes[column + 1] * samples;
    const start2 = genes[column + 2] * samples;
    const start3 = genes[column + 3] * samples;
    const b0 = plane.coefficients[column];
    const b1 = plane.coefficients[column + 1];
    const b2 = plane.coefficients[column + 2];
    const b3 = plane.coefficients[column + 3];
    for (let sample = 0; sample < samples; sample++) {
      const half = result[sample] + b0 * values[start0 + sample] + b1 * values[start1 + sample];
      result[sample] = half + b2 * values[start2 + sample] + b3 * values[start3 + sample];
    }
  }
  for (; column < genes.length; column++) {
    const start = genes[column] * matrix.samples;
    const coefficient = plane.coefficients[column];
    for (let sample = 0; sample < result.length; sample++) {
      result[sample] += coefficient * matrix.values[start + sample];
    }
  }
  return result;
}
