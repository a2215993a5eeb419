import { GrowingCholesky } from "../../numerics/growing-cholesky.ts";
import { dot } from "../../numerics/vectors.ts";
import { type Fit, fitUnitSlope } from "../outcomes/target.ts";
import type { Candidates } from "./candidates.ts";
import { Unexplained } from "./unexplained.ts";

/**
 * score = Σ coefficient · (value clipped to [lower, upper] - centre), on prepared values. Two training classes
 * average +1 and -1. Genes are columns, in the order chosen, and a coefficient has the sign of its gene's own effect.
 */
export interface Panel extends Fit {
  genes: number[];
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

/**
 * The panels of 1, 2, ... genes, or fewer if no further gene helps. Forward selection for a ridge regression on the
 * target: each step adds the gene that explains most, given those before it. A gene counts only in the direction of its
 * own effect, which rules out most chance combinations.
 */
export function growPanels(candidates: Candidates, largest: number, without: ReadonlySet<number> = new Set()): Panel[] {
  const { genes, columns, effects, variances, typicalVariance, size, ridge = 1, fit = fitUnitSlope } = candidates;
  const strength = ridge * Math.min(1, Math.sqrt(FULL_RIDGE_SAMPLES / size));
  const penalised = variances.map((variance, index) => {
    const within = effects.reduce((left, own) => left - own[index] ** 2, variance);
    return variance * (1 + LEAST_RIDGE) + strength * (within + typicalVariance);
  });
  const left = new Unexplained(candidates, penalised, largest, without);
  const factor = new GrowingCholesky();
  const chosen: number[] = [];
  const panels: Panel[] = [];
  while (chosen.length < largest) {
    const best = left.takeBest();
    if (best < 0) break;
    factor.append(left.loadingsOf(best), left.variances[best]);
    const tried = [...chosen, best];
    const ofTried = effects.map((own) => tried.map((index) => own[index]));
    const solutions = ofTried.map((own) => factor.backward(factor.forward(own)));
    const agreementOf = (place: number): number =>
      solutions.reduce((total, own, column) => total + own[place] * ofTried[column][place], 0);
    if (tried.some((_, place) => agreementOf(place) <= 0)) {
      factor.remove(chosen.length);
      continue;
    }
    const covariances = chosen.map((index) => dot(columns[index], columns[best]));
    const before = panels.at(-1)?.covariance ?? [];
    chosen.push(best);
    const ofChosen = (list: number[]): number[] => chosen.map((index) => list[index]);
    panels.push({
      genes: ofChosen(genes),
      ...fit({ effects: ofTried, solutions, penalties: chosen.map((index) => penalised[index] - variances[index]) }),
      lower: ofChosen(candidates.lower),
      upper: ofChosen(candidates.upper),
      centres: ofChosen(candidates.centres),
      covariance: [...before.map((row, place) => [...row, covariances[place]]), [...covariances, penalised[best]]],
    });
    if (chosen.length < largest) left.explainBy(best);
  }
  return panels;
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
