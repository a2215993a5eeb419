import { groups, range } from "d3-array";
import { fingerprinted, type SharedSample, sharedSamples } from "../cohort/shared-samples.ts";
import type { StudyValues } from "./study-array.ts";

/** `first` and `second` are samples of these two arrays. */
export interface SharedBetween extends SharedSample {
  firstArray: number;
  secondArray: number;
}

export interface IndependentStudies {
  /** Each study's arrays. */
  studies: number[][];
  shared: SharedBetween[];
  /** Each array's samples that count in another study. */
  dropped: Set<number>[];
}

const SMALLEST_CLASS = 3;

/**
 * Sees to it that no sample stands on both sides of a test. A shared sample leaves the larger array, with its
 * patient's other samples. Where that would take half of the array, or a class, the two are one study.
 */
export function independentStudies(arrays: readonly (StudyValues & { study: string })[]): IndependentStudies {
  const tables = arrays.map(fingerprinted);
  const shared: SharedBetween[] = [];
  for (const secondArray of range(arrays.length)) {
    for (const firstArray of range(secondArray)) {
      if (arrays[firstArray].study === arrays[secondArray].study) continue;
      const found = sharedSamples(tables[firstArray], tables[secondArray]);
      shared.push(...found.map((pair) => ({ ...pair, firstArray, secondArray })));
    }
  }

  let studyOf = arrays.map(({ study }) => study);
  const losses = shared.map(({ firstArray, secondArray, first, second }) =>
    arrays[firstArray].samples > arrays[secondArray].samples
      ? { array: firstArray, sample: first, keeper: secondArray }
      : { array: secondArray, sample: second, keeper: firstArray },
  );
  for (;;) {
    const open = losses.filter(({ array, keeper }) => studyOf[array] !== studyOf[keeper]);
    const dropped = arrays.map(({ design, samples }, array) => {
      const own = new Set(open.filter((loss) => loss.array === array).map(({ sample }) => sample));
      const patients = new Set([...own].map((sample) => design.units?.[sample]).filter(Boolean));
      return new Set(range(samples).filter((sample) => own.has(sample) || patients.has(design.units?.[sample])));
    });
    const tooMany = open.find(({ array }) => !canSpare(arrays[array], dropped[array]));
    if (!tooMany) {
      const studies = groups(range(arrays.length), (array) => studyOf[array]).map(([, own]) => own);
      return { studies, shared, dropped };
    }
    const [lost, kept] = [studyOf[tooMany.array], studyOf[tooMany.keeper]];
    studyOf = studyOf.map((study) => (study === lost ? kept : study));
  }
}

/** A number has no classes, so all of its samples are in the first. */
export function canSpare({ y }: StudyValues, dropped: ReadonlySet<number>): boolean {
  const left = y.filter((_, sample) => !dropped.has(sample));
  const keepsEnough = (label: number): boolean => left.filter((own) => own === label).length >= SMALLEST_CLASS;
  return left.length > dropped.size && [...new Set(y)].every(keepsEnough);
}
