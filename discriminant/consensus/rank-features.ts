import { dot } from "../../numerics/vectors.ts";
import { LIKELIHOOD_TOLERANCE, type Regression, type RegressionModel } from "./regression-on.ts";
import type { ScreenedFeature } from "./screen-features.ts";

export interface RankedFeature extends ScreenedFeature {
  /** Which stepwise model it belongs to, from 1; or 0 if no feature was significant and this is merely the best. */
  round: number;
}

const SCREENING_P = 0.1;
const ENTRY_P = 0.05;
const REMOVAL_P = 0.1;
const GREATEST_CORRELATION = 0.9;
/** Only the strongest that pass the screen compete at a step: among thousands, noise would win most steps. */
const MOST_CANDIDATES = 50;
/** Of those, this many with the best score statistics are fitted in full. */
const FITS_A_STEP = 5;

type Model = RegressionModel<ScreenedFeature>;

/**
 * Stepwise selection by likelihood-ratio tests. A model that separates the classes leaves nothing to explain, so no
 * further feature could enter however good it is. As in the SM split, that model's features are then put by and the
 * selection starts again on the rest.
 */
export function rankFeatures(screened: ScreenedFeature[], regression: Regression, most: number): RankedFeature[] {
  const ranked: RankedFeature[] = [];
  let pool = screened.filter(({ p }) => p < SCREENING_P);
  for (let round = 1; ranked.length < most; round++) {
    const model = stepwise(pool, regression, most - ranked.length);
    ranked.push(...model.features.map((feature) => ({ ...feature, round })));
    if (model.features.length === 0 || !isSaturated(model, regression)) break;
    pool = uncorrelated(pool, model.features);
  }
  return ranked.length > 0 ? ranked : screened.slice(0, 1).map((feature) => ({ ...feature, round: 0 }));
}

function stepwise(pool: ScreenedFeature[], regression: Regression, most: number): Model {
  let model: Model = regression.fit([]);
  // A feature enters once at most, so the selection can't cycle.
  let candidates = pool;
  while (model.features.length < most && !isSaturated(model, regression)) {
    const larger = withBestCandidate(model, candidates, regression);
    if (!larger || regression.p(larger.logLikelihood - model.logLikelihood) >= ENTRY_P) break;
    candidates = uncorrelated(candidates, larger.features.slice(-1));
    model = withoutNeedless(larger, regression);
  }
  return model;
}

/** Even a feature that made the fit perfect would not gain enough to enter. */
function isSaturated(model: Model, regression: Regression): boolean {
  return regression.p(-model.logLikelihood) >= ENTRY_P;
}

function withBestCandidate(model: Model, candidates: ScreenedFeature[], regression: Regression): Model | undefined {
  const shortlist = candidates
    .slice(0, model.features.length === 0 ? 1 : MOST_CANDIDATES)
    .map((feature) => ({ feature, score: regression.score(model, feature) }))
    .sort((first, second) => second.score - first.score)
    .slice(0, FITS_A_STEP)
    .sort((first, second) => second.feature.gain - first.feature.gain);
  return likeliest(shortlist.map(({ feature }) => regression.fit([...model.features, feature])));
}

function withoutNeedless(model: Model, regression: Regression): Model {
  const { features, logLikelihood } = model;
  const earlier = features.slice(0, -1);
  const smaller = likeliest(earlier.map((member) => regression.fit(features.filter((other) => other !== member))));
  if (!smaller || regression.p(logLikelihood - smaller.logLikelihood) <= REMOVAL_P) return model;
  return withoutNeedless(smaller, regression);
}

/** The earliest wins a tie, as between models that all separate. */
function likeliest(models: Model[]): Model | undefined {
  const greatest = Math.max(...models.map(({ logLikelihood }) => logLikelihood));
  return models.find(({ logLikelihood }) => logLikelihood >= greatest - LIKELIHOOD_TOLERANCE);
}

/** Correlation is taken within classes: any two good markers of one class go together, without being redundant. */
function uncorrelated(features: ScreenedFeature[], chosen: ScreenedFeature[]): ScreenedFeature[] {
  const repeats = (feature: ScreenedFeature, other: ScreenedFeature): boolean =>
    feature === other ||
    Math.abs(dot(feature.residuals, other.residuals)) > GREATEST_CORRELATION * feature.spread * other.spread;
  return features.filter((feature) => !chosen.some((other) => repeats(feature, other)));
}
