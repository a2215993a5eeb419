import type { Hyperplane } from "../../numerics/matrix.ts";
import { dot } from "../../numerics/vectors.ts";
import { softMargin } from "../kernel/soft-margin.ts";
import { type Learner, normalised, subsample, zeros } from "./points.ts";

const SVM_COST = 1;

interface Duel extends Hyperplane {
  first: number;
  second: number;
}

/** Linear soft-margin SVMs, one for each pair of classes. */
export const pairwiseSvm: Learner<{ duels: Duel[]; classes: number }> = {
  fit(training) {
    const present = [...new Set(training.labels)].sort((first, second) => first - second);
    const duels = present.flatMap((first, index) =>
      present.slice(index + 1).map((second): Duel => {
        const rows = [...training.labels.keys()].filter((row) => [first, second].includes(training.labels[row]));
        const { points, labels } = subsample(training, rows);
        const values = Float64Array.from(points[0].flatMap((_, axis) => points.map((point) => point[axis])));
        const y = Int8Array.from(labels, (label) => (label === first ? 1 : -1));
        return { first, second, ...softMargin({ samples: rows.length, genes: points[0].length, values, y }, SVM_COST) };
      }),
    );
    return { duels, classes: training.classes };
  },
  // A class is as strong as it is in its worst duel, so one that wins them all is the answer.
  shares({ duels, classes }, point) {
    const worst = zeros(classes).fill(Number.POSITIVE_INFINITY);
    for (const { first, second, coefficients, intercept } of duels) {
      const score = dot(coefficients, point) + intercept;
      worst[first] = Math.min(worst[first], score);
      worst[second] = Math.min(worst[second], -score);
    }
    const best = Math.max(...worst.filter(Number.isFinite));
    return normalised(worst.map((score) => (Number.isFinite(score) ? Math.exp(score - best) : 0)));
  },
};
