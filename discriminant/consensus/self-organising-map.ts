import type { Random } from "../../numerics/random.ts";
import {
  type Learner,
  nearestPoints,
  normalised,
  type Point,
  type Shares,
  type Training,
  weightedShares,
  zeros,
} from "./points.ts";

/** Only the neurons that are the nearest of some training sample, each with those samples' vote. */
export interface LabelledMap {
  neurons: Point[];
  votes: Shares[];
}

/** Moves the neurons towards one sample. `progress` runs from 0 to 1 over the training. */
type Adaptation = (neurons: Point[], point: Point, rate: number, progress: number) => void;

const EPOCHS = 10;
/** The schedule of Martinetz, Berkovich and Schulten (1993): rate and reach both decay geometrically. */
const FIRST_RATE = 0.5;
const LAST_RATE = 0.01;
const LAST_REACH = 0.1;
/** Beyond this many reaches a neuron would move by under 5% of the winner's step. */
const REACHES_MOVED = 3;
const VOTING_NEURONS = 3;

/** The neighbourhood is the rank by distance to the sample: the nearest R neurons move, and R falls to 1. */
export const sofm: Learner<LabelledMap> = {
  fit: (training, random) =>
    trainMap(training, random, (neurons, point, rate, progress) => {
      const reach = decay(neurons.length / 4, LAST_REACH, progress);
      const nearest = nearestPoints(neurons, point, Math.ceil(REACHES_MOVED * reach));
      for (let rank = 0; rank < nearest.length; rank++) {
        pull(neurons[nearest[rank]], point, rate * Math.exp(-rank / reach));
      }
    }),
  shares: mapShares,
};

/** Kohonen's map, the baseline: the neighbourhood is the distance from the winner on a square grid. */
export const plainSom: Learner<LabelledMap> = {
  fit: (training, random) =>
    trainMap(training, random, (neurons, point, rate, progress) => {
      const side = Math.ceil(Math.sqrt(neurons.length));
      const reach = decay(side / 2, LAST_REACH, progress);
      const [best] = nearestPoints(neurons, point, 1);
      for (let neuron = 0; neuron < neurons.length; neuron++) {
        const across = (neuron % side) - (best % side);
        const down = Math.floor(neuron / side) - Math.floor(best / side);
        pull(neurons[neuron], point, rate * Math.exp(-(across ** 2 + down ** 2) / (2 * reach ** 2)));
      }
    }),
  shares: mapShares,
};

function trainMap(training: Training, random: Random, adapt: Adaptation): LabelledMap {
  const { points, classes } = training;
  const size = Math.max(3 * classes, Math.ceil(2 * Math.sqrt(points.length)));
  const neurons = random
    .shuffled(points)
    .slice(0, size)
    .map((point) => [...point]);
  const order = random.shuffled(points);
  const steps = EPOCHS * points.length;
  for (let step = 0; step < steps; step++) {
    adapt(neurons, order[step % order.length], decay(FIRST_RATE, LAST_RATE, step / steps), step / steps);
  }
  return labelNeurons(neurons, training);
}

function labelNeurons(neurons: Point[], { points, labels, classes }: Training): LabelledMap {
  const counts = neurons.map(() => zeros(classes));
  for (const [row, point] of points.entries()) counts[nearestPoints(neurons, point, 1)[0]][labels[row]]++;
  const used = [...neurons.keys()].filter((neuron) => counts[neuron].some((count) => count > 0));
  return { neurons: used.map((neuron) => neurons[neuron]), votes: used.map((neuron) => normalised(counts[neuron])) };
}

/** The nearest neuron outweighs the next two together; they grade the confidence. */
function mapShares({ neurons, votes }: LabelledMap, point: Point): Shares {
  const ballots = nearestPoints(neurons, point, VOTING_NEURONS).map((neuron) => votes[neuron]);
  return weightedShares(ballots, (rank) => Math.exp(-rank));
}

function pull(neuron: Point, towards: Point, rate: number): void {
  for (let axis = 0; axis < neuron.length; axis++) neuron[axis] += rate * (towards[axis] - neuron[axis]);
}

function decay(first: number, last: number, progress: number): number {
  return first * Math.exp(progress * Math.log(last / first));
}
