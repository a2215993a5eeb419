import { mean, range, sum } from "d3-array";
import { balancedWeights, type Design, effectiveSize, relativeWeights, samplesOfClass } from "./design.ts";
import { aucInterval, weightedAuc } from "./roc.ts";
import { type Estimate, wilson } from "./wilson.ts";

/** In percent, each with its 95% interval. */
export interface CallPerformance {
  /** The mean of the classes' errors, counting by unit: guessing between two gives 50%, whatever their sizes. */
  balancedError: Estimate;
  /** The share of the samples that are called wrong. */
  error: Estimate;
  /** For each class, the share called right. */
  sensitivities: Estimate[];
}

/** The AUC runs from 0 to 1. */
export interface ScorePerformance extends Omit<CallPerformance, "sensitivities"> {
  /** The share called right in the first class, and in the second. */
  sensitivity: Estimate;
  specificity: Estimate;
  auc: Estimate;
}

/**
 * How well calls tell the `classes`, for any classifier. `repeats` holds one or more calls for each of `samples`;
 * neither repeats nor a unit's samples add certainty. With blocks, the figures are those within blocks, so each class
 * must share a block with another.
 */
export function callPerformance(
  labels: ArrayLike<number>,
  classes: readonly number[],
  repeats: readonly ArrayLike<number | undefined>[],
  design: Design = {},
  { samples = range(labels.length), isCrossValidated = false } = {},
): CallPerformance {
  const weights = balancedWeights(labels, design, samples);
  const wrong = Array.from(labels, (label, sample) => mean(repeats, (calls) => Number(calls[sample] !== label)) ?? 1);
  // Folds share their training samples, and so their luck: near chance that doubles the variance. Without errors it adds none.
  const inflation = isCrossValidated ? 1 + Math.min(2 * sum(wrong, (share, sample) => share * weights[sample]), 1) : 1;
  const errorAmong = (among: readonly number[], by: Float64Array): Estimate => {
    const relative = relativeWeights(by, among);
    const rate = sum(among, (sample, row) => relative[row] * wrong[sample]) / sum(relative);
    return wilson(rate, effectiveSize(by, design, among) / inflation);
  };
  const errors = classes.map((label) =>
    errorAmong(
      samples.filter((sample) => labels[sample] === label),
      weights,
    ),
  );
  const value = sum(errors, (error) => error.value) / classes.length;
  // Newcombe's (1998) squaring and adding.
  const reach = (limit: "lower" | "upper"): number =>
    Math.hypot(...errors.map((error) => error[limit] - error.value)) / classes.length;
  return {
    balancedError: { value, lower: value - reach("lower"), upper: value + reach("upper") },
    error: errorAmong(samples, new Float64Array(labels.length).fill(1)),
    sensitivities: errors.map(({ value, lower, upper }) => ({
      value: 100 - value,
      lower: 100 - upper,
      upper: 100 - lower,
    })),
  };
}

/** The same for two classes, from scores: a positive score calls the first, and 0 is wrong for both. */
export function scorePerformance(
  y: Int8Array,
  repeats: readonly ArrayLike<number>[],
  design: Design = {},
  { isCrossValidated = false } = {},
): ScorePerformance {
  const calls = repeats.map((scores) => Array.from(scores, Math.sign));
  const { sensitivities, ...errors } = callPerformance(y, [1, -1], calls, design, { isCrossValidated });
  const weights = balancedWeights(y, design);
  const auc = mean(repeats, (scores) => weightedAuc(y, scores, weights)) ?? 0.5;
  // The AUC also compares scores from different folds' panels, so its variance is doubled throughout.
  const [first, second] = [1, -1].map(
    (label) => effectiveSize(weights, design, samplesOfClass(y, label)) / (isCrossValidated ? 2 : 1),
  );
  const [sensitivity, specificity] = sensitivities;
  return { ...errors, sensitivity, specificity, auc: aucInterval(auc, first, second) };
}
