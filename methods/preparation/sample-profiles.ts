import { bisectLeft, bisectRight, range } from "d3-array";
import type { Matrix } from "../../numerics/matrix.ts";
import { sortRising } from "../../numerics/order-statistics.ts";
import { LAST_DIGITS } from "../../numerics/standardise.ts";
import { sum } from "../../numerics/vectors.ts";

/** What a sample's own values say about it, so that a fold can choose from its training samples alone. */
export interface SampleProfile {
  brightness: number;
  /** The same from the high values alone. */
  highBrightness: number;
  /** Whether many values are the least one. Their logarithms can't follow the brightness down. */
  hasFloor: boolean;
  /** The usual size of a negative value, as a share of the brightness: where there are any, they show the noise. */
  background: number;
  /** Whether the sample has no negative value, and zeros: the mark of sequencing, with its unexpressed genes. */
  hasZeroFloor: boolean;
  /** The value that a tenth of its positive ones lie below, as a share of the brightness. */
  faint: number;
}

/** Enough to put a sample's brightness within a twentieth of a gene's spread. */
export const REFERENCE_GENES = 1000;
/** Fewer columns can't tell a sample's brightness, and may be measurements of their own, as in iris. */
export const FEW_GENES = 50;
/** Cut from each end, so that a few huge genes can't move the brightness. */
const TRIM = 0.05;
export const TRIM_ABOVE_FLOOR = 0.75;

export function profileSamples(table: Matrix, genes: readonly number[]): SampleProfile[] {
  return range(table.samples).map((sample) => {
    const sorted = sortedValues(table, genes, sample);
    const brightness = trimmedMean(sorted);
    const firstPositive = bisectRight(sorted, 0);
    return {
      brightness,
      highBrightness: trimmedMean(sorted, TRIM_ABOVE_FLOOR),
      hasFloor: sorted[Math.ceil(sorted.length * TRIM)] === sorted[0],
      background: -Math.min(sorted[bisectLeft(sorted, 0) >> 1], 0) / brightness || 0,
      hasZeroFloor: sorted[0] === 0,
      faint: sorted[Math.floor(firstPositive + 0.1 * (sorted.length - firstPositive))] / brightness,
    };
  });
}

export function trimmedMean(sorted: Float64Array, lowerTrim = TRIM): number {
  const kept = sorted.subarray(Math.floor(sorted.length * lowerTrim), sorted.length - Math.floor(sorted.length * TRIM));
  return sum(kept) / kept.length;
}

/** One sample's values of these genes, without its gaps. */
export function sortedValues({ samples, values }: Matrix, genes: readonly number[], sample: number): Float64Array {
  const own = new Float64Array(genes.length);
  let present = 0;
  for (let place = 0; place < genes.length; place++) {
    const value = values[genes[place] * samples + sample];
    if (!Number.isNaN(value)) own[present++] = value;
  }
  return sortRising(own.subarray(0, present));
}

/** The genes whose values, gaps aside, differ by more than rounding. */
export function varyingGenes({ samples, genes, values }: Matrix, among: readonly number[] = range(genes)): number[] {
  return among.filter((gene) => {
    let first = Number.NaN;
    for (let cell = gene * samples; cell < (gene + 1) * samples; cell++) {
      if (Number.isNaN(first)) first = values[cell];
      if (Math.abs(values[cell] - first) > LAST_DIGITS * Math.abs(values[cell])) return true;
    }
    return false;
  });
}
