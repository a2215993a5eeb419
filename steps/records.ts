import * as z from "zod";
import type { Context } from "../activities/runtime/context.ts";
import { need, resultKey } from "../activities/runtime/task.ts";
import { buildId } from "../infra/package-files.ts";
import { type Codec, recordOf, rowsOf } from "../store/codec.ts";
import { keys } from "../store/keys.ts";
import { plannedArraySchema } from "../store/tables/array.ts";
import { failureSchema } from "../store/tables/run.ts";
import { type Figures, figureFields } from "./index.ts";
import { entriesSchema, type Kept, keptIn, type Member } from "./results.ts";
import type { Gathering } from "./step.ts";

const figuresSchema = z.object(figureFields).partial();

/** A finished array or group: its figures, and the keys of its results and of its rendered files. */
const recordSchema = z.object({ figures: figuresSchema, results: entriesSchema });
export type StepRecord = z.infer<typeof recordSchema>;
export const recordCodec: Codec<StepRecord> = recordOf(recordSchema);

export const membersCodec: Codec<Member<Figures>[]> = rowsOf(recordSchema.extend({ array: plannedArraySchema }));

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
export const outcomeCodec: Codec<Outcome> = recordOf(outcomeSchema);

/** For what is cheap to make again from results: figures and files. Its key holds the build, so it needs no version. */
export function keyOfBuild(name: string, params: object): string {
  return keys.result({ name, version: 1 }, { ...params, build: buildId() });
}

interface Gatherer<Job> {
  gather?(job: Job, gathering: Gathering<Figures>): Promise<unknown>;
}

/** Runs the steps in turn. Whatever result is still missing, or has been damaged, is computed on the way. */
export async function gather<Job>(
  steps: readonly Gatherer<Job>[],
  job: NoInfer<Job>,
  context: Context,
  earlier: StepRecord = { figures: {}, results: [] },
): Promise<StepRecord & Kept> {
  const { figures, results } = structuredClone(earlier);
  const known = new Map<string, unknown>();
  const kept = keptIn(context.store, results, known);
  const keep: Gathering<Figures>["keep"] = async (table, task, params) => {
    const [key, result] = [resultKey(task, params), await need(context, task, params)];
    if (!kept.keysOf(table).includes(key)) results.push({ name: table.name, key });
    known.set(key, result);
    return result;
  };
  for (const step of steps) Object.assign(figures, await step.gather?.(job, { ...kept, context, figures, keep }));
  return { ...kept, figures, results };
}
