import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import { dot } from "../../numerics/vectors.ts";

/**
 * The share of its length by which a gene must stand out of the span so far. The first pass takes only genes that
 * keep the basis well conditioned; what the second leaves is rounding error.
 */
const INDEPENDENCE_PASSES = [0.05, 1e-10];

/**
 * Fewer genes than samples that, with an intercept, can give every vector of scores that all the genes can. So MNM,
 * and any other loss that depends on the scores alone, is the same on them.
 */
export function spanningGenes(matrix: Matrix): number[] {
  const basis = [new Float64Array(matrix.samples).fill(1 / Math.sqrt(matrix.samples))];
  const chosen: number[] = [];
  let candidates = Array.from({ length: matrix.genes }, (_, gene) => gene);
  const rest = new Float64Array(matrix.samples);
  for (const share of INDEPENDENCE_PASSES) {
    const doubtful: number[] = [];
    for (const gene of candidates) {
      if (basis.length >= matrix.samples) break;
      rest.set(geneValues(matrix, gene));
      const length = Math.sqrt(dot(rest, rest));
      const restLength = projectOut(rest, basis);
      if (restLength > share * length) {
        // A second projection restores the orthogonality that cancellation lost.
        const refined = projectOut(rest, basis);
        basis.push(rest.map((value) => value / refined));
        chosen.push(gene);
      } else if (restLength > Math.min(...INDEPENDENCE_PASSES) * length) doubtful.push(gene);
    }
    candidates = doubtful;
  }
  return chosen.sort((a, b) => a - b);
}

/** Returns the length of what is left. */
function projectOut(vector: Float64Array, basis: readonly Float64Array[]): number {
  for (const unit of basis) {
    const along = dot(unit, vector);
    for (let sample = 0; sample < vector.length; sample++) vector[sample] -= along * unit[sample];
  }
  return Math.sqrt(dot(vector, vector));
}
