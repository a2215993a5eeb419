import { classSizes } from "../../methods/statistics/regression/class-labels.ts";
import { geneValues } from "../../numerics/matrix.ts";
import { dot } from "../../numerics/vectors.ts";
import { type ClassTable, zeros } from "./points.ts";
import { regressionOn } from "./regression-on.ts";

export interface ScreenedFeature {
  feature: number;
  /** Standardised. */
  column: Float64Array;
  mean: number;
  scale: number;
  /** The column less its class means, and the length of that vector. */
  residuals: Float64Array;
  spread: number;
  /** Twice this is the likelihood-ratio statistic of the feature alone. */
  gain: number;
  p: number;
}

/** In a wider table, the score test picks those that are fitted. It takes one pass where a fit takes dozens. */
const MOST_FITS = 500;

/** Single-factor likelihood-ratio tests, strongest first. Constant features have none. */
export function screenFeatures(table: ClassTable, ordered: boolean): ScreenedFeature[] {
  const regression = regressionOn(table, ordered);
  const baseline = regression.fit([]).logLikelihood;
  const screened = strongestByScore(table, ordered).map(({ feature, mean, scale }): ScreenedFeature => {
    const column = geneValues(table, feature).map((value) => (value - mean) / scale);
    const { logLikelihood } = regression.fit([{ column }]);
    // Features that separate alone all tie, and keep the order of their score tests.
    const gain = Math.max(0, (logLikelihood > -Math.LN2 ? 0 : logLikelihood) - baseline);
    const residuals = withinClasses(column, table);
    const spread = Math.sqrt(dot(residuals, residuals));
    return { feature, column, mean, scale, residuals, spread, gain, p: regression.p(gain) };
  });
  return screened.sort((first, second) => second.gain - first.gain);
}

/** The score statistic is n R², of the class means or, with an order, of the trend over the classes' mid-ranks. */
function strongestByScore(table: ClassTable, ordered: boolean): { feature: number; mean: number; scale: number }[] {
  const { samples, labels, values } = table;
  const sizes = classSizes(table);
  let below = 0;
  const midRanks = sizes.map((size) => {
    below += size;
    return below - size / 2;
  });
  const classSums = new Float64Array(table.classes);
  const features = [];
  for (let feature = 0; feature < table.genes; feature++) {
    const start = feature * samples;
    // Measured from the first value, a constant feature's squares are exactly 0.
    const origin = values[start];
    let total = 0;
    let squares = 0;
    classSums.fill(0);
    for (let sample = 0; sample < samples; sample++) {
      const value = values[start + sample] - origin;
      total += value;
      squares += value * value;
      classSums[labels[sample]] += value;
    }
    const mean = total / samples;
    const variation = squares - total * mean;
    if (!(variation > 0)) continue;
    let between = 0;
    let trend = 0;
    for (let label = 0; label < sizes.length; label++) {
      const excess = classSums[label] - sizes[label] * mean;
      between += excess ** 2 / (sizes[label] || 1);
      trend += excess * midRanks[label];
    }
    const strength = (ordered ? trend ** 2 : between) / variation;
    features.push({ feature, mean: origin + mean, scale: Math.sqrt(variation / (samples - 1)), strength });
  }
  return features.sort((first, second) => second.strength - first.strength).slice(0, MOST_FITS);
}

function withinClasses(column: Float64Array, table: ClassTable): Float64Array {
  const { labels } = table;
  const sizes = classSizes(table);
  const means = zeros(table.classes);
  for (let sample = 0; sample < labels.length; sample++)
    means[labels[sample]] += column[sample] / sizes[labels[sample]];
  return column.map((value, sample) => value - means[labels[sample]]);
}
