import { bisectRight, max, range, sum } from "d3-array";
import { geneValues, type TwoClassArray } from "../../numerics/matrix.ts";
import { countBelow, sortRising } from "../../numerics/order-statistics.ts";
import { balancedWeights, blocksOf, type Design, relativeWeights } from "./design.ts";
import { type Estimate, Z } from "./wilson.ts";

const BISECTIONS = 40;

/** The chance that a sample of the first class scores above one of the second. Ties count half. */
export function weightedAuc(y: Int8Array, scores: ArrayLike<number>, weights: Float64Array): number {
  return aucMeasure(y, weights)(scores);
}

/** `weightedAuc` for many lists of scores. Each of the larger class is looked up among the smaller's sorted scores. */
function aucMeasure(y: Int8Array, weights: Float64Array): (scores: ArrayLike<number>) => number {
  const [first, second] = [1, -1].map((label) => range(y.length).filter((one) => y[one] === label && weights[one] > 0));
  const [few, many] = first.length < second.length ? [first, second] : [second, first];
  const [fewWeights, manyWeights] = [few, many].map((samples) => relativeWeights(weights, samples));
  const pairs = sum(fewWeights) * sum(manyWeights);
  const sorted = new Float64Array(few.length);
  // Entry k is the weight of the k lowest of `few`, wherever k parts two different scores.
  const below = Float64Array.from(range(few.length + 1));
  const isEven = fewWeights.every((weight) => weight === 1);
  return (scores) => {
    for (let row = 0; row < few.length; row++) sorted[row] = scores[few[row]];
    sortRising(sorted);
    if (!isEven) {
      below.fill(0);
      for (let row = 0; row < few.length; row++) below[bisectRight(sorted, scores[few[row]])] += fewWeights[row];
      for (let row = 0; row < few.length; row++) below[row + 1] += below[row];
    }
    let wins = 0;
    for (let row = 0; row < many.length; row++) {
      const score = scores[many[row]];
      const lower = countBelow(sorted, score);
      const notHigher = sorted[lower] === score ? bisectRight(sorted, score, lower) : lower;
      wins += (manyWeights[row] * (below[lower] + below[notHigher])) / 2;
    }
    return pairs > 0 ? Math.min(Math.max((many === first ? wins : pairs - wins) / pairs, 0), 1) : 0.5;
  };
}

/** The AUC of each gene `among` these, with its values measured from their block's mean. The others have 0.5. */
export function geneAucs(array: TwoClassArray, design: Design, among: readonly number[]): number[] {
  const weights = balancedWeights(array.y, design);
  const aucOf = aucMeasure(array.y, weights);
  const blocks = design.blocks ? blocksOf(design, range(array.samples)) : [];
  const totals = blocks.map((block) => sum(block, (sample) => weights[sample]));
  const aucs = new Array<number>(array.genes).fill(0.5);
  const scores = new Float64Array(array.samples);
  for (const gene of among) {
    scores.set(geneValues(array, gene));
    for (const [index, block] of blocks.entries()) {
      let centre = 0;
      for (const sample of block) centre += (weights[sample] * scores[sample]) / totals[index];
      for (const sample of block) scores[sample] -= centre;
    }
    aucs[gene] = aucOf(scores);
  }
  return aucs;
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

/** Calling every sample with a score of `threshold` or more positive. The rates run from 0 to 1. */
export interface RocPoint {
  /** Absent at the first point, where nothing is called positive. */
  threshold?: number;
  falsePositiveRate: number;
  truePositiveRate: number;
}

/** The curve's corners, from (0, 0) to (1, 1). Tied scores make one sloping step. */
export function rocCurve(scores: readonly number[], positive: readonly boolean[], weights?: Float64Array): RocPoint[] {
  const order = [...scores.keys()].sort((first, second) => scores[second] - scores[first]);
  const [largestWrong, largestRight] = [false, true].map(
    (side) => max(order, (sample) => (positive[sample] === side ? weights?.[sample] : 0)) || 1,
  );
  const corners: { threshold?: number; wrong: number; right: number }[] = [{ wrong: 0, right: 0 }];
  let [wrong, right] = [0, 0];
  for (const [rank, sample] of order.entries()) {
    if (positive[sample]) right += (weights?.[sample] ?? 1) / largestRight;
    else wrong += (weights?.[sample] ?? 1) / largestWrong;
    if (scores[order[rank + 1]] === scores[sample]) continue;
    const [last, before] = [corners[corners.length - 1], corners.at(-2)];
    if (wrong === last.wrong && right === last.right) continue;
    const straight =
      before &&
      (last.wrong - before.wrong) * (right - last.right) === (wrong - last.wrong) * (last.right - before.right);
    if (straight) corners.pop();
    corners.push({ threshold: scores[sample], wrong, right });
  }
  return corners.map((corner) => ({
    threshold: corner.threshold,
    falsePositiveRate: corner.wrong / wrong,
    truePositiveRate: corner.right / right,
  }));
}
