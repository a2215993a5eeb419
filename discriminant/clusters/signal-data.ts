import { type Hyperplane, type Matrix, scores } from "../../numerics/matrix.ts";

export interface Discriminant extends Hyperplane {
  genes: number[];
}

/** The samples by sets table of discriminant scores. The sets' coefficients are in the units of `matrix`. */
export function signalData(matrix: Matrix, sets: readonly Discriminant[]): Matrix {
  const values = new Float64Array(matrix.samples * sets.length);
  for (const [column, set] of sets.entries()) values.set(scores(matrix, set.genes, set), column * matrix.samples);
  return { samples: matrix.samples, genes: sets.length, values };
}
