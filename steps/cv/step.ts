import { min } from "d3-array";
import { csvIfAny, type Files } from "../../store/csv.ts";
import type { ArrayResults } from "../results.ts";
import { readSets } from "../sets/read-sets.ts";
import { type Kind, SETS } from "../split/tables.ts";
import { someSplit, splitKinds } from "../split/task.ts";
import { splitSeconds } from "../split-cost.ts";
import { defineStep } from "../step.ts";
import { cvFigures, DRAWS, METHOD1 } from "./tables.ts";
import { batchesOf, batchUnits, cvOptions, drawsTask, method1Task } from "./tasks.ts";

export const cvStep = defineStep({
  name: "cv",
  scope: "array",
  chosen: "by default",
  needs: someSplit,
  options: cvOptions,
  figures: cvFigures,
  seconds: (size, { folds }) => 0.023 * folds * splitSeconds(size),
  units: (job, find) => batchUnits(method1Task, job, find),
  async gather(job, { keep, rows }) {
    await keep(DRAWS, drawsTask, job);
    const m2: Partial<Record<Kind, number[]>> = {};
    for (const kind of splitKinds(job)) {
      for (const batch of batchesOf(job, kind, await rows(SETS[kind]))) await keep(METHOD1[kind], method1Task, batch);
      m2[kind] = (await rows(METHOD1[kind])).map((row) => row.m2);
    }
    const [lsd1, lsd2] = [m2.sm, m2.bgs].map((errors) => errors?.filter((error) => error === 0).length);
    return { lsd1, lsd2, minM2: min(Object.values(m2).flat()) };
  },
  files: method1File,
  columns: {
    lsd1: ({ figures }) => figures?.lsd1,
    lsd2: ({ figures }) => figures?.lsd2,
    min_m2: ({ figures }) => figures?.minM2,
  },
  terminal: {
    LSD1: ({ figures }) => figures?.lsd1,
    LSD2: ({ figures }) => figures?.lsd2,
    "Least M2 %": ({ figures }) => figures?.minM2,
  },
  notes: () => [
    {
      applies: () => true,
      text: () => "LSD1 and LSD2 are high on pure noise too: alone, they are no evidence of a signal.",
    },
  ],
});

async function method1File(results: ArrayResults): Promise<Files> {
  const rows = (await readSets(results)).flatMap(({ kind, set, train, test }) =>
    train && test
      ? [
          { kind, set, on: "training", errors: train },
          { kind, set, on: "test", errors: test },
        ]
      : [],
  );
  return csvIfAny("method1.csv", rows, {
    kind: ({ kind }) => kind,
    set: ({ set }) => set,
    samples: ({ on }) => on,
    least_nm: ({ errors }) => errors.leastNm,
    greatest_nm: ({ errors }) => errors.greatestNm,
    mean_nm: ({ errors }) => errors.meanNm,
    least_er: ({ errors }) => errors.leastEr,
    greatest_er: ({ errors }) => errors.greatestEr,
    mean_er: ({ errors }) => errors.meanEr,
    lower_er: ({ errors }) => errors.lowerEr,
    upper_er: ({ errors }) => errors.upperEr,
  });
}
