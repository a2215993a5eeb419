import type { Size } from "../step.ts";
import { inRanges } from "../units.ts";

/**
 * The seconds that a gene adds to both splits, fitted from 20 to 1,000 samples: a part for its set, whatever the size,
 * and parts for the cells of a tableau, and for those times its columns.
 */
const SECONDS_PER_GENE = { fixed: 1.4e-4, perCell: 1e-8, perCellAndColumn: 6e-12 };
/** To scale a value and round it for pricing. */
const SECONDS_PER_VALUE = 3e-8;
/** For one of a split's first sets, for each cell of its tableau. */
const FIRST_SET_SECONDS_PER_CELL = 5e-7;

/** The most genes that a basis can hold. */
const columnsOf = ({ sampleCount, geneCount }: Size): number => Math.min(sampleCount, geneCount);

/** Roughly, the seconds that one core needs for both splits. Other steps state their cost as a part of it. */
export function splitSeconds(size: Size): number {
  const { fixed, perCell, perCellAndColumn } = SECONDS_PER_GENE;
  const columns = columnsOf(size);
  return size.geneCount * (fixed + size.sampleCount * columns * (perCell + columns * perCellAndColumn));
}

/** The same for scaling an array and finding its first few sets. */
export function firstSetsSeconds(size: Size, sets: number): number {
  return size.sampleCount * (SECONDS_PER_VALUE * size.geneCount + sets * FIRST_SET_SECONDS_PER_CELL * columnsOf(size));
}

/** The shuffles, or the folds, cost about genes × samples². This many such units take a few seconds. */
const WORK_PER_PART = 1.5e8;
const MOST_PARTS = 10;

/** `count` shuffles or folds of an array, in batches. */
export function inParts<Params extends Size>(job: Params, count: number): ReturnType<typeof inRanges<Params>> {
  const parts = Math.min(MOST_PARTS, Math.ceil((job.geneCount * job.sampleCount ** 2) / WORK_PER_PART));
  return inRanges(job, count, count / parts);
}
