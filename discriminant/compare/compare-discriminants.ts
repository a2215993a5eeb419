import { logisticRegression } from "../../methods/statistics/regression/logistic-regression.ts";
import { type Hyperplane, scores } from "../../numerics/matrix.ts";
import { inInputUnits, type StandardisedArray, varyingGenes } from "../../numerics/standardise.ts";
import { fitSet } from "../kernel/fit-set.ts";
import { softMargin } from "../kernel/soft-margin.ts";
import { ON_THE_PLANE } from "../method1/method1.ts";
import { fisherLdf, qdf, type Whitened, whiten } from "./gaussian-discriminants.ts";
import { METHODS, type Method } from "./method-names.ts";
import { iplpOldf, lpOldf, rip, sparsestSeparator } from "./optimal-discriminants.ts";

/** The hyperplane is in the input's units. A method that does not apply has only a note. */
export interface Discriminant extends Partial<Hyperplane> {
  method: Method;
  nm?: number;
  nmLower?: number;
  onBoundary?: number;
  nonZero?: number;
  note?: string;
}

/** A linear fit has a hyperplane, and QDF has scores. Both are in units of the margin or of log-odds. */
interface Fit {
  plane?: Hyperplane;
  scores?: Float64Array;
  lower?: number;
  note?: string;
}

/** Standardised coefficients that together are this small, beside 1 or the largest, are the rounding of zeros. */
const ZERO_COEFFICIENTS = 1e-9;

/** The papers' nine discriminants, each fitted to all of the array's genes and samples. `budget` is for each MNM. */
export async function compareDiscriminants(array: StandardisedArray, budget: number): Promise<Discriminant[]> {
  const genes = [...array.scales.keys()];
  const inInput = (plane: Hyperplane): Hyperplane => inInputUnits(array, genes, plane);
  const table = whiten(array);
  const ldf = fisherLdf(table);
  const quadratic = qdf(table);
  const logistic = logisticFit(table);
  const statistical = {
    "svm-10000": { plane: inInput(softMargin(array, 10_000)) },
    "svm-1": { plane: inInput(softMargin(array, 1)) },
    logistic: { ...logistic, plane: inInput(logistic.plane) },
    ldf: { plane: inInput(ldf.plane), note: ldf.singular ? "singular covariance" : undefined },
  };
  const starts = Object.values(statistical).map(({ plane }) => plane.coefficients);
  const fits: Record<Method, Fit> = {
    ...(await separatingFits(array, budget, starts)),
    ...statistical,
    qdf: { scores: quadratic.scores, note: quadratic.regularised ? "singular covariance, regularised" : undefined },
  };
  return METHODS.map((method) => ({ method, ...assess(array, fits[method]) }));
}

/** The four methods that make no error wherever that is possible. */
async function separatingFits(
  array: StandardisedArray,
  budget: number,
  starts: number[][],
): Promise<Record<"rip" | "lp" | "iplp" | "hard-svm", Fit>> {
  const { plane, lower } = await sparsestSeparator(array);
  if (plane) {
    const { coefficients, intercept } = fitSet(array, [...array.scales.keys()]);
    const exact = { plane, lower: 0 };
    return { rip: exact, lp: { plane }, iplp: exact, "hard-svm": { plane: { coefficients, intercept } } };
  }
  const lp = await lpOldf(array);
  const iplp = await iplpOldf(array, lp, { budget, lower });
  return {
    rip: await rip(array, { budget, lower, starts: [iplp.plane.coefficients, ...starts] }),
    lp: { plane: lp },
    iplp,
    "hard-svm": { note: `does not apply: ${lower > 0 ? "the classes overlap" : "no separator was found"}` },
  };
}

/** On the principal axes, of which even a wide table has fewer than samples. */
function logisticFit(table: Whitened): { plane: Hyperplane; note?: string } {
  const { plane, separation, converged } = logisticRegression(table.axes);
  const trouble = separation === "none" ? "did not converge" : `${separation} separation: no finite estimate exists`;
  return {
    plane: { coefficients: table.onVariables(plane.coefficients), intercept: plane.intercept },
    note: converged ? undefined : trouble,
  };
}

function assess(array: StandardisedArray, { plane, lower, note, ...fit }: Fit): Omit<Discriminant, "method"> {
  const sampleScores = plane ? scores(array.input, [...array.scales.keys()], plane) : fit.scores;
  if (!sampleScores) return { note };
  const margins = sampleScores.map((score, sample) => score * array.y[sample]);
  const nm = margins.filter((margin) => margin <= ON_THE_PLANE).length;
  const onBoundary = margins.filter((margin) => Math.abs(margin) <= ON_THE_PLANE).length;
  if (!plane) return { nm, onBoundary, nonZero: varyingGenes(array).length, note };

  const sizes = plane.coefficients.map((coefficient, gene) => Math.abs(coefficient) * array.scales[gene]);
  const least = (ZERO_COEFFICIENTS * sizes.reduce((largest, size) => Math.max(largest, size), 1)) / array.genes;
  return {
    nm,
    nmLower: lower,
    onBoundary,
    nonZero: sizes.filter((size) => size > least).length,
    coefficients: plane.coefficients.map((coefficient, gene) => (sizes[gene] > least ? coefficient : 0)),
    intercept: plane.intercept,
    note: lower !== undefined && lower < nm ? "not proven to be the least" : note,
  };
}
