import { groups, mean, range } from "d3-array";
import { blocksOf, type Design, unitsOf } from "../design.ts";

/** Each sample's time of follow-up, and whether that ended in the event or was censored. */
export interface FollowUp {
  times: readonly number[];
  events: readonly boolean[];
}

/** One patient's follow-up, which all of their `samples` share. */
export interface Case {
  samples: number[];
  time: number;
  isEvent: boolean;
}

/** Each block's cases, the longest followed first: a case's risk set is then those before it and its ties. */
export function casesByBlock(
  { times, events }: FollowUp,
  design: Design,
  samples: readonly number[] = range(times.length),
): Case[][] {
  const byFollowUp = (unit: number[]): number[][] =>
    unit.length === 1 ? [unit] : groups(unit, (one) => `${times[one]} ${events[one]}`).map(([, own]) => own);
  return blocksOf(design, samples).map((block) =>
    unitsOf(design, block)
      .flatMap(byFollowUp)
      .map((own) => ({ samples: own, time: times[own[0]], isEvent: events[own[0]] }))
      .sort((first, second) => second.time - first.time),
  );
}

export function meanOfCase({ samples }: Case, values: ArrayLike<number>): number {
  return samples.length === 1 ? values[samples[0]] : (mean(samples, (sample) => values[sample]) ?? Number.NaN);
}
