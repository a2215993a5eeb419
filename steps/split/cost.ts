import type { Size } from "../step.ts";
import { inRanges } from "../units.ts";

/** Fitted to the splits of the benchmark's arrays. */
const SECONDS_PER_UNIT = 2e-8;
/** Few samples give small sets, and so many of them: a gene costs this many units more than the samples squared. */
const UNITS_FOR_SETS = 3000;

/** Roughly, the seconds that one core needs for both splits. Other steps state their cost as a part of it. */
export function splitSeconds({ sampleCount, geneCount }: Size): number {
  return SECONDS_PER_UNIT * geneCount * (sampleCount ** 2 + UNITS_FOR_SETS);
}

/** The shuffles, or the folds, cost about genes × samples². This many such units take a few seconds. */
const WORK_PER_PART = 1.5e8;
const MOST_PARTS = 10;

/** `count` shuffles or folds of an array, in batches. */
export function inParts<Params extends Size>(job: Params, count: number): ReturnType<typeof inRanges<Params>> {
  const parts = Math.min(MOST_PARTS, Math.ceil((job.geneCount * job.sampleCount ** 2) / WORK_PER_PART));
  return inRanges(job, count, count / parts);
}
