import { range, sort } from "d3-array";
import { samplesOfClass } from "../../methods/statistics/design.ts";
import { sampleProducts } from "../../methods/statistics/inner-products.ts";
import { combination, weightedSums } from "../../numerics/gene-products.ts";
import { GrowingCholesky } from "../../numerics/growing-cholesky.ts";
import {
  geneValues,
  type Hyperplane,
  type Matrix,
  scores,
  selectSamples,
  type TwoClassArray,
} from "../../numerics/matrix.ts";
import { dot, sum } from "../../numerics/vectors.ts";

/** Margins are of order 1, so a smaller violation is rounding error. */
const MARGIN_TOLERANCE = 1e-9;
/** A sample whose squared distance from the margin samples' span is this share of its own length lies in it. */
const DEPENDENCE_TOLERANCE = 1e-12;
/** A weight this close to a bound, as a share of the largest weight, is on it. */
const BOUND_TOLERANCE = 1e-11;
/** Every entry lowers the objective, and a few a sample suffice; the cap only guards against rounding loops. */
const ENTRIES_PER_SAMPLE = 1000;
/** These two change only the time that the solution takes. */
const [MANY_SAMPLES, THINNING] = [1000, 2];

/**
 * The linear SVM, min ½|b|² + cost · Σ max(0, 1 - y·f(x)), with an unpenalised intercept, over all of the array's
 * genes in the array's units. Its dual is solved exactly by active sets (Scheinberg 2006), whose work, unlike
 * that of SMO, does not grow with the cost.
 */
export function softMargin(array: TwoClassArray, cost: number, guess?: Hyperplane): Hyperplane {
  const centred = centre(array);
  const dual = new Dual(centred, array.y, cost);
  if (guess) dual.startFrom(scores(array, range(array.genes), guess));
  dual.solve();
  const genes = Array.from({ length: array.genes }, (_, gene) => gene);
  const coefficients = genes.map((gene) => dot(geneValues(centred, gene), dual.weights));
  return { coefficients, intercept: dual.intercept(scores(array, genes, { coefficients, intercept: 0 })) };
}

/**
 * The same SVM for a matrix that may be very tall. From nothing, each sample inside the margin takes a pass over all
 * samples to enter. The SVM of a part of them tells which most of those are.
 */
export function tallSoftMargin(array: TwoClassArray, cost: number): Hyperplane {
  if (array.samples < Math.max(MANY_SAMPLES, THINNING * array.genes)) return softMargin(array, cost);
  const part = [1, -1].flatMap((label) => samplesOfClass(array.y, label).filter((_, place) => place % THINNING === 0));
  const y = Int8Array.from(part, (sample) => array.y[sample]);
  return softMargin(array, cost, tallSoftMargin({ ...selectSamples(array, part), y }, THINNING * cost));
}

/** Centring leaves the coefficients as they are, and keeps a large offset from swamping the inner products. */
function centre(matrix: Matrix): Matrix {
  const centred = { samples: matrix.samples, genes: matrix.genes, values: matrix.values.slice() };
  for (let gene = 0; gene < matrix.genes; gene++) {
    const column = geneValues(centred, gene);
    const mean = sum(column) / column.length;
    for (let sample = 0; sample < column.length; sample++) column[sample] -= mean;
  }
  return centred;
}

/**
 * Invariants: the weights y·α sum to 0; the `margin` samples are affinely independent and have residual 0; every
 * other weight is on a bound. `factor` is of the margin samples' inner products plus `lift`, which is as if each
 * sample had one more, constant, gene, and makes affinely independent samples linearly independent.
 */
class Dual {
  readonly weights: Float64Array;
  /** y - f(x). */
  private readonly residuals: Float64Array;
  private readonly lower: Float64Array;
  private readonly upper: Float64Array;
  private readonly margin: number[] = [];
  private readonly factor = new GrowingCholesky();
  private readonly products: GramColumns;
  private readonly lift: number;
  private readonly y: Int8Array;

  constructor(centred: Matrix, y: Int8Array, cost: number) {
    this.y = y;
    this.weights = new Float64Array(y.length);
    this.residuals = Float64Array.from(y);
    this.lower = this.residuals.map((label) => Math.min(0, label * cost));
    this.upper = this.residuals.map((label) => Math.max(0, label * cost));
    this.products = gramColumns(centred);
    this.lift = dot(centred.values, centred.values) / y.length || 1;
  }

  /** Puts the samples that are furthest inside a guessed margin on their bound, as many of each class. */
  startFrom(guessed: Float64Array): void {
    const { y, weights, residuals } = this;
    const inside = [1, -1].map((label) =>
      sort(
        samplesOfClass(y, label).filter((sample) => label * guessed[sample] < 1),
        (sample) => label * guessed[sample],
      ),
    );
    const bounded = inside.flatMap((samples) => samples.slice(0, Math.min(inside[0].length, inside[1].length)));
    if (bounded.length === 0) return;
    for (const sample of bounded) weights[sample] = this.bound(sample, y[sample]);
    const fitted = this.products(
      bounded,
      bounded.map((sample) => weights[sample]),
    );
    for (let sample = 0; sample < residuals.length; sample++) residuals[sample] -= fitted[sample];
  }

  solve(): void {
    for (let entries = 0; entries < ENTRIES_PER_SAMPLE * this.y.length; entries++) {
      const entering = this.worstViolator();
      if (entering < 0) return;
      const products = this.products([entering], [1]).slice();
      while (!this.move(entering, products));
    }
    throw new Error("The soft-margin SVM did not converge.");
  }

  /** With no weight strictly between its bounds a whole interval is optimal; like LIBSVM, take its middle. */
  intercept(sampleScores: Float64Array): number {
    const slack = BOUND_TOLERANCE * this.weights.reduce((largest, weight) => Math.max(largest, Math.abs(weight)), 0);
    let least = -Infinity;
    let greatest = Infinity;
    for (const [sample, weight] of this.weights.entries()) {
      const onMargin = this.y[sample] - sampleScores[sample];
      if (weight < this.upper[sample] - slack) least = Math.max(least, onMargin);
      if (weight > this.lower[sample] + slack) greatest = Math.min(greatest, onMargin);
    }
    const ends = [least, greatest].filter(Number.isFinite);
    return sum(ends) / ends.length;
  }

  private worstViolator(): number {
    const { residuals, weights, lower, upper } = this;
    let worst = -1;
    let violation = MARGIN_TOLERANCE;
    for (let sample = 0; sample < residuals.length; sample++) {
      const residual = residuals[sample];
      if (Math.abs(residual) > violation && weights[sample] !== (residual > 0 ? upper : lower)[sample]) {
        worst = sample;
        violation = Math.abs(residual);
      }
    }
    return worst;
  }

  /** Moves the entering weight until it is settled (true) or a margin sample reaches a bound and leaves (false). */
  private move(entering: number, products: Float64Array): boolean {
    const { margin, factor, residuals, weights, lift } = this;
    const length = products[entering] + lift;
    if (margin.length === 0) {
      const shift = residuals[entering];
      for (let sample = 0; sample < residuals.length; sample++) residuals[sample] -= shift;
      margin.push(entering);
      factor.append([], length);
      return true;
    }
    const sign = residuals[entering] >= 0 ? 1 : -1;
    const along = factor.forward(margin.map((sample) => products[sample] + lift));
    const ones = factor.forward(margin.map(() => 1));
    const pivot = length - dot(along, along);
    const imbalance = 1 - dot(ones, along);
    const interceptRate = (sign * imbalance) / dot(ones, ones);
    const rates = factor.backward(along.map((entry, row) => -sign * entry - interceptRate * ones[row]));

    const independent = pivot > DEPENDENCE_TOLERANCE * length;
    const toMargin = independent
      ? Math.abs(residuals[entering]) / (pivot + sign * imbalance * interceptRate)
      : Infinity;
    const toBound = this.room(entering, sign);
    let step = Math.min(toMargin, toBound);
    let leaving = -1;
    for (let row = 0; row < margin.length; row++) {
      const room = this.room(margin[row], rates[row]);
      if (room < step) [step, leaving] = [room, row];
    }

    weights[entering] += step * sign;
    for (let row = 0; row < margin.length; row++) weights[margin[row]] += step * rates[row];
    const ofMargin = this.products(margin, rates);
    for (let sample = 0; sample < residuals.length; sample++) {
      residuals[sample] -= step * (sign * products[sample] + interceptRate + ofMargin[sample]);
    }
    for (const sample of margin) residuals[sample] = 0;

    if (leaving >= 0) {
      const [sample] = margin.splice(leaving, 1);
      weights[sample] = this.bound(sample, rates[leaving]);
      factor.remove(leaving);
      return false;
    }
    if (toBound <= toMargin) {
      weights[entering] = this.bound(entering, sign);
    } else {
      residuals[entering] = 0;
      margin.push(entering);
      factor.append(along, pivot);
    }
    return true;
  }

  private bound(sample: number, rate: number): number {
    return rate > 0 ? this.upper[sample] : this.lower[sample];
  }

  /** The step at which a weight that changes at this rate reaches its bound. */
  private room(sample: number, rate: number): number {
    return rate === 0 ? Infinity : Math.max(0, (this.bound(sample, rate) - this.weights[sample]) / rate);
  }
}

/** The inner products of a weighted sum of samples with every sample. The next call overwrites them. */
type GramColumns = (samples: readonly number[], weights: readonly number[]) => Float64Array;

/** Only a wide matrix has all of its samples' products kept: a tall one's would outgrow it. */
function gramColumns(matrix: Matrix): GramColumns {
  if (matrix.genes >= matrix.samples) {
    const gram = { samples: matrix.samples, genes: matrix.samples, values: sampleProducts(matrix).values };
    return (samples, weights) => combination(gram, samples, weights);
  }
  const genes = range(matrix.genes);
  return (samples, weights) => combination(matrix, genes, weightedSums(matrix, genes, samples, weights));
}
