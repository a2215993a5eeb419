import * as z from "zod";
import { buildId } from "../infra/package-files.ts";
import { recordOf, rowsOf } from "../store/codec.ts";
import { keys } from "../store/keys.ts";
import { type PlannedArray, plannedArraySchema } from "../store/tables/array.ts";
import { failureSchema } from "../store/tables/run.ts";
import type { Context } from "../tasks/context.ts";
import { DrainedError, findResult, need, resultKey } from "../tasks/task.ts";
import { type Figures, figureFields, type Options, stepsOfArray } from "./index.ts";
import { entriesSchema, type Kept, keptIn } from "./results.ts";
import type { Computing, Find, Gathering } from "./step.ts";
import type { Unit } from "./units.ts";

export const figuresSchema = z.object(figureFields).partial();

/** A finished array or group: its figures, and the keys of its results and of its rendered files. */
export const recordSchema = z.object({ figures: figuresSchema, results: entriesSchema });
export type StepRecord = z.infer<typeof recordSchema>;

/** How an array or a group ended in one run: with the key and figures of its record, or with a failure. */
const outcomeSchema = z.object({
  record: z.string().optional(),
  figures: figuresSchema.optional(),
  /** The record is only that of the steps which come first, and the array has not ended. */
  isPartial: z.boolean().optional(),
  /** An earlier run had done all of its work. */
  reused: z.boolean().optional(),
  failure: failureSchema.optional(),
});
export type Outcome = z.infer<typeof outcomeSchema>;

/** For all that holds figures. */
export const codecsWith = (figures: z.ZodType<Figures>) => ({
  recordCodec: recordOf(recordSchema.extend({ figures })),
  membersCodec: rowsOf(recordSchema.extend({ figures, array: plannedArraySchema })),
  outcomeCodec: recordOf(outcomeSchema.extend({ figures: figures.optional() })),
});
export const CODECS = codecsWith(figuresSchema);
export type RecordCodecs = typeof CODECS;
export const { recordCodec, membersCodec, outcomeCodec } = CODECS;

/** For what is cheap to make again from results: figures and files. Its key holds the build, so it needs no version. */
export function keyOfBuild(name: string, params: object): string {
  return keys.result({ name, version: 1 }, { ...params, build: buildId() });
}

/** A step, bound to its job. */
export interface BoundStep {
  name: string;
  /** Each has its `share`. */
  units(find: Find): Promise<Required<Unit>[]>;
  gather(gathering: Gathering<Figures>): Promise<unknown>;
}

export function bind<Job>(
  steps: readonly (Computing<Job, never, Figures, object> & { name: string })[],
  job: NoInfer<Job>,
): BoundStep[] {
  return steps.map((step) => ({
    name: step.name,
    async units(find) {
      const units = (await step.units?.(job, find)) ?? [];
      return units.map(({ share = 1 / units.length, ...unit }) => ({ ...unit, share }));
    },
    gather: async (gathering) => step.gather?.(job, gathering),
  }));
}

/** A step sees in `job.steps` only those that apply to the array. */
export function bindToArray(array: PlannedArray, options: Options): BoundStep[] {
  const own = stepsOfArray(array, options);
  const steps = options.steps.filter((name) => own.some((step) => step.name === name));
  return bind(own, { ...array, ...options, steps });
}

/** `missed` gets the keys of the results that are not there. */
export function finder(context: Context, missed?: Set<string>): Find {
  return async (task, params) => {
    const key = resultKey(task, params);
    const found = await findResult(context, task, key);
    if (found === undefined) missed?.add(key);
    return found;
  };
}

/** Runs the steps in turn. Whatever result is still missing, or has been damaged, is computed on the way. */
export async function gather(steps: readonly BoundStep[], given: Context): Promise<StepRecord & Kept> {
  const { figures, results }: StepRecord = { figures: {}, results: [] };
  const context = { ...given, results: given.results ?? new Map<string, unknown>() };
  const kept = keptIn(context.store, results, context.results);
  const keep: Gathering<Figures>["keep"] = async (table, task, params) => {
    const [key, result] = [resultKey(task, params), await need(context, task, params)];
    if (!kept.keysOf(table).includes(key)) results.push({ name: table.name, key });
    return result;
  };
  for (const step of steps) {
    context.enter?.(step.name);
    await computeInTurn(await step.units(finder(context)), context);
    Object.assign(figures, await step.gather({ ...kept, context, figures, keep }));
  }
  return { ...kept, figures, results };
}

async function computeInTurn(units: readonly Required<Unit>[], context: Context): Promise<void> {
  let done = 0;
  for (const { share, compute } of units) {
    if (context.isDraining()) throw new DrainedError("The worker stopped between two results.");
    await compute({ ...context, progress: (fraction) => context.progress(done + share * fraction) });
    done += share;
    context.progress(done);
  }
}
