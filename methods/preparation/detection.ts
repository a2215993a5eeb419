import { quantile } from "d3-array";
import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import { directionOf } from "./assay.ts";
import type { PreparedTable } from "./preparer.ts";
import { sortedValues } from "./sample-profiles.ts";

/** From here on, the mean logarithm of a count hardly depends on the depth that it is divided by. */
const FEW_READS = 5;
/** A limit for all samples is this quantile of their own, so that one failed sample does not set it. */
export const LIMIT_QUANTILE = 0.9;

/**
 * In scaled read counts, the prepared value of a few reads in a shallow sample. Below it, values tell a sample's depth.
 * A sample's distinct values among many `genes` stand for 0, 1, 2, ... reads.
 */
export function fewReadsLevel(prepared: PreparedTable, genes: readonly number[], training: readonly number[]): number {
  const { assay, transform } = prepared.preparation;
  if (!assay?.isScaledCounts && !(assay?.kind === "counts" && transform !== "counts")) return -Infinity;
  const levels = training.map((sample) => {
    const sorted = sortedValues(prepared, genes, sample);
    // Without two equal values at its foot, the sample is deep enough to have reads of every gene.
    return sorted[0] === sorted[1] ? [...new Set(sorted)].at(FEW_READS) : sorted[0];
  });
  return quantile(levels, LIMIT_QUANTILE) ?? -Infinity;
}

/**
 * A copy in which values that say only "this or less" are equal. Levelling would otherwise turn those at the table's
 * floor into a difference, so a gene's values count as equal up to the highest of them, and up to `least`.
 */
export function tiedAtFloor(given: Matrix, prepared: PreparedTable, least = -Infinity): Matrix {
  const { references, assay } = prepared.preparation;
  if (!references && least === -Infinity) return prepared;
  const direction = directionOf(assay);
  let floor = Infinity;
  for (let cell = 0; cell < given.values.length; cell++)
    if (direction * given.values[cell] < floor) floor = direction * given.values[cell];
  const tied = { ...prepared, values: prepared.values.slice() };
  for (const gene of prepared.analysed) {
    const [own, values] = [geneValues(given, gene), geneValues(tied, gene)];
    let limit = least;
    for (let sample = 0; sample < own.length; sample++)
      if (direction * own[sample] === floor) limit = Math.max(limit, values[sample]);
    for (let sample = 0; sample < own.length; sample++) if (values[sample] < limit) values[sample] = limit;
  }
  return tied;
}
