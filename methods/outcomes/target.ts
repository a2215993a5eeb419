import { range, sum } from "d3-array";
import type { Matrix } from "../../numerics/matrix.ts";
import { dot } from "../../numerics/vectors.ts";
import { blocksOf, type Design, effectiveSize, unitsOf } from "../statistics/design.ts";

/**
 * What genes are ranked by and fitted to, learned from some training samples. Every outcome becomes this weighted
 * least-squares problem, so one search for panels and one permutation test serve them all.
 */
export interface Target {
  /** One a sample, adding up to 1. A sample of weight 0 is never read. */
  weights: Float64Array;
  /**
   * One for each score of a panel, with a weighted mean of 0 in every block. A gene's squared covariances with them
   * add up to the part of its variance that the outcome explains. For two classes, it is the one column of +1 and -1.
   */
  columns: Float64Array[];
  /** The effective number of independent cases. */
  size: number;
  /** As a share of the usual ridge. */
  ridge?: number;
  /** Without it, the ridge solution is scaled so that the score rises by 1 with the column. */
  fit?(ridge: Ridge): Fit;
  /**
   * Where many genes each tell a little: every sample's score from all of these genes, and the target of imitating it,
   * which a panel is then fitted to. Such a panel takes as many genes as it may.
   */
  smoothed?(array: Matrix, of: { genes: number[]; variances: number[] }): { target: Target; scores: Float64Array };
}

/** For each column, one entry a chosen gene. */
export interface Ridge {
  /** The genes' covariances with the column. */
  effects: number[][];
  solutions: number[][];
  /** What the ridge added to each gene's variance. */
  penalties: number[];
}

export interface Fit {
  /** Score by score, one a gene. */
  coefficients: number[];
  /** One a score. Absent means 0. */
  intercepts?: number[];
}

export function fitUnitSlope({ effects: [effects], solutions: [solution] }: Ridge): Fit {
  const slope = dot(solution, effects);
  return { coefficients: solution.map((coefficient) => coefficient / slope) };
}

/**
 * The target for one number a sample. Each unit weighs the same, and a block whose numbers are all equal nothing.
 * `deviation` is that of the numbers within blocks.
 */
export function numericTarget(
  numbers: ArrayLike<number>,
  design: Design,
  samples: readonly number[],
): Target & { deviation: number } {
  const weights = new Float64Array(numbers.length);
  const centred = new Float64Array(numbers.length);
  for (const block of blocksOf(design, samples)) {
    if (block.every((sample) => numbers[sample] === numbers[block[0]])) continue;
    const units = unitsOf(design, block);
    for (const members of units) for (const sample of members) weights[sample] = 1 / members.length;
    const mean = sum(block, (sample) => weights[sample] * numbers[sample]) / units.length;
    for (const sample of block) centred[sample] = numbers[sample] - mean;
  }
  const total = sum(weights) || 1;
  const deviation = Math.sqrt(sum(samples, (sample) => weights[sample] * centred[sample] ** 2) / total) || 1;
  return {
    weights: weights.map((weight) => weight / total),
    columns: [centred.map((value) => value / deviation)],
    size: effectiveSize(weights, design, samples),
    deviation,
  };
}

/** The covariance of one value a sample with each of the columns. */
export function effectsOf({ weights, columns }: Target, valueAt: (sample: number) => number): number[] {
  return columns.map((column) =>
    sum(weights, (weight, sample) => (weight > 0 ? weight * column[sample] * valueAt(sample) : 0)),
  );
}

/** One sample's part of a panel's scores for `samples` samples: one for each column. */
export function scoresOfSample(scores: ArrayLike<number>, sample: number, samples: number): number[] {
  return range(Math.floor(scores.length / samples)).map((column) => scores[column * samples + sample]);
}
