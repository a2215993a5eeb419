import type { Matrix } from "../../numerics/matrix.ts";
import type { ClassTable, Point } from "./points.ts";
import { rankFeatures } from "./rank-features.ts";
import { regressionOn } from "./regression-on.ts";
import { screenFeatures } from "./screen-features.ts";

export interface FeatureOptions {
  /** Whether the order of the classes means something, as stages do. */
  ordered: boolean;
  /** The most features to choose. */
  features: number;
}

/** The learners see (value - centre) / unit. */
export interface ChosenFeature {
  feature: number;
  centre: number;
  unit: number;
}

export interface FeatureChoice {
  /** By rank. Empty only if every feature is constant. */
  chosen: (ChosenFeature & { round: number })[];
  /** The single-factor tests, strongest first. */
  tests: { feature: number; statistic: number; p: number }[];
}

/** In standard deviations. A feature that is constant within each class would otherwise get infinite weight. */
const SMALLEST_UNIT = 0.1;

/** A feature's unit is its spread within classes, so that one that parts the classes further counts for more. */
export function chooseFeatures(table: ClassTable, { ordered, features }: FeatureOptions): FeatureChoice {
  const screened = screenFeatures(table, ordered);
  const ranked = rankFeatures(screened, regressionOn(table, ordered), features);
  return {
    chosen: ranked.map(({ feature, round, spread, mean, scale }) => {
      const unit = scale * Math.max(spread / Math.sqrt(table.samples), SMALLEST_UNIT);
      return { feature, round, centre: mean, unit };
    }),
    tests: screened.map(({ feature, gain, p }) => ({ feature, statistic: 2 * gain, p })),
  };
}

export function pointsOf({ samples, values }: Matrix, chosen: readonly ChosenFeature[]): Point[] {
  return Array.from({ length: samples }, (_, sample) =>
    chosen.map(({ feature, centre, unit }) => (values[feature * samples + sample] - centre) / unit),
  );
}
