import * as z from "zod";
import { loadArray } from "../../activities/runtime/load-array.ts";
import { defineTask } from "../../activities/runtime/task.ts";
import { dfSets } from "../../discriminant/validation/df-sets.ts";
import { rowsOf } from "../../store/codec.ts";
import { arrayRefSchema } from "../../store/tables/array.ts";
import { csvIfAny } from "../csv.ts";
import { defineStep } from "../step.ts";

/** One row a block of the varying genes from `first` to `last`. */
const dfSchema = z.object({ first: z.int(), last: z.int(), size: z.int(), separable: z.boolean().optional() });
const DF_SETS = { name: "df", codec: rowsOf(dfSchema) };

const dfTask = defineTask({
  name: "df",
  version: 2,
  params: arrayRefSchema.pick({ array: true }),
  result: DF_SETS.codec,
  compute: async ({ array }, context) =>
    dfSets(await loadArray(context, array)).map(({ genes, separable }) => ({
      first: genes[0],
      last: genes[genes.length - 1],
      size: genes.length,
      separable,
    })),
});

export const dfStep = defineStep({
  name: "df",
  scope: "array",
  chosen: "by default",
  figures: { dfSets: z.int(), dfSetsLsd: z.int() },
  async gather(job, { keep }) {
    const blocks = await keep(DF_SETS, dfTask, job);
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
