import { min } from "d3-array";
import { type Kind, SETS } from "../split/tables.ts";
import { someSplit, splitKinds } from "../split/task.ts";
import { splitsInWords } from "../split/wording.ts";
import { splitSeconds } from "../split-cost.ts";
import { defineStep } from "../step.ts";
import { cvFigures, DRAWS, METHOD1 } from "./tables.ts";
import { batchesOf, batchUnits, cvOptions, drawsTask, method1Task } from "./tasks.ts";

export const cvStep = defineStep({
  name: "cv",
  scope: "array",
  outcomes: ["two-classes"],
  chosen: "by default",
  follows: ["sm", "bgs"],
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
  columns: {
    lsd1: ({ figures }) => figures?.lsd1,
    lsd2: ({ figures }) => figures?.lsd2,
    min_m2: ({ figures }) => figures?.minM2,
  },
  notes: () => [
    {
      applies: () => true,
      text: () => "LSD1 and LSD2 are high on pure noise too: alone, they are no evidence of a signal.",
    },
  ],
  methods({ options }) {
    const { kinds, counts, isOne } = splitsInWords(options);
    return {
      checks: [
        `Each separating set's widest-margin discriminant was fitted on ${options.folds} resampled training samples and tested on all samples (Method1); ${counts} ${isOne ? "counts" : "count"} the ${kinds} with a mean test error (M2) of zero.`,
      ],
    };
  },
});
