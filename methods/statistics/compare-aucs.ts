import { mean, range, sum } from "d3-array";
import { balancedWeights, type Design, samplesOfClass, unitsOf } from "./design.ts";
import { weightedAuc } from "./roc.ts";

/** Every sample's score, once for each repeat of a cross-validation. */
export type Repeats = readonly ArrayLike<number>[];

export function meanAuc(y: Int8Array, repeats: Repeats, weights: Float64Array): number {
  return mean(repeats, (scores) => weightedAuc(y, scores, weights)) ?? 0.5;
}

/**
 * The variance of the difference between two mean AUCs on the same samples (DeLong et al. 1988). A unit's samples are
 * summed before they are squared (Obuchowski 1997). NaN if a class has a single unit.
 */
export function aucDifferenceVariance(y: Int8Array, first: Repeats, second: Repeats, design: Design = {}): number {
  const weights = balancedWeights(y, design);
  const [ours, theirs] = [first, second].map((repeats) => meanPlacements(y, repeats, weights));
  const influences = new Float64Array(y.length);
  for (const label of [1, -1]) {
    const own = samplesOfClass(y, label).filter((sample) => weights[sample] > 0);
    const units = unitsOf(design, own).length;
    if (units < 2) return Number.NaN;
    const total = sum(own, (sample) => weights[sample]);
    const gap = (sample: number): number => ours[sample] - theirs[sample];
    const centre = sum(own, (sample) => weights[sample] * gap(sample)) / total;
    for (const sample of own) {
      influences[sample] = (weights[sample] / total) * (gap(sample) - centre) * Math.sqrt(units / (units - 1));
    }
  }
  return sum(unitsOf(design, range(y.length)), (members) => sum(members, (sample) => influences[sample]) ** 2);
}

/** For each sample, the share of the other class that its score puts in the right order. Ties count half. */
function meanPlacements(y: Int8Array, repeats: Repeats, weights: Float64Array): Float64Array {
  const [ofFirst, ofSecond] = [1, -1].map((label) => sum(samplesOfClass(y, label), (sample) => weights[sample]));
  const placements = new Float64Array(y.length);
  for (const scores of repeats) {
    let [firstBelow, secondBelow] = [0, 0];
    const rising = range(y.length).sort((one, other) => scores[one] - scores[other]);
    for (let start = 0, end = 0; start < rising.length; start = end) {
      let [first, second] = [0, 0];
      do {
        if (y[rising[end]] > 0) first += weights[rising[end]] / ofFirst;
        else second += weights[rising[end]] / ofSecond;
      } while (scores[rising[++end]] === scores[rising[start]]);
      for (let place = start; place < end; place++) {
        const share = y[rising[place]] > 0 ? secondBelow + second / 2 : 1 - firstBelow - first / 2;
        placements[rising[place]] += share / repeats.length;
      }
      firstBelow += first;
      secondBelow += second;
    }
  }
  return placements;
}
