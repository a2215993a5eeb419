import { sum } from "d3-array";
import type { Target } from "./target.ts";

/** The logistic curve's width, in standard deviations of the margins. */
const SMOOTHING = 0.35;
const NEWTON_STEPS = 30;

/** Counting errors would be too coarse a guide, so a call whose margin is near 0 counts as part of one. */
export function smoothedErrors(marginOf: (sample: number) => number, { weights }: Target): Float64Array {
  const margins = weights.map((weight, sample) => (weight > 0 ? marginOf(sample) : 0));
  const usual = sum(margins, (margin, sample) => weights[sample] * margin);
  const width = SMOOTHING * Math.sqrt(sum(margins, (margin, sample) => weights[sample] * (margin - usual) ** 2)) || 1;
  return margins.map((margin) => 1 / (1 + Math.exp(margin / width)));
}

/** From one score a class, if the classes were equally likely beforehand. */
export function probabilitiesOf(scores: readonly number[], logOddsPerScore: number): number[] {
  let highest = -Infinity;
  for (let one = 0; one < scores.length; one++) if (scores[one] > highest) highest = scores[one];
  const odds = scores.slice();
  let total = 0;
  for (let one = 0; one < odds.length; one++) {
    odds[one] = Math.exp(logOddsPerScore * (scores[one] - highest));
    total += odds[one] || 0;
  }
  for (let one = 0; one < odds.length; one++) odds[one] /= total;
  return odds;
}

/**
 * Platt's (1999) scaling through the origin, for any number of classes. His softened targets keep it finite when every
 * call is right. `size` is the effective number of cases.
 */
export function fitLogOddsPerScore(
  calls: readonly { scores: readonly number[]; label: number; weight: number }[],
  size: number,
): number {
  const classes = calls[0].scores.length;
  const doubt = 1 / (size / classes + classes);
  let slope = 0;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    let gradient = 0;
    let curvature = 0;
    for (const { scores, label, weight } of calls) {
      const shares = probabilitiesOf(scores, slope);
      let wanted = (1 - classes * doubt) * scores[label];
      let expected = 0;
      let squares = 0;
      for (let one = 0; one < classes; one++) {
        wanted += doubt * scores[one];
        expected += shares[one] * scores[one];
        squares += shares[one] * scores[one] ** 2;
      }
      gradient += weight * (wanted - expected);
      curvature += weight * (squares - expected ** 2);
    }
    const next = Math.max(slope + gradient / curvature, 0) || 0;
    if (Math.fround(next) === Math.fround(slope)) break;
    slope = next;
  }
  return slope;
}
