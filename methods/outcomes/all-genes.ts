import { sum } from "d3-array";
import { combination, weightedSums } from "../../numerics/gene-products.ts";
import type { Matrix } from "../../numerics/matrix.ts";
import { selectMedian } from "../../numerics/order-statistics.ts";
import { dot } from "../../numerics/vectors.ts";
import { blocksOf, type Design } from "../statistics/design.ts";
import type { Target } from "./target.ts";

/** The ridge of a prior under which all genes together explain a quarter of the target's variance. */
const RIDGE = 3;
/** Of the residual's squared length. The scores are then right to about a hundredth. */
const SETTLED = 1e-4;
const MOST_STEPS = 50;

/**
 * Every sample's score from a ridge regression of the target on all of `genes`, within blocks. Each gene is scaled by
 * its own variance plus a typical one's. Conjugate gradients need no table of samples by samples.
 */
export function allGenesScores(
  array: Matrix,
  { weights, columns: [wanted], size }: Target,
  design: Design,
  { genes, variances }: { genes: readonly number[]; variances: readonly number[] },
): Float64Array {
  const training = [...weights.keys()].filter((sample) => weights[sample] > 0);
  const roots = weights.map((weight) => Math.sqrt(weight * size));
  const typical = selectMedian(new Float64Array(variances)) || 0;
  const total = sum(variances, (variance) => variance / (variance + typical));
  const priors = variances.map((variance) => 1 / ((variance + typical) * total));
  const scoresUnder = (dual: Float64Array): Float64Array => {
    const products = weightedSums(
      array,
      genes,
      training,
      training.map((sample) => roots[sample] * dual[sample]),
    );
    const coefficients = priors.map((prior, gene) => prior * products[gene]);
    return combination(array, genes, coefficients).slice(0, array.samples);
  };
  const blocks = blocksOf(design, training);
  const meanOf = (scores: Float64Array, samples: number[]): number =>
    sum(samples, (sample) => weights[sample] * scores[sample]) / sum(samples, (sample) => weights[sample]);

  const dual = new Float64Array(array.samples);
  let residual = roots.map((root, sample) => root * wanted[sample]);
  let direction = residual;
  const start = dot(residual, residual);
  for (let step = 0, left = start; step < MOST_STEPS && left > SETTLED * start; step++) {
    const scores = scoresUnder(direction);
    const image = direction.map((value) => RIDGE * value);
    for (const block of blocks) {
      const mean = meanOf(scores, block);
      for (const sample of block) image[sample] += roots[sample] * (scores[sample] - mean);
    }
    const length = left / dot(direction, image);
    for (const sample of training) dual[sample] += length * direction[sample];
    residual = residual.map((value, sample) => value - length * image[sample]);
    const before = left;
    left = dot(residual, residual);
    direction = direction.map((value, sample) => residual[sample] + (left / before) * value);
  }
  const scores = scoresUnder(dual);
  const mean = meanOf(scores, training);
  return scores.map((score) => score - mean);
}
