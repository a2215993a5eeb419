import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import { clamp, dot } from "../../numerics/vectors.ts";
import type { LevelledArray } from "../preparation/level-samples.ts";
import type { Exchanges, Stratum } from "../statistics/exchanges.ts";

/** In standard deviations: a wild value must not hide its gene. */
const CLIP = 3;
/** Among many genes, the units' spreads have settled by then. */
const CENTRING_STEPS = 2;
/** Relative to the gene's length before: what is left of a gene that only tells strata apart is rounding error. */
const VANISHED = 1e-10;

/**
 * Units by the genes of one band. Each gene is centred in every stratum and has length 1, or is all zeros, so that its
 * product with a labelling is proportional to their correlation within strata.
 *
 * All units get the same spread. Otherwise a small class that is merely noisier, as shallow libraries are, would differ
 * from the other in thousands of genes a little more than its shuffles do.
 */
export function unitValues(array: LevelledArray, band: readonly number[], { units, strata }: Exchanges): Matrix {
  const matrix = { samples: units.length, genes: band.length, values: new Float64Array(units.length * band.length) };
  const columns = band.map((_, place) => geneValues(matrix, place));
  const terms = units.flatMap(({ plus, minus }, unit) => [
    ...plus.map((sample) => ({ unit, sample, weight: 1 / plus.length })),
    ...minus.map((sample) => ({ unit, sample, weight: -1 / minus.length })),
  ]);
  for (const [place, column] of columns.entries()) {
    const given = geneValues(array, band[place]);
    for (const { unit, sample, weight } of terms) column[unit] += weight * given[sample];
    normalise(column, strata);
  }
  const factors = array.trustInSpreads > 0 ? evenSpreads(columns, strata, array.trustInSpreads) : undefined;
  const limit = CLIP / Math.sqrt(units.length);
  for (const column of columns) {
    if (factors) for (let unit = 0; unit < column.length; unit++) column[unit] *= factors[unit];
    normalise(column, strata);
    for (let unit = 0; unit < column.length; unit++) column[unit] = clamp(column[unit], -limit, limit);
    normalise(column, strata);
  }
  return matrix;
}

/**
 * Moves the genes to each stratum's precision-weighted mean, and returns what gives each unit length 1 there. The plain
 * mean would not do: the quiet units would all share the noisy ones' pull on it, and so seem alike.
 */
function evenSpreads(columns: readonly Float64Array[], strata: readonly Stratum[], trust: number): Float64Array {
  for (let step = 0; ; step++) {
    const squares = new Float64Array(strata[strata.length - 1].end);
    for (const column of columns) {
      for (let unit = 0; unit < column.length; unit++) squares[unit] += column[unit] * column[unit];
    }
    const precisions = squares.map((square) => (square > VANISHED ? 1 / square ** trust : 0));
    if (step === CENTRING_STEPS) return precisions.map(Math.sqrt);
    for (const column of columns) centreInStrata(column, strata, precisions);
  }
}

function normalise(column: Float64Array, strata: readonly Stratum[]): void {
  const before = Math.sqrt(dot(column, column));
  centreInStrata(column, strata);
  const length = Math.sqrt(dot(column, column));
  const factor = length > VANISHED * before ? 1 / length : 0;
  for (let unit = 0; unit < column.length; unit++) column[unit] *= factor;
}

/** Units that flip are differences, whose centre is 0. */
export function centreInStrata(column: Float64Array, strata: readonly Stratum[], weights?: Float64Array): void {
  for (const { start, end, flips } of strata) {
    if (flips) continue;
    let total = 0;
    let weight = 0;
    for (let unit = start; unit < end; unit++) {
      const own = weights ? weights[unit] : 1;
      total += own * column[unit];
      weight += own;
    }
    const mean = weight > 0 ? total / weight : 0;
    for (let unit = start; unit < end; unit++) column[unit] -= mean;
  }
}
