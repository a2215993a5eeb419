import { weightedSums } from "../../numerics/gene-products.ts";
import type { TwoClassArray } from "../../numerics/matrix.ts";
import type { StandardisedArray } from "../../numerics/standardise.ts";

/** A dual solution: a multiplier α > 0 for some of the samples. */
export class Multipliers {
  readonly samples: number[] = [];
  /** α·y for each of `samples`. */
  readonly weights: number[] = [];
  /** Σ α, and Σ α y. */
  total = 0;
  imbalance = 0;
  /** With its input and scales, if it was standardised. */
  readonly array: TwoClassArray & Partial<StandardisedArray>;

  constructor(array: TwoClassArray) {
    this.array = array;
  }

  static of(array: TwoClassArray, bySample: ArrayLike<number>): Multipliers {
    const multipliers = new Multipliers(array);
    for (let sample = 0; sample < array.samples; sample++) multipliers.add(sample, bySample[sample]);
    return multipliers;
  }

  /** Multipliers under which a gene's contrast is the difference of its class means. */
  static ofClassMeans(array: TwoClassArray): Multipliers {
    const first = array.y.filter((label) => label > 0).length;
    return Multipliers.of(
      array,
      Array.from(array.y, (label) => 1 / (label > 0 ? first : array.samples - first)),
    );
  }

  /** A multiplier that rounding has put below 0 counts as 0. */
  add(sample: number, multiplier: number): void {
    if (!(multiplier > 0)) return;
    const weight = multiplier * this.array.y[sample];
    this.samples.push(sample);
    this.weights.push(weight);
    this.total += multiplier;
    this.imbalance += weight;
  }

  /** The same, scaled so that each class's sum to `share`. */
  convex(share = 1): Multipliers {
    const convex = new Multipliers(this.array);
    for (let term = 0; term < this.samples.length; term++) {
      const weight = this.weights[term];
      convex.add(
        this.samples[term],
        (2 * share * Math.abs(weight)) / (this.total + Math.sign(weight) * this.imbalance),
      );
    }
    return convex;
  }

  /** Those that exceed `least`. */
  above(least: number): Multipliers {
    const kept = new Multipliers(this.array);
    for (let term = 0; term < this.samples.length; term++) {
      if (Math.abs(this.weights[term]) > least) kept.add(this.samples[term], Math.abs(this.weights[term]));
    }
    return kept;
  }

  bySample(): number[] {
    const multipliers = new Array<number>(this.array.samples).fill(0);
    for (const [term, sample] of this.samples.entries()) multipliers[sample] = Math.abs(this.weights[term]);
    return multipliers;
  }

  /** Σ α y x for each gene, until the next call. A feasible dual keeps its size, the contrast, within the gene's cost. */
  contrasts(genes: readonly number[]): Float64Array {
    return weightedSums(this.array, genes, this.samples, this.weights);
  }
}
