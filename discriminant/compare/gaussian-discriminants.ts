import { Matrix as DenseMatrix, EigenvalueDecomposition } from "ml-matrix";
import { pca } from "../../methods/statistics/pca.ts";
import type { Hyperplane, TwoClassArray } from "../../numerics/matrix.ts";
import { dot } from "../../numerics/vectors.ts";

/** In units of the table's own variance along the same direction: anything smaller is no variance at all. */
const ZERO_VARIANCE = 1e-10;

/** The table on its principal axes, each scaled to variance 1. Collinear variables add no axis. */
export interface Whitened {
  axes: TwoClassArray;
  /** The same values, one row a sample. */
  rows: number[][];
  /** Coefficients on the axes, as coefficients on the standardised variables. */
  onVariables(coefficients: readonly number[]): number[];
}

export function whiten(standardised: TwoClassArray): Whitened {
  const { eigenvalues, scores, loadings } = pca(standardised, standardised.samples);
  const { samples, y } = standardised;
  const axes = scores.map((axis, component) => axis.map((score) => score / Math.sqrt(eigenvalues[component])));
  return {
    axes: { samples, genes: axes.length, values: Float64Array.from(axes.flat()), y },
    rows: Array.from(y, (_, sample) => axes.map((axis) => axis[sample])),
    onVariables: (coefficients) =>
      Array.from({ length: standardised.genes }, (_, gene) =>
        loadings.reduce((total, axis, k) => total + (coefficients[k] * axis[gene]) / eigenvalues[k], 0),
      ),
  };
}

/**
 * Fisher's LDF: the log-odds of two normal classes with one covariance, and priors in proportion to their sizes.
 * With a total covariance of I its direction is the difference of the means, so nothing singular is inverted.
 */
export function fisherLdf(table: Whitened): { plane: Hyperplane; singular: boolean } {
  const [first, second] = [classRows(table, 1), classRows(table, -1)];
  const [firstMean, secondMean] = [first.mean("column"), second.mean("column")];
  const difference = firstMean.map((value, axis) => value - secondMean[axis]);
  const middle = firstMean.map((value, axis) => (value + secondMean[axis]) / 2);
  const samples = table.rows.length;
  const between = ((first.rows * second.rows) / samples) * dot(difference, difference);
  const withinVariance = Math.max((samples - 1 - between) / samples, ZERO_VARIANCE);
  const coefficients = difference.map((value) => value / withinVariance);
  const intercept = Math.log(first.rows / second.rows) - dot(coefficients, middle);
  const plane = { coefficients: table.onVariables(coefficients), intercept };
  return { plane, singular: withinVariance === ZERO_VARIANCE };
}

/**
 * QDF: every sample's log-odds when each class has its own covariance. A singular covariance would make its class
 * infinitely likely on a flat and impossible off it, so it is `regularised` by one imaginary sample that varies as
 * the whole table does.
 */
export function qdf(table: Whitened): { scores: Float64Array; regularised: boolean } {
  const [first, second] = [fitNormal(classRows(table, 1)), fitNormal(classRows(table, -1))];
  return {
    scores: Float64Array.from(table.rows, (row) => first.logDensity(row) - second.logDensity(row)),
    regularised: first.singular || second.singular,
  };
}

function classRows({ rows, axes }: Whitened, label: number): DenseMatrix {
  return new DenseMatrix(rows.filter((_, sample) => axes.y[sample] === label));
}

/** The density is weighted by the class's size. */
function fitNormal(members: DenseMatrix): { singular: boolean; logDensity: (row: number[]) => number } {
  if (members.columns === 0) return { singular: false, logDensity: () => Math.log(members.rows) };
  const mean = members.mean("column");
  const centred = members.clone().subRowVector(mean);
  const scatter = new EigenvalueDecomposition(centred.transpose().mmul(centred), { assumeSymmetric: true });
  const axes = scatter.eigenvectorMatrix.transpose().to2DArray();
  const singular = scatter.realEigenvalues.some((squares) => squares < ZERO_VARIANCE * members.rows);
  const variances = scatter.realEigenvalues.map((squares) =>
    singular ? (squares + 1) / (members.rows + 1) : squares / members.rows,
  );
  const logDensity = (row: number[]): number => {
    const offset = row.map((value, axis) => value - mean[axis]);
    return variances.reduce(
      (total, variance, axis) => total - (dot(axes[axis], offset) ** 2 / variance + Math.log(variance)) / 2,
      Math.log(members.rows),
    );
  };
  return { singular, logDensity };
}
