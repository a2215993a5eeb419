import type * as z from "zod";
import { drawTrainingSamples } from "../../discriminant/method1/draws.ts";
import { type Draw, Method1 } from "../../discriminant/method1/method1.ts";
import { summariseMethod1 } from "../../discriminant/method1/summary.ts";
import { isType1 } from "../../discriminant/splits/gene-sets.ts";
import { arrayRefSchema } from "../../store/tables/array.ts";
import type { Context } from "../../tasks/context.ts";
import { loadArray } from "../../tasks/load-array.ts";
import { defineTask, type Task } from "../../tasks/task.ts";
import { type Kind, type SetRow, splitOptions } from "../split/tables.ts";
import { splitKinds, splitParams, splitTask, type1Sets } from "../split/task.ts";
import type { ArrayJob, Find, OptionsOf } from "../step.ts";
import { inRanges, rangeShape, type Unit, unit } from "../units.ts";
import { DRAWS, drawOptions, METHOD1 } from "./tables.ts";

/** A fit costs about the square of the samples. This many such units take a second or so. */
const WORK_PER_BATCH = 2e8;

export const cvOptions = { ...splitOptions, ...drawOptions };
export const batchParams = splitParams.safeExtend({ ...drawOptions, ...rangeShape });
type BatchParams = z.infer<typeof batchParams>;
type CvJob = ArrayJob<OptionsOf<typeof cvOptions>>;

export const drawsTask = defineTask({
  name: "draws",
  version: 1,
  params: arrayRefSchema.pick({ array: true }).extend(drawOptions),
  result: DRAWS.codec,
  async compute({ array, folds, seed }, context) {
    const { y } = await loadArray(context, array);
    return drawTrainingSamples(y, folds, seed).map((counts) => ({ counts }));
  },
});

export const method1Task = defineTask({
  name: "method1",
  version: 1,
  reads: [splitTask],
  params: batchParams,
  result: METHOD1.sm.codec,
  compute: (params, context) =>
    summariseBatch(params, context, (method1, draws) => summariseMethod1(method1.errors(draws), draws[0].length)),
});

export async function summariseBatch<Row>(
  params: BatchParams,
  context: Context,
  summarise: (method1: Method1, draws: Draw[], set: SetRow) => Row,
): Promise<Row[]> {
  const array = await loadArray(context, params.array);
  const draws = drawTrainingSamples(array.y, params.folds, params.seed);
  const sets = await type1Sets(context, params);
  return sets.slice(params.first, params.end).map((set, index, batch) => {
    context.progress(index / batch.length);
    return summarise(new Method1(array, set.genes, set), draws, set);
  });
}

/** One split's Type1 sets, in batches. */
export function batchesOf(job: CvJob, kind: Kind, sets: SetRow[]): BatchParams[] {
  return inRanges({ ...job, kind }, sets.filter(isType1).length, WORK_PER_BATCH / (job.folds * job.sampleCount ** 2));
}

/** The batches of each split that has ended. */
export async function batchUnits<Result>(task: Task<BatchParams, Result>, job: CvJob, find: Find): Promise<Unit[]> {
  const kinds = splitKinds(job);
  const units: Unit[] = [];
  for (const kind of kinds) {
    const batches = batchesOf(job, kind, (await find(splitTask, { ...job, kind })) ?? []);
    units.push(...batches.map((batch) => unit(task, batch, 1 / kinds.length / batches.length)));
  }
  return units;
}
