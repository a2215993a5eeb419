import { range } from "d3-array";
import { GrowingCholesky } from "../../numerics/growing-cholesky.ts";
import type { TwoClassArray } from "../../numerics/matrix.ts";
import { dot } from "../../numerics/vectors.ts";
import { type CandidateRules, type Candidates, findCandidates } from "./candidates.ts";

/**
 * score = Σ coefficient · (value clipped to [lower, upper] - centre), on prepared values. The training classes average
 * +1 and -1. Genes are columns, in the order chosen, and a coefficient has the sign of its gene's class difference.
 */
export interface Panel {
  genes: number[];
  coefficients: number[];
  lower: number[];
  upper: number[];
  centres: number[];
  /** The genes' covariances, with the ridge: all that a refit on some of them needs. */
  covariance: number[][];
}

export const NO_PANEL: Panel = { genes: [], coefficients: [], lower: [], upper: [], centres: [], covariance: [] };

/** Up to this many samples, the ridge is as large as the variance; it then shrinks with the error of a covariance. */
const FULL_RIDGE_SAMPLES = 60;
/** Keeps the covariance positive definite where genes have no spread within the classes. */
const LEAST_RIDGE = 1e-6;

/** The panels of 1, 2, ... genes, for log-like values and `balancedWeights`. Fewer if no further gene helps. */
export function selectPanels(
  array: TwoClassArray,
  weights: Float64Array,
  largest: number,
  rules?: CandidateRules,
): Panel[] {
  return growPanels(findCandidates(array, weights, rules), largest);
}

/**
 * Forward selection for a ridge discriminant: each step adds the gene that separates the classes most, given those
 * before it. A gene counts only in the direction of its own difference, which rules out most chance combinations.
 */
export function growPanels(candidates: Candidates, largest: number, without: ReadonlySet<number> = new Set()): Panel[] {
  const { genes, columns, halfGaps, variances, typicalVariance, size } = candidates;
  const strength = Math.min(1, Math.sqrt(FULL_RIDGE_SAMPLES / size));
  const penalised = variances.map(
    (variance, index) => variance * (1 + LEAST_RIDGE) + strength * (variance - halfGaps[index] ** 2 + typicalVariance),
  );
  // What is left of each candidate's difference and variance once the chosen genes have explained their part.
  const gapsLeft = [...halfGaps];
  const variancesLeft = [...penalised];
  const loadings = genes.map((): number[] => []);
  const open = range(genes.length).filter((index) => !without.has(genes[index]));
  const factor = new GrowingCholesky();
  const chosen: number[] = [];
  const panels: Panel[] = [];
  while (chosen.length < largest) {
    let [best, bestGain] = [-1, 0];
    for (const index of open) {
      const gain = (gapsLeft[index] * Math.abs(gapsLeft[index]) * Math.sign(halfGaps[index])) / variancesLeft[index];
      if (gain > bestGain) [best, bestGain] = [index, gain];
    }
    if (best < 0) break;
    open.splice(open.indexOf(best), 1);
    factor.append(loadings[best], variancesLeft[best]);
    const gaps = [...chosen, best].map((index) => halfGaps[index]);
    const solution = factor.backward(factor.forward(gaps));
    if (solution.some((coefficient, place) => coefficient * gaps[place] <= 0)) {
      factor.remove(chosen.length);
      continue;
    }
    const covariances = chosen.map((index) => covarianceOf(columns[index], columns[best]));
    const before = panels.at(-1)?.covariance ?? [];
    chosen.push(best);
    const separation = dot(solution, gaps);
    const ofChosen = (list: number[]): number[] => chosen.map((index) => list[index]);
    panels.push({
      genes: ofChosen(genes),
      coefficients: solution.map((coefficient) => coefficient / separation),
      lower: ofChosen(candidates.lower),
      upper: ofChosen(candidates.upper),
      centres: ofChosen(candidates.centres),
      covariance: [...before.map((row, place) => [...row, covariances[place]]), [...covariances, penalised[best]]],
    });
    if (chosen.length === largest) break;
    const pivot = Math.sqrt(variancesLeft[best]);
    for (const index of open) {
      const loading = (covarianceOf(columns[index], columns[best]) - dot(loadings[index], loadings[best])) / pivot;
      loadings[index].push(loading);
      gapsLeft[index] -= (loading * gapsLeft[best]) / pivot;
      variancesLeft[index] -= loading * loading;
    }
  }
  return panels;
}

/** `dot`, which is several times slower for being called with every kind of array. */
export function covarianceOf(one: Float64Array, other: Float64Array): number {
  let total = 0;
  for (let row = 0; row < one.length; row++) total += one[row] * other[row];
  return total;
}

/** The panel of this size, or the largest there is. */
export function panelOfSize(panels: readonly Panel[], size: number): Panel {
  return panels[Math.min(size, panels.length) - 1] ?? NO_PANEL;
}

/** Up to `count` panels of this size: the best, then the best without its genes, and so on. */
export function nestedPanels(candidates: Candidates, size: number, count: number): Panel[] {
  const panels: Panel[] = [];
  while (panels.length < count) {
    const next = growPanels(candidates, size, new Set(panels.flatMap(({ genes }) => genes))).at(-1);
    if (!next) break;
    panels.push(next);
  }
  return panels;
}
