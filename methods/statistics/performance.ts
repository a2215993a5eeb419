import { mean, range, sum } from "d3-array";
import { balancedWeights, type Design, effectiveSize, samplesOfClass } from "./design.ts";
import { type Estimate, wilson, Z } from "./wilson.ts";

/** In percent, but for the AUC, which runs from 0 to 1. Each has its 95% interval. */
export interface ScorePerformance {
  /** The mean of the two classes' errors: guessing gives 50%, whatever their sizes. */
  balancedError: Estimate;
  error: Estimate;
  /** The share called right in the first class, and in the second. */
  sensitivity: Estimate;
  specificity: Estimate;
  auc: Estimate;
}

const BISECTIONS = 40;

/**
 * How well scores tell the classes: a positive score calls the first, and 0 is wrong for both. `repeats` holds one or
 * more scores for every sample; neither repeats nor a group's samples add certainty. With batches, the figures are
 * those within batches. Some batch must hold both classes.
 */
export function scorePerformance(
  y: Int8Array,
  repeats: readonly ArrayLike<number>[],
  design: Design = {},
  { isCrossValidated = false } = {},
): ScorePerformance {
  const weights = balancedWeights(y, design);
  const wrong = Array.from(y, (label, sample) => mean(repeats, (scores) => Number(!(label * scores[sample] > 0))) ?? 1);
  // Folds share their training samples, and so their luck: near chance that doubles the variance. Without errors it adds none.
  const inflation = isCrossValidated ? 1 + Math.min(2 * sum(wrong, (share, sample) => share * weights[sample]), 1) : 1;
  const sizeOf = (samples: number[], by: Float64Array): number => effectiveSize(by, design, samples) / inflation;
  const errorAmong = (samples: number[], by: Float64Array): Estimate =>
    wilson(
      sum(samples, (sample) => by[sample] * wrong[sample]) / sum(samples, (sample) => by[sample]),
      sizeOf(samples, by),
    );
  const classes = [1, -1].map((label) => samplesOfClass(y, label));
  const [first, second] = classes.map((samples) => errorAmong(samples, weights));
  const value = (first.value + second.value) / 2;
  // Newcombe's (1998) squaring and adding.
  const reach = (limit: "lower" | "upper"): number =>
    Math.hypot(first[limit] - first.value, second[limit] - second.value) / 2;
  const auc = mean(repeats, (scores) => weightedAuc(y, scores, weights)) ?? 0.5;
  // The AUC also compares scores from different folds' panels, so its variance is doubled throughout.
  const [firstSize, secondSize] = classes.map(
    (samples) => effectiveSize(weights, design, samples) / (isCrossValidated ? 2 : 1),
  );
  return {
    balancedError: { value, lower: value - reach("lower"), upper: value + reach("upper") },
    error: errorAmong(range(y.length), new Float64Array(y.length).fill(1)),
    sensitivity: complement(first),
    specificity: complement(second),
    auc: aucInterval(auc, firstSize, secondSize),
  };
}

function complement({ value, lower, upper }: Estimate): Estimate {
  return { value: 100 - value, lower: 100 - upper, upper: 100 - lower };
}

/** The chance that a sample of the first class scores above one of the second. Ties count half. */
export function weightedAuc(y: Int8Array, scores: ArrayLike<number>, weights: Float64Array): number {
  const order = range(y.length).sort((a, b) => scores[a] - scores[b]);
  let [area, firstTotal, secondTotal] = [0, 0, 0];
  for (let rank = 0; rank < order.length; ) {
    const level = scores[order[rank]];
    let [first, second] = [0, 0];
    do {
      if (y[order[rank]] > 0) first += weights[order[rank]];
      else second += weights[order[rank]];
    } while (++rank < order.length && scores[order[rank]] === level);
    area += first * (secondTotal + second / 2);
    firstTotal += first;
    secondTotal += second;
  }
  return Math.min(area / (firstTotal * secondTotal), 1);
}

/** Newcombe's (2006) score interval, on Hanley and McNeil's variance. Unlike DeLong's, it has a width at an AUC of 1. */
export function aucInterval(auc: number, firstSize: number, secondSize: number): Estimate {
  const others = Math.max((firstSize + secondSize) / 2 - 1, 0);
  const variance = (area: number): number =>
    (area * (1 - area) * (1 + others * ((1 - area) / (2 - area) + area / (1 + area)))) / (firstSize * secondSize);
  const limit = (end: number): number => {
    let [inside, outside] = [auc, end];
    for (let step = 0; step < BISECTIONS; step++) {
      const middle = (inside + outside) / 2;
      if ((middle - auc) ** 2 <= Z ** 2 * variance(middle)) inside = middle;
      else outside = middle;
    }
    return inside;
  };
  return { value: auc, lower: limit(0), upper: limit(1) };
}
