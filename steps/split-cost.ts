import type { Size } from "./step.ts";
import { inRanges } from "./units.ts";

/** The seconds that a gene adds to both splits, fitted from 20 to 1,000 samples. */
const SECONDS_PER_GENE = { fixed: 2e-5, perSample: 1.6e-6, perCell: 7e-9 };
/** To scale a value and round it for pricing. */
const SECONDS_PER_VALUE = 3.5e-8;
/** For one of a split's first sets, for each cell of its tableau. */
const FIRST_SET_SECONDS_PER_CELL = 3e-7;

/** The most genes that a basis can hold. */
const columnsOf = ({ sampleCount, geneCount }: Size): number => Math.min(sampleCount, geneCount);

/** Roughly, the seconds that one core needs for both splits. Other steps state their cost as a part of it. */
export function splitSeconds(size: Size): number {
  const { fixed, perSample, perCell } = SECONDS_PER_GENE;
  return size.geneCount * (fixed + size.sampleCount * (perSample + perCell * columnsOf(size)));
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
