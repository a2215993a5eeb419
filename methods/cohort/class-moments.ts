import { median } from "d3-array";
import type { TwoClassArray } from "../../numerics/matrix.ts";
import { CLIP } from "../panels/candidates.ts";
import { balancedWeights } from "../statistics/design.ts";

/** A gene with this share of the typical gene's variance keeps half its own in the ranking: faint ones don't travel. */
const FAINT_VARIANCE_SHARE = 0.5;

export function clipped(value: number): number {
  return Math.max(-CLIP, Math.min(CLIP, value));
}

/** Each gene's two classes, in the units of its values. */
export interface ClassMoments {
  midpoints: Float64Array;
  /** The first class's mean less the second's. */
  differences: Float64Array;
  /** The mean squared distance from the class's mean. */
  firstVariances: Float64Array;
  secondVariances: Float64Array;
}

/** A `TwoClassArray` whose values may be held in single precision. */
export type LabelledValues = Omit<TwoClassArray, "values"> & { values: ArrayLike<number> };

/** `weights` add up to ½ in each class. */
export function classMoments(array: LabelledValues, weights = balancedWeights(array.y, {})): ClassMoments {
  const { samples, genes, values, y } = array;
  const [midpoints, differences, firstVariances, secondVariances] = [0, 0, 0, 0].map(() => new Float64Array(genes));
  for (let gene = 0; gene < genes; gene++) {
    const start = gene * samples;
    const origin = values[start];
    let first = 0;
    let second = 0;
    let firstSquares = 0;
    let secondSquares = 0;
    for (let sample = 0; sample < samples; sample++) {
      const value = values[start + sample] - origin;
      const weighted = 2 * weights[sample] * value;
      if (y[sample] > 0) {
        first += weighted;
        firstSquares += weighted * value;
      } else {
        second += weighted;
        secondSquares += weighted * value;
      }
    }
    midpoints[gene] = origin + (first + second) / 2;
    differences[gene] = first - second;
    firstVariances[gene] = Math.max(firstSquares - first * first, 0);
    secondVariances[gene] = Math.max(secondSquares - second * second, 0);
  }
  return { midpoints, differences, firstVariances, secondVariances };
}

/** Each gene's standard deviation if the classes were of one size, raised a little so that faint genes count less. */
export function balancedSpreads({ differences, firstVariances, secondVariances }: ClassMoments): Float64Array {
  const within = firstVariances.map((variance, gene) => (variance + secondVariances[gene]) / 2);
  const floor = FAINT_VARIANCE_SHARE * (median(within.filter((variance) => variance > 0)) ?? 0);
  return within.map((variance, gene) => Math.sqrt(variance + differences[gene] ** 2 / 4 + floor));
}
