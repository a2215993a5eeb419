import { maxIndex, median } from "d3-array";
import { combination } from "../../numerics/gene-products.ts";
import { geneValues, type Hyperplane, type Matrix, type TwoClassArray } from "../../numerics/matrix.ts";
import { LAST_DIGITS, valueSteps } from "../../numerics/standardise.ts";
import type { Multipliers } from "./multipliers.ts";

/** Hulls that come this close in every standardised gene count as meeting. */
export const HULL_TOLERANCE = 1e-8;
/**
 * One huge sample makes a standard deviation so large that all other samples come that close. So the gap must also be
 * within this share of the spread of the samples that meet, which no choice of scale changes.
 */
const SPREAD_TOLERANCE = 1e-6;
/** And within this share of a step between a gene's values, in case those samples form distant groups. */
const GRAIN_TOLERANCE = 1e-3;
/** A solver leaves traces of weight on samples that have no part in an overlap. Each of these is tried as their limit. */
const TRACES = [1e-12, 1e-9, 1e-7, 1e-5];
/** Multipliers that sum to this prove that the hulls meet, with room to spare: the gap is at most 2 over their sum. */
export const LARGEST_MULTIPLIER = 4 / HULL_TOLERANCE;
/** The rounding of a long sum in a solver, relative to the size of its terms. */
export const SUM_NOISE = 1e-14;
/** How far, relatively, a solution may be from feasible and from its dual bound. Solvers aim well inside it. */
const OPTIMALITY_TOLERANCE = 1e-6;
/** It may be this much further for each unit of Σ|b|, since solvers lose digits as the classes come close. */
const CONDITION_TOLERANCE = 1e-10;
/** A gene whose contrast exceeds its cost by less than this cannot improve a solution noticeably. */
const PRICE_TOLERANCE = 1e-8;
/** A coefficient this small, where margins are 1, is the rounding of a zero. */
const LEAST_COEFFICIENT = 1e-9;

/** A solver's answer failed its check. */
export class UnprovenError extends Error {
  override name = "UnprovenError";
}

/** The answer, or undefined if it fails its check. */
export function ifProven<Answer>(answer: () => Answer): Answer | undefined {
  try {
    return answer();
  } catch (error) {
    if (error instanceof UnprovenError) return undefined;
    throw error;
  }
}

/** The genes with a coefficient, their hyperplane on standardised values, and the dual solution. */
export interface Separator {
  separable: true;
  genes: number[];
  plane: Hyperplane;
  multipliers: Multipliers;
}

/** A point in both hulls, as a weight for each sample: each class's weights sum to 1. */
export interface Overlap {
  separable: false;
  weights: number[];
}

export function absoluteSum(terms: readonly number[]): number {
  let total = 0;
  for (let term = 0; term < terms.length; term++) total += Math.abs(terms[term]);
  return total;
}

/** If no gene's contrast exceeds this, the multipliers prove the least Σ|b| or, once they are large, an overlap. */
export function contrastLimit({ total }: Multipliers): number {
  return Math.max(1 + PRICE_TOLERANCE + 10 * SUM_NOISE * total, total / LARGEST_MULTIPLIER);
}

/** A solver's answer, without the genes whose coefficient is 0. */
export function separatorOf(genes: number[], plane: Hyperplane, multipliers: Multipliers): Separator {
  const { coefficients, intercept } = plane;
  const least = LEAST_COEFFICIENT + SUM_NOISE * absoluteSum(coefficients);
  const isUsed = (_: number, column: number): boolean => Math.abs(coefficients[column]) > least;
  if (genes.every(isUsed)) return { separable: true, genes, plane, multipliers };
  return separatorOf(genes.filter(isUsed), { coefficients: coefficients.filter(isUsed), intercept }, multipliers);
}

/** The least of y·f(x). */
export function leastMargin(array: TwoClassArray, genes: readonly number[], plane: Hyperplane): number {
  const { samples, y } = array;
  const sums = combination(array, genes, plane.coefficients);
  let least = Infinity;
  for (let sample = 0; sample < samples; sample++) {
    least = Math.min(least, y[sample] * (sums[sample] + plane.intercept));
  }
  return least;
}

/** Whether y·f(x) > 0 for every sample, in whatever order a user adds up the terms. */
export function separatesBeyondRounding(
  { samples, values }: Matrix,
  y: Int8Array,
  genes: readonly number[],
  { coefficients, intercept }: Hyperplane,
): boolean {
  const rounding = (genes.length + 2) * Number.EPSILON;
  for (let sample = 0; sample < samples; sample++) {
    let score = intercept;
    let size = Math.abs(intercept);
    for (let column = 0; column < genes.length; column++) {
      const term = coefficients[column] * values[genes[column] * samples + sample];
      score += term;
      size += Math.abs(term);
    }
    if (!(y[sample] * score > rounding * size)) return false;
  }
  return true;
}

/** Whether the multipliers, as convex weights, give both classes the same point. */
export function hullsMeet(genes: readonly number[], multipliers: Multipliers): boolean {
  const weights = multipliers.convex();
  const hasBothClasses = Math.abs(weights.total - 2) <= HULL_TOLERANCE;
  if (!hasBothClasses) return false;
  const gap = judgeGap(genes, weights);
  if (gap !== "narrow") return gap === "none";
  return TRACES.some((trace) => judgeGap(genes, weights.above(trace).convex(), Infinity) === "none");
}

/**
 * The gap between the classes' points, on the input's own values. It is "wide" if some gene's exceeds `tolerance`
 * standard deviations, and "none" if every gene's is also a rounding error beside the spread of the weighted samples.
 */
function judgeGap(
  genes: readonly number[],
  { array, samples, weights }: Multipliers,
  tolerance = HULL_TOLERANCE,
): "none" | "narrow" | "wide" {
  const input = array.input ?? array;
  const { values } = input;
  const heaviest = samples[maxIndex(weights, (weight) => Math.abs(weight))];
  let isClosed = true;
  for (const gene of genes) {
    const start = gene * array.samples;
    const origin = values[start + heaviest];
    let gap = 0;
    let spread = 0;
    for (let term = 0; term < samples.length; term++) {
      const pull = weights[term] * (values[start + samples[term]] - origin);
      gap += pull;
      spread += Math.abs(pull);
    }
    if (!(Math.abs(gap) <= tolerance * (array.scales ? array.scales[gene] || Infinity : 1))) return "wide";
    const excess = Math.abs(gap) - LAST_DIGITS * Math.abs(origin) - SUM_NOISE * samples.length * spread;
    if (excess > 0)
      isClosed &&=
        excess <= SPREAD_TOLERANCE * spread && isFinerThanSteps(geneValues(input, gene), samples, origin, excess);
  }
  return isClosed ? "none" : "narrow";
}

/** The step from `origin` to the nearest other value of `samples` is quick to find; the usual step takes a sort. */
function isFinerThanSteps(values: Float64Array, samples: readonly number[], origin: number, gap: number): boolean {
  const step = gap / GRAIN_TOLERANCE;
  const isApart = (sample: number): boolean => values[sample] === origin || Math.abs(values[sample] - origin) >= step;
  return samples.every(isApart) || (median(valueSteps(values)) ?? 0) >= step;
}

export function provenOverlap(genes: readonly number[], multipliers: Multipliers): Overlap {
  if (hullsMeet(genes, multipliers)) return { separable: false, weights: multipliers.convex().bySample() };
  throw new UnprovenError("The solver found no point that lies in both classes' hulls.");
}

/** Checks that the hyperplane is feasible, and that its cost is the bound that the multipliers give. */
export function assertNoGap(array: TwoClassArray, { genes, plane, multipliers }: Separator, cost: number): void {
  const { total, imbalance } = multipliers;
  const tolerance = OPTIMALITY_TOLERANCE + CONDITION_TOLERANCE * absoluteSum(plane.coefficients);
  const isTight = Math.abs(cost - total) + Math.abs(imbalance) <= tolerance * total;
  if (!(isTight && leastMargin(array, genes, plane) >= 1 - tolerance)) {
    throw new UnprovenError("The solver's hyperplane is not the least one that separates the classes.");
  }
}

/** Checks that no hyperplane on `genes` has a smaller Σ cost·|b|. */
export function assertLeast(
  array: TwoClassArray,
  separator: Separator,
  genes: readonly number[],
  costs: readonly number[],
): void {
  const { multipliers, plane } = separator;
  const noise = SUM_NOISE * multipliers.total;
  const contrasts = multipliers.contrasts(genes);
  for (let column = 0; column < genes.length; column++) {
    if (!(Math.abs(contrasts[column]) <= costs[column] * (1 + OPTIMALITY_TOLERANCE) + noise)) {
      throw new UnprovenError("The solver's multipliers are not feasible.");
    }
  }
  let cost = 0;
  for (let place = 0; place < separator.genes.length; place++) {
    cost += costs[genes.indexOf(separator.genes[place])] * Math.abs(plane.coefficients[place]);
  }
  assertNoGap(array, separator, cost);
}
