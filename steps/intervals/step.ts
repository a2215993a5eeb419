import * as z from "zod";
import { coefficientIntervals } from "../../discriminant/method1/summary.ts";
import { rowsOf } from "../../store/codec.ts";
import { csvIfAny, type Files } from "../../store/csv.ts";
import { defineTask } from "../../tasks/task.ts";
import { batchesOf, batchParams, batchUnits, cvOptions, summariseBatch } from "../cv/tasks.ts";
import { type ArrayResults, geneColumns } from "../results.ts";
import { byKind, kindSchema, SETS } from "../split/tables.ts";
import { splitKinds, splitTask } from "../split/task.ts";
import { splitSeconds } from "../split-cost.ts";
import { defineStep } from "../step.ts";

export const intervalSchema = z.object({ mean: z.number(), lower: z.number(), upper: z.number() });
/** One row a Type1 set, for its planes at |b| = 1 in the input's units. */
const intervalsSchema = z.object({ coefficients: z.array(intervalSchema), intercept: intervalSchema });
export type IntervalsRow = z.infer<typeof intervalsSchema>;
export const INTERVALS = byKind("-intervals", rowsOf(intervalsSchema));

const intervalsTask = defineTask({
  name: "intervals",
  version: 1,
  reads: [splitTask],
  params: batchParams,
  result: INTERVALS.sm.codec,
  compute: (params, context) =>
    summariseBatch(params, context, (method1, draws) => coefficientIntervals(method1.fits(draws))),
});

export const intervalsStep = defineStep({
  name: "intervals",
  scope: "array",
  outcomes: ["two-classes"],
  chosen: "on request",
  follows: ["sm", "bgs"],
  needs: () => ["cv"],
  options: cvOptions,
  seconds: (size, { folds }) => 0.01 * folds * splitSeconds(size),
  units: (job, find) => batchUnits(intervalsTask, job, find),
  async gather(job, { keep, rows }) {
    for (const kind of splitKinds(job)) {
      for (const batch of batchesOf(job, kind, await rows(SETS[kind])))
        await keep(INTERVALS[kind], intervalsTask, batch);
    }
  },
  files: intervalsFile,
});

async function intervalsFile(results: ArrayResults): Promise<Files> {
  const rows = [];
  for (const kind of kindSchema.options) {
    const sets = await results.rows(SETS[kind]);
    const bySet = await results.rows(INTERVALS[kind]);
    for (const [index, { coefficients, intercept }] of bySet.entries()) {
      for (const [column, interval] of [...coefficients, intercept].entries()) {
        rows.push({ kind, set: index + 1, gene: sets[index].genes.at(column), ...interval });
      }
    }
  }
  return csvIfAny("intervals.csv", rows, {
    kind: ({ kind }) => kind,
    set: ({ set }) => set,
    term: ({ gene }) => (gene === undefined ? "intercept" : "gene"),
    ...geneColumns(results),
    mean: ({ mean }) => mean,
    lower: ({ lower }) => lower,
    upper: ({ upper }) => upper,
  });
}
