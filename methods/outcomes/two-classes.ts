import { sum } from "d3-array";
import { balancedWeights, type Design, effectiveSize, samplesOfClass } from "../statistics/design.ts";
import { moderatedT } from "../statistics/moderated-t.ts";
import { scorePerformance } from "../statistics/performance.ts";
import { geneAucs } from "../statistics/roc.ts";
import { BALANCED_ERROR } from "./measures.ts";
import type { Outcome, OutcomeType, Scores } from "./outcome.ts";
import type { Target } from "./target.ts";

/** The logistic curve's width, in standard deviations of the margins. */
const SMOOTHING = 0.35;
const NEWTON_STEPS = 30;

/** A positive score means the first class. */
export const TWO_CLASSES: OutcomeType<"two-classes"> = {
  kind: "two-classes",
  measures: [
    BALANCED_ERROR,
    { name: "sensitivity", title: "sensitivity", column: "sensitivity", isPercent: true },
    { name: "specificity", title: "specificity", column: "specificity", isPercent: true },
    { name: "auc", title: "AUC", column: "auc" },
    { name: "error", title: "error", column: "error", isPercent: true },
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
    logOddsPerScore: (repeats, design) => plattSlope(y, repeats, design),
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

/** Counting errors would be too coarse a guide, so a call whose margin is near 0 counts as part of one. */
export function smoothedErrors(marginOf: (sample: number) => number, { weights }: Target): Float64Array {
  const margins = weights.map((weight, sample) => (weight > 0 ? marginOf(sample) : 0));
  const usual = sum(margins, (margin, sample) => weights[sample] * margin);
  const width = SMOOTHING * Math.sqrt(sum(margins, (margin, sample) => weights[sample] * (margin - usual) ** 2)) || 1;
  return margins.map((margin) => 1 / (1 + Math.exp(margin / width)));
}

/** The number of cases that, in two equal classes, would give the classes' difference the same precision. */
function balancedSize(y: Int8Array, weights: Float64Array, design: Design): number {
  return 4 / sum([1, -1], (label) => 1 / effectiveSize(weights, design, samplesOfClass(y, label)));
}

/** Platt's (1999) scaling through the origin. His softened targets keep it finite when every call is right. */
function plattSlope(y: Int8Array, repeats: readonly Scores[], design: Design): number {
  const weights = balancedWeights(y, design);
  const classSize = balancedSize(y, weights, design) / 2;
  const target = (classSize + 1) / (classSize + 2);
  let slope = 0;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    let [gradient, curvature] = [0, 0];
    for (const scores of repeats) {
      for (let sample = 0; sample < y.length; sample++) {
        const margin = y[sample] * scores[sample];
        const right = 1 / (1 + Math.exp(-slope * margin));
        gradient += weights[sample] * margin * (target - right);
        curvature += weights[sample] * margin * margin * right * (1 - right);
      }
    }
    const next = Math.max(slope + gradient / curvature, 0) || 0;
    if (Math.fround(next) === Math.fround(slope)) break;
    slope = next;
  }
  return slope;
}
