import { group, mean, range, sort, sum } from "d3-array";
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
  const weightOf = (samples: number[], label: number): number =>
    sum(samples, (sample) => (y[sample] === label ? weights[sample] : 0));
  const all = range(y.length);
  const [ofFirst, ofSecond] = [weightOf(all, 1), weightOf(all, -1)];
  const placements = new Float64Array(y.length);
  for (const scores of repeats) {
    let [firstBelow, secondBelow] = [0, 0];
    const rising = sort(all, (sample) => scores[sample]);
    for (const tied of group(rising, (sample) => scores[sample]).values()) {
      const [first, second] = [weightOf(tied, 1) / ofFirst, weightOf(tied, -1) / ofSecond];
      for (const sample of tied) {
        placements[sample] += (y[sample] > 0 ? secondBelow + second / 2 : 1 - firstBelow - first / 2) / repeats.length;
      }
      firstBelow += first;
      secondBelow += second;
    }
  }
  return placements;
}
