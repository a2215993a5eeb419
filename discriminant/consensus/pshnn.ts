import type { Random } from "../../numerics/random.ts";
import { dot, sum } from "../../numerics/vectors.ts";
import { type Learner, type Point, type Shares, type Training, winner, zeros } from "./points.ts";

/** A one-layer network. Each row of `weights` is a class's, and ends with its bias. */
interface Stage {
  weights: number[][];
  /** A sample whose greatest output is no more than `bound` goes on, with one more input for each row of `units`. */
  rejection?: { bound: number; units: number[][] };
}

export type StagedNetwork = Stage[];

const STAGES = 3;
const EPOCHS = 20;
const UNITS_A_STAGE = 8;
/** With fewer doubtful samples than this, a further stage would only memorise them. */
const FEWEST_REJECTED = 10;

/** Parallel self-organising hierarchical neural network, after Ersoy and Hong (1990). */
export const pshnn: Learner<StagedNetwork> = {
  fit(training, random) {
    const stages: StagedNetwork = [];
    for (let inputs = training; ; ) {
      const { points, labels, classes } = inputs;
      const weights = deltaRule(inputs, random);
      const outputs = points.map((point) => softmax(weights, point));
      // A stage is trusted only where it is surer than it was of any of its mistakes.
      const bound = outputs.reduce(
        (surest, shares, row) => (winner(shares) === labels[row] ? surest : Math.max(surest, ...shares)),
        0,
      );
      const rejected = [...points.keys()].filter((row) => Math.max(...outputs[row]) <= bound);
      if (stages.length === STAGES - 1 || rejected.length < FEWEST_REJECTED) return [...stages, { weights }];
      const units = randomUnits(
        rejected.map((row) => points[row]),
        random,
      );
      stages.push({ weights, rejection: { bound, units } });
      inputs = {
        points: rejected.map((row) => transformed(points[row], units)),
        labels: rejected.map((row) => labels[row]),
        classes,
      };
    }
  },

  shares(stages, point) {
    for (let stage = 0, input = point; ; stage++) {
      const { weights, rejection } = stages[stage];
      const outputs = softmax(weights, input);
      if (!rejection || Math.max(...outputs) > rejection.bound) return outputs;
      input = transformed(input, rejection.units);
    }
  },
};

/** Gradient descent on the cross-entropy, sample by sample. The rate is relative to the inputs' size, and falls to 0. */
function deltaRule({ points, labels, classes }: Training, random: Random): number[][] {
  const width = points[0].length;
  const weights = Array.from({ length: classes }, () => zeros(width + 1));
  const meanSquare = 1 + sum(points.map((point) => dot(point, point))) / points.length;
  const order = random.shuffled([...points.keys()]);
  const outputs = zeros(classes);
  const steps = EPOCHS * points.length;
  for (let step = 0; step < steps; step++) {
    const row = order[step % order.length];
    const point = points[row];
    softmax(weights, point, outputs);
    const rate = (2 * (1 - step / steps)) / meanSquare;
    for (let label = 0; label < classes; label++) {
      const change = rate * ((label === labels[row] ? 1 : 0) - outputs[label]);
      const own = weights[label];
      for (let axis = 0; axis < width; axis++) own[axis] += change * point[axis];
      own[width] += change;
    }
  }
  return weights;
}

/** Each unit is a soft step halfway between two of the doubtful samples, so that it bends where they are. */
function randomUnits(points: readonly Point[], random: Random): number[][] {
  return Array.from({ length: UNITS_A_STAGE }, () => {
    const from = points[random.below(points.length)];
    const to = points[random.below(points.length)];
    const direction = to.map((value, axis) => value - from[axis]);
    // The unit's input runs from -2 at one sample to 2 at the other, where tanh is nearly flat.
    const slopes = direction.map((value) => (4 * value) / (dot(direction, direction) || 1));
    return [...slopes, -(dot(slopes, from) + dot(slopes, to)) / 2];
  });
}

function transformed(point: Point, units: readonly number[][]): Point {
  return [...point, ...units.map((unit) => Math.tanh(activation(unit, point)))];
}

/** Training calls this millions of times, and lends it `outputs` to fill. */
function softmax(weights: readonly number[][], point: Point, outputs = zeros(weights.length)): Shares {
  for (let label = 0; label < outputs.length; label++) outputs[label] = activation(weights[label], point);
  const greatest = outputs[winner(outputs)];
  let total = 0;
  for (let label = 0; label < outputs.length; label++) {
    outputs[label] = Math.exp(outputs[label] - greatest);
    total += outputs[label];
  }
  for (let label = 0; label < outputs.length; label++) outputs[label] /= total;
  return outputs;
}

function activation(weights: readonly number[], point: Point): number {
  let total = weights[point.length];
  for (let axis = 0; axis < point.length; axis++) total += weights[axis] * point[axis];
  return total;
}
