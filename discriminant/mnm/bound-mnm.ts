import { geneValues, type Hyperplane, type Matrix, selectGenes } from "../../numerics/matrix.ts";
import { inInputUnits, type StandardisedArray, valueSteps } from "../../numerics/standardise.ts";
import { HULL_TOLERANCE } from "../kernel/evidence.ts";
import { bestThreshold } from "./best-threshold.ts";
import { distinctPoints } from "./distinct-points.ts";
import { raiseLowerBound } from "./raise-lower-bound.ts";
import type { SearchState } from "./search.ts";
import { spanningGenes } from "./spanning-genes.ts";

/** MNM is proven when the bounds are equal. */
export interface MnmBounds {
  lower: number;
  /** The errors of `plane`, counted on the input's values. */
  upper: number;
  /** Over the genes asked about, in the input's units. */
  plane: Hyperplane;
}

export interface MnmOptions {
  /** Counted work; see `screeningBudget` for the default. At 0 there is one LSD check and one soft-margin fit. */
  budget?: number;
  /** A lower bound that is already proven. */
  lower?: number;
  /** How often each sample counts: once by default. */
  counts?: readonly number[];
  /** Coefficients to start from, in the input's units. */
  starts?: readonly number[][];
}

const LEAST_SCREENING_BUDGET = 1e7;
const GREATEST_SCREENING_BUDGET = 1e9;

/** Grows with the array as the work of its splits does, and stays well below that. */
export function screeningBudget({ samples, genes }: Omit<Matrix, "values">): number {
  return Math.min(Math.max((samples ** 2 * genes) / 4, LEAST_SCREENING_BUDGET), GREATEST_SCREENING_BUDGET);
}

/** The least number of errors of any hyperplane on `genes`, or bounds on it if the budget ends first. */
export function boundMnm(array: StandardisedArray, genes: readonly number[], options: MnmOptions = {}): MnmBounds {
  const { counts = new Int8Array(array.samples).fill(1), lower = 0, starts = [] } = options;
  const input = { ...array.input, y: array.y };
  let best = bestThreshold(input, [], [], counts);
  best.plane.coefficients = genes.map(() => 0);
  for (const start of starts) {
    const counted = bestThreshold(input, genes, start, counts, lower);
    if (counted.errors < best.errors) best = counted;
  }
  if (best.errors <= lower) return { lower, upper: best.errors, plane: best.plane };

  const { points, forced } = distinctPoints(array, genes, counts);
  const columns = spanningGenes(points);
  const spanning = columns.map((column) => genes[column]);
  const state: SearchState = {
    cutoff: best.errors - forced,
    work: options.budget ?? screeningBudget(array),
    offer(direction) {
      const { coefficients } = inInputUnits(array, spanning, { coefficients: direction, intercept: 0 });
      const { errors, plane } = bestThreshold(input, spanning, coefficients, counts, lower);
      if (errors >= best.errors) return;
      best = { errors, plane: { coefficients: genes.map(() => 0), intercept: plane.intercept } };
      for (const [place, column] of columns.entries()) best.plane.coefficients[column] = plane.coefficients[place];
      state.cutoff = Math.min(state.cutoff, errors - forced);
    },
  };
  const reduced = { ...points, ...selectGenes(points, columns) };
  const proven = raiseLowerBound(reduced, state, Math.max(lower - forced, 0), () => best.errors - forced);
  const trusted = spanning.some((gene) => isCrushed(array, gene)) ? lower : forced + proven;
  return { lower: Math.min(trusted, best.errors), upper: best.errors, plane: best.plane };
}

/**
 * Whether an outlier, such as 999999999999 for "missing", has pressed half of a gene's distinct values so close
 * together that the searches would take them for ties.
 */
function isCrushed({ input, scales }: StandardisedArray, gene: number): boolean {
  const gaps = valueSteps(geneValues(input, gene));
  const lost = gaps.filter((gap) => gap < HULL_TOLERANCE * scales[gene]).length;
  return lost > 0 && 2 * lost >= gaps.length;
}
