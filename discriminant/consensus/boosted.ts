import { bisectRight, cumsum } from "d3-array";
import type { Random } from "../../numerics/random.ts";
import { type Learner, normalised, type Shares, subsample, type Training, weightedShares, winner } from "./points.ts";

export type Ensemble<Fitted> = { fitted: Fitted; alpha: number }[];

const ROUNDS = 10;
const BAGS_A_ROUND = 3;
/** A subsample has as many draws as there are samples, up to this: it bounds the time and the stored model's size. */
const MOST_DRAWS = 500;

/**
 * Boosting with bagging. Each round fits the learner on several weighted subsamples and keeps the fit with the least
 * confidence-weighted error. Its weight is SAMME's (Zhu, Zou, Rosset and Hastie, 2009).
 */
export function boosted<Fitted>(learner: Learner<Fitted>): Learner<Ensemble<Fitted>> {
  return {
    fit(training, random) {
      const { points, labels, classes } = training;
      const even = normalised(points.map(() => 1));
      const rounds: Ensemble<Fitted> = [];
      let weights = even;
      for (let round = 0; round < ROUNDS; round++) {
        const bags = Array.from({ length: BAGS_A_ROUND }, () => {
          const fitted = learner.fit(weightedSubsample(training, weights, random), random);
          const shares = points.map((point) => learner.shares(fitted, point));
          return { fitted, shares, error: confidenceWeightedError(shares, labels, weights) };
        });
        const { fitted, shares, error } = bags[winner(bags.map((bag) => -bag.error))];
        // A flawless fit counts as half a mistake, so that its weight is finite and later rounds still have a say.
        const alpha = sammeWeight(Math.max(error, 0.5 / points.length), classes);
        rounds.push({ fitted, alpha });
        const raised = weights.map(
          (weight, row) => weight * (winner(shares[row]) === labels[row] ? 1 : Math.exp(alpha)),
        );
        weights = alpha > 0 ? normalised(raised) : even;
      }
      const useful = rounds.filter(({ alpha }) => alpha > 0);
      return useful.length > 0 ? useful : [{ fitted: rounds[0].fitted, alpha: 1 }];
    },

    shares: (ensemble, point) =>
      weightedShares(
        ensemble.map(({ fitted }) => learner.shares(fitted, point)),
        (round) => ensemble[round].alpha,
      ),
  };
}

/** Positive when the error is below that of guessing. */
export function sammeWeight(error: number, classes: number): number {
  return Math.log((1 - error) / error) + Math.log(classes - 1);
}

/** The share of the learner's confidence that it spent on wrong answers. */
function confidenceWeightedError(shares: Shares[], labels: number[], weights: number[]): number {
  let wrong = 0;
  let total = 0;
  for (let row = 0; row < shares.length; row++) {
    const answer = winner(shares[row]);
    total += weights[row] * shares[row][answer];
    if (answer !== labels[row]) wrong += weights[row] * shares[row][answer];
  }
  return wrong / total;
}

function weightedSubsample(training: Training, weights: number[], random: Random): Training {
  const cumulative = cumsum(weights);
  const draw = (): number => bisectRight(cumulative, random.uniform(), 0, weights.length - 1);
  return subsample(training, Array.from({ length: Math.min(weights.length, MOST_DRAWS) }, draw));
}
