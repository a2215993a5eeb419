import { greatest } from "d3-array";
import { geneValues, type Matrix, scores } from "../../numerics/matrix.ts";
import { symmetricEigen } from "../../numerics/symmetric-eigen.ts";
import { dot } from "../../numerics/vectors.ts";
import { geneProducts, type InnerProducts, sampleProducts } from "./inner-products.ts";

export interface PrincipalComponents {
  /** Of the correlation matrix, falling; those that are zero are left out. */
  eigenvalues: number[];
  /** `scores[component][sample]`, for the leading components. Their variance is the eigenvalue. */
  scores: number[][];
  /** `loadings[component][gene]`: the gene's correlation with the component. The largest is positive. */
  loadings: number[][];
}

/** Relative to the first eigenvalue: below this an eigenvalue is the decomposition's rounding error. */
const ZERO_EIGENVALUE = 1e-12;

/** PCA of standardised values. It decomposes the smaller of the two tables of inner products. */
export function pca(standardised: Matrix, components: number, ofSamples?: InnerProducts): PrincipalComponents {
  const { samples, genes } = standardised;
  if (genes === 0) return { eigenvalues: [], scores: [], loadings: [] };
  const isWide = genes >= samples;
  const { size, values } = isWide ? (ofSamples ?? sampleProducts(standardised)) : geneProducts(standardised);
  const { values: falling, vector: vectorOf } = symmetricEigen(values, size);
  const squares = falling.filter((value) => value > ZERO_EIGENVALUE * falling[0]);
  const allGenes = Array.from({ length: genes }, (_, gene) => gene);
  const columns = allGenes.map((gene) => geneValues(standardised, gene));

  const leading = squares.slice(0, components).map((square, component) => {
    const vector = vectorOf(component);
    const sampleScores = isWide
      ? vector.map((entry) => entry * Math.sqrt(square))
      : scores(standardised, allGenes, { coefficients: [...vector], intercept: 0 });
    const loadings = columns.map((column) => dot(column, sampleScores) / Math.sqrt(square * (samples - 1)));
    const sign = Math.sign(greatest(loadings, (loading) => Math.abs(loading)) ?? 1);
    return {
      scores: Array.from(sampleScores, (score) => sign * score),
      loadings: loadings.map((loading) => sign * loading),
    };
  });
  return {
    eigenvalues: squares.map((square) => square / (samples - 1)),
    scores: leading.map((component) => component.scores),
    loadings: leading.map((component) => component.loadings),
  };
}
