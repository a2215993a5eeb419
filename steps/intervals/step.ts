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
/** The refits have the length |b| of the coefficients that they stand beside. Without this, they have a length of 1. */
export const isScaled = z.boolean().optional();
/** One row a Type1 set, in the input's units. */
const intervalsSchema = z.object({ coefficients: z.array(intervalSchema), intercept: intervalSchema, isScaled });
export type IntervalsRow = z.infer<typeof intervalsSchema>;
export const INTERVALS = byKind("-intervals", rowsOf(intervalsSchema));

const intervalsTask = defineTask({
  name: "intervals",
  version: 2,
  reads: [splitTask],
  params: batchParams,
  result: INTERVALS.sm.codec,
  compute: (params, context) =>
    summariseBatch(params, context, (method1, draws, set) => ({
      ...coefficientIntervals(method1.fits(draws), Math.hypot(...set.coefficients)),
      isScaled: true,
    })),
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
        const { genes, coefficients: own, intercept: constant } = sets[index];
        rows.push({ kind, set: index + 1, gene: genes.at(column), value: own.at(column) ?? constant, ...interval });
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
    coefficient: ({ value }) => value,
  });
}
