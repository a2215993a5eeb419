import { sum } from "d3-array";
import { balancedWeights, type Design, effectiveSize, samplesOfClass } from "../statistics/design.ts";
import { moderatedT } from "../statistics/moderated-t.ts";
import { scorePerformance } from "../statistics/performance.ts";
import { geneAucs } from "../statistics/roc.ts";
import { fitLogOddsPerScore, smoothedErrors } from "./calibrate.ts";
import { BALANCED_ERROR, ERROR } from "./measures.ts";
import type { Outcome, OutcomeType } from "./outcome.ts";

/** A positive score means the first class. */
export const TWO_CLASSES: OutcomeType<"two-classes"> = {
  kind: "two-classes",
  measures: [
    BALANCED_ERROR,
    { name: "sensitivity", title: "sensitivity", column: "sensitivity", isPercent: true },
    { name: "specificity", title: "specificity", column: "specificity", isPercent: true },
    { name: "auc", title: "AUC", column: "auc" },
    ERROR,
  ],
  effect: "log2_fold_change",
  higher: ([first]) => first,
  mostGenes: 10,
  of: ({ labels }) => twoClasses(Int8Array.from(labels, (label) => (label === 0 ? 1 : -1))),
  call([score], logOddsPerScore) {
    const first = probabilityOf({ logOddsPerScore }, score);
    return {
      label: score ? Number(score < 0) : undefined,
      probabilities: first === undefined ? undefined : [first, 1 - first],
    };
  },
};

/** `y` is +1 for the first class and -1 for the second. */
export function twoClasses(y: Int8Array): Outcome {
  const columns = [Float64Array.from(y)];
  return {
    strata: y,
    target(design, samples) {
      const weights = balancedWeights(y, design, samples);
      return { weights, columns, size: balancedSize(y, weights, design) };
    },
    performance: (repeats, design, folds) => ({
      ...scorePerformance(y, repeats, design, { isCrossValidated: folds !== undefined }),
    }),
    losses: (scores, target) => smoothedErrors((sample) => y[sample] * scores[sample], target),
    logOddsPerScore(repeats, design) {
      const weights = balancedWeights(y, design);
      const calls = repeats.flatMap((scores) =>
        Array.from(y, (sign, one) => ({ scores: [scores[one], 0], label: Number(sign < 0), weight: weights[one] })),
      );
      return fitLogOddsPerScore(calls, balancedSize(y, weights, design));
    },
    testGenes(prepared, design, among) {
      const halves = Float64Array.from(y, (label) => label / 2);
      return { ...moderatedT(prepared, halves, design, among), auc: geneAucs({ ...prepared, y }, design, among) };
    },
  };
}

/** The probability of the first class, if both were equally likely beforehand. */
export function probabilityOf({ logOddsPerScore }: { logOddsPerScore?: number }, score: number): number | undefined {
  return logOddsPerScore === undefined ? undefined : 1 / (1 + Math.exp(-logOddsPerScore * score));
}

/** The number of cases that, in two equal classes, would give the classes' difference the same precision. */
function balancedSize(y: Int8Array, weights: Float64Array, design: Design): number {
  return 4 / sum([1, -1], (label) => 1 / effectiveSize(weights, design, samplesOfClass(y, label)));
}
