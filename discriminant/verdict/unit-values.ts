import { geneValues, type Matrix } from "../matrix.ts";
import { dot } from "../vectors.ts";
import type { Exchanges, Stratum } from "./exchanges.ts";
import type { LevelledArray } from "./level-samples.ts";

/** In standard deviations: a wild value must not hide its gene. */
const CLIP = 3;
/** Each round evens the units' spreads and disturbs the genes' a little; three leave nothing that a test can see. */
const EVENING_ROUNDS = 3;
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
  const limit = CLIP / Math.sqrt(units.length);
  for (const [place, column] of columns.entries()) {
    const given = geneValues(array, band[place]);
    for (const { unit, sample, weight } of terms) column[unit] += weight * given[sample];
    normalise(column, strata);
    for (let unit = 0; unit < column.length; unit++) column[unit] = Math.max(-limit, Math.min(limit, column[unit]));
    normalise(column, strata);
  }
  for (let round = 0; array.isWholeArray && round < EVENING_ROUNDS; round++) {
    const squares = new Float64Array(units.length);
    for (const column of columns) for (let unit = 0; unit < column.length; unit++) squares[unit] += column[unit] ** 2;
    const factors = squares.map((square) => (square > VANISHED ? 1 / Math.sqrt(square) : 0));
    for (const column of columns) {
      for (let unit = 0; unit < column.length; unit++) column[unit] *= factors[unit];
      normalise(column, strata);
    }
  }
  return matrix;
}

function normalise(column: Float64Array, strata: readonly Stratum[]): void {
  const before = Math.sqrt(dot(column, column));
  centreInStrata(column, strata);
  const length = Math.sqrt(dot(column, column));
  const factor = length > VANISHED * before ? 1 / length : 0;
  for (let unit = 0; unit < column.length; unit++) column[unit] *= factor;
}

/** Units that flip are differences, whose centre is 0. */
export function centreInStrata(column: Float64Array, strata: readonly Stratum[]): void {
  for (const { start, end, flips } of strata) {
    if (flips) continue;
    let total = 0;
    for (let unit = start; unit < end; unit++) total += column[unit];
    const mean = total / (end - start);
    for (let unit = start; unit < end; unit++) column[unit] -= mean;
  }
}
