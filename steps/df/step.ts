import * as z from "zod";
import { dfSets } from "../../discriminant/splits/df-sets.ts";
import { rowsOf } from "../../store/codec.ts";
import { csvIfAny } from "../../store/csv.ts";
import { arrayRefSchema } from "../../store/tables/array.ts";
import { loadArray } from "../../tasks/load-array.ts";
import { defineTask } from "../../tasks/task.ts";
import { defineStep, type Size } from "../step.ts";
import { inRanges, rangeShape, unit } from "../units.ts";

/** One row a block of the varying genes from `first` to `last`. */
const dfSchema = z.object({ first: z.int(), last: z.int(), size: z.int(), separable: z.boolean().optional() });
const DF_SETS = { name: "df", codec: rowsOf(dfSchema) };

const dfTask = defineTask({
  name: "df",
  version: 2,
  params: arrayRefSchema.pick({ array: true }).extend(rangeShape),
  result: DF_SETS.codec,
  compute: async ({ array, first, end }, context) =>
    dfSets(await loadArray(context, array), first, end).map(({ genes, separable }) => ({
      first: genes[0],
      last: genes[genes.length - 1],
      size: genes.length,
      separable,
    })),
});

/** For each sample times each pair of a block's genes. */
const SECONDS_PER_PRODUCT = 7e-10;
const SECONDS_PER_BATCH = 5;

const blockCount = ({ sampleCount, geneCount }: Size): number => Math.ceil(geneCount / (sampleCount - 1));
const blockSeconds = ({ sampleCount, geneCount }: Size): number =>
  SECONDS_PER_PRODUCT * sampleCount * Math.min(sampleCount, geneCount) ** 2;

function batchesOf<Job extends Size>(job: Job): ReturnType<typeof inRanges<Job>> {
  return inRanges(job, blockCount(job), Math.min(SECONDS_PER_BATCH / blockSeconds(job), blockCount(job)));
}

export const dfStep = defineStep({
  name: "df",
  scope: "array",
  outcomes: ["two-classes"],
  chosen: "by default",
  figures: { dfSets: z.int(), dfSetsLsd: z.int() },
  seconds: (size) => blockCount(size) * blockSeconds(size),
  units: (job) => batchesOf(job).map((batch) => unit(dfTask, batch)),
  async gather(job, { keep, rows }) {
    for (const batch of batchesOf(job)) await keep(DF_SETS, dfTask, batch);
    const blocks = await rows(DF_SETS);
    return { dfSets: blocks.length, dfSetsLsd: blocks.filter(({ separable }) => separable).length };
  },
  files: async ({ rows }) =>
    csvIfAny("df-sets.csv", [...(await rows(DF_SETS)).entries()], {
      set: ([set]) => set + 1,
      first_position: ([, { first }]) => first + 1,
      last_position: ([, { last }]) => last + 1,
      size: ([, { size }]) => size,
      lsd: ([, { separable }]) => separable,
    }),
  page: async ({ rows }) => ({ df: await rows(DF_SETS) }),
  columns: { df_sets: ({ figures }) => figures?.dfSets, df_sets_lsd: ({ figures }) => figures?.dfSetsLsd },
});
