import type * as z from "zod";
import type { Codec } from "../store/codec.ts";
import { keys, type Versioned } from "../store/keys.ts";
import type { Context } from "./context.ts";

/**
 * A pure function whose result is kept in the store. The key hashes its version, those of the tasks that it `reads`,
 * and the fields of `params`. `compute` sees no other fields and tasks, so a result can't depend on something that its key leaves out.
 */
export interface Task<Params extends object, Result> extends Versioned {
  params: z.ZodType<Params>;
  result: Codec<Result>;
  compute(params: Params, context: Context, checkpoint: Checkpoint<Result>): Promise<Result> | Result;
}

/** A long task's partial result. Save it after counted work, never timed, so that a resumed run gives the same bytes. */
export interface Checkpoint<Result> {
  load(): Promise<Result | undefined>;
  save(partial: Result): Promise<void>;
}

export function defineTask<Params extends object, Result>(task: Task<Params, Result>): Task<Params, Result> {
  return task;
}

export function resultKey<Params extends object, Result>(task: Task<Params, Result>, params: NoInfer<Params>): string {
  return keys.result(task, task.params.parse(params));
}

/** A task's result, if it is stored. */
export async function findResult<Result>(
  { store, results }: Context,
  { result }: { result: Codec<Result> },
  key: string,
): Promise<Result | undefined> {
  const found = (results?.get(key) as Result | undefined) ?? (await store.find(key, result));
  results?.set(key, found);
  return found;
}

/** The worker is stopping, and another will carry on from the checkpoint. */
export class DrainedError extends Error {
  override name = "DrainedError";
}

/**
 * The task's stored result, computed first if it is missing or damaged. Tasks get their inputs this way too, so
 * resuming, sharing a store and repairing damage need no code of their own.
 */
export async function need<Params extends object, Result>(
  context: Context,
  task: Task<Params, Result>,
  params: NoInfer<Params>,
): Promise<Result> {
  const { store, reader } = context;
  if (reader && reader !== task && !reader.reads?.includes(task)) {
    throw new TypeError(`The task ${reader.name} must list ${task.name} in its \`reads\`.`);
  }
  const key = resultKey(task, params);
  const stored = await findResult(context, task, key);
  if (stored !== undefined) return stored;

  const checkpointKey = keys.checkpoint(key);
  let hasCheckpoint = false;
  const result = await task.compute(
    task.params.parse(params),
    { ...context, reader: task },
    {
      async load() {
        const partial = await store.find(checkpointKey, task.result);
        hasCheckpoint ||= partial !== undefined;
        return partial;
      },
      async save(partial) {
        await store.write(checkpointKey, task.result, partial);
        hasCheckpoint = true;
        if (context.isDraining()) throw new DrainedError("The worker stopped at a checkpoint.");
      },
    },
  );
  await store.write(key, task.result, result);
  if (hasCheckpoint) await store.objects.delete(checkpointKey);
  // As any other reader gets it, so that no file depends on who computed what.
  return (await findResult(context, task, key)) ?? result;
}
