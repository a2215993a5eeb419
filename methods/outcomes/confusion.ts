import { mean, range } from "d3-array";
import { balancedWeights, type Design } from "../statistics/design.ts";
import { callPerformance } from "../statistics/performance.ts";
import type { Estimate } from "../statistics/wilson.ts";
import type { Scores } from "./outcome.ts";
import { highestScoring } from "./several-classes.ts";

export interface Confusion {
  /** For each true class, the percentage called as each class. The diagonal is what the balanced error averages. */
  shares: number[][];
  /** For each two classes that share a block: the balanced error of choosing between just those two. */
  pairs: { first: number; second: number; balancedError: Estimate }[];
}

/** From held-out scores of several classes. */
export function confusionOf(labels: readonly number[], design: Design, repeats: readonly Scores[]): Confusion {
  const samples = range(labels.length);
  const classes = range(repeats[0].length / labels.length);
  const weights = balancedWeights(labels, design);
  const calls = repeats.map((scores) => highestScoring(scores, labels.length));
  const shares = classes.map(() => classes.map(() => 0));
  for (const sample of samples) {
    for (const called of classes) {
      const often = mean(calls, (own) => Number(own[sample] === called)) ?? 0;
      shares[labels[sample]][called] += 100 * classes.length * weights[sample] * often;
    }
  }
  const pairs = classes.flatMap((first) =>
    classes.slice(first + 1).flatMap((second) => {
      const among = samples.filter((sample) => labels[sample] === first || labels[sample] === second);
      if (balancedWeights(labels, design, among).every((weight) => weight === 0)) return [];
      const lead = (scores: Scores, one: number): number =>
        scores[first * labels.length + one] - scores[second * labels.length + one];
      const between = repeats.map((scores) => samples.map((sample) => (lead(scores, sample) > 0 ? first : second)));
      const { balancedError } = callPerformance(labels, [first, second], between, design, {
        samples: among,
        isCrossValidated: true,
      });
      return [{ first, second, balancedError }];
    }),
  );
  return { shares, pairs };
}
