import type { Sample, SetDetails } from "../../../page/payloads.ts";
import { COHORT } from "../../../steps/cohort/tables.ts";
import { INTERVALS } from "../../../steps/intervals/step.ts";
import { KNOWN } from "../../../steps/known/step.ts";
import type { Kept } from "../../../steps/results.ts";
import { SET_ASIDE } from "../../../steps/samples/tables.ts";
import type { ReportedSet } from "../../../steps/sets/read-sets.ts";
import { kindSchema } from "../../../steps/split/tables.ts";

export interface SetExtras {
  setAside: Sample[];
  /** In the order of the array's sets. */
  bySet: Pick<SetDetails, "known" | "intervals" | "setAsideScores" | "cohort">[];
}

/** What the validations add to each set. */
export async function readSetExtras({ read, rows }: Kept, sets: ReportedSet[]): Promise<SetExtras> {
  const extras: SetExtras = { setAside: [], bySet: [] };
  const [applied] = await read(COHORT);
  for (const kind of kindSchema.options) {
    const known = await rows(KNOWN[kind]);
    const intervals = await rows(INTERVALS[kind]);
    const aside = await rows(SET_ASIDE[kind]);
    const onCohort = new Map(applied?.sets.filter((set) => set.kind === kind).map((set) => [set.set, set]));
    if (aside.length > 0) extras.setAside = aside.map(({ sample, label }) => ({ id: sample, label }));
    for (const index of sets.filter((set) => set.kind === kind).keys()) {
      const setAsideScores = aside.map(({ scores }) => scores[index]);
      extras.bySet.push({
        known: known[index],
        intervals: intervals[index],
        setAsideScores,
        cohort: onCohort.get(index + 1),
      });
    }
  }
  return extras;
}
