import type { ClassLabels } from "../../methods/statistics/regression/class-labels.ts";
import type { Matrix } from "../../numerics/matrix.ts";
import type { Random } from "../../numerics/random.ts";
import { sum } from "../../numerics/vectors.ts";

/** A table of two or more classes. Its "genes" are any numeric features. */
export interface ClassTable extends Matrix, ClassLabels {}

/** One sample's chosen features, scaled. Fitted learners hold plain arrays, so that they can be stored as JSON. */
export type Point = number[];

export interface Training {
  points: Point[];
  labels: number[];
  classes: number;
}

/** A learner's support for each class: none negative, with sum 1. */
export type Shares = number[];

export interface Learner<Fitted> {
  fit(training: Training, random: Random): Fitted;
  shares(fitted: Fitted, point: Point): Shares;
}

export function squaredDistance(left: Point, right: Point): number {
  let total = 0;
  for (let axis = 0; axis < left.length; axis++) total += (left[axis] - right[axis]) ** 2;
  return total;
}

/** The positions of the `count` points nearest to `target`, nearest first. The earlier of two equally near wins. */
export function nearestPoints(points: readonly Point[], target: Point, count: number): number[] {
  const nearest: number[] = [];
  const distances: number[] = [];
  for (let position = 0; position < points.length; position++) {
    const distance = squaredDistance(points[position], target);
    let rank = nearest.length;
    for (; rank > 0 && distances[rank - 1] > distance; rank--) {
      if (rank === count) continue;
      nearest[rank] = nearest[rank - 1];
      distances[rank] = distances[rank - 1];
    }
    if (rank === count) continue;
    nearest[rank] = position;
    distances[rank] = distance;
  }
  return nearest;
}

export function zeros(length: number): number[] {
  return new Array<number>(length).fill(0);
}

export function normalised(weights: readonly number[]): number[] {
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

/** The position of the greatest value; the first of equals. */
export function winner(values: readonly number[]): number {
  let best = 0;
  for (let position = 1; position < values.length; position++) if (values[position] > values[best]) best = position;
  return best;
}

export function weightedShares(ballots: readonly Shares[], weight: (ballot: number) => number): Shares {
  const total = zeros(ballots[0].length);
  for (let ballot = 0; ballot < ballots.length; ballot++) {
    const strength = weight(ballot);
    for (let label = 0; label < total.length; label++) total[label] += strength * ballots[ballot][label];
  }
  return normalised(total);
}

export function subsample({ points, labels, classes }: Training, rows: readonly number[]): Training {
  return { points: rows.map((row) => points[row]), labels: rows.map((row) => labels[row]), classes };
}
