import { range } from "d3-array";
import * as z from "zod";
import type { Context } from "../tasks/context.ts";
import { need, resultKey, type Task } from "../tasks/task.ts";

/** One task's result, which a worker can compute by itself. */
export interface Unit {
  key: string;
  /** Its part of the step's work, for progress. By default the units that are listed together share it equally. */
  share?: number;
  compute(context: Context): Promise<unknown>;
}

export function unit<Params extends object, Result>(
  task: Task<Params, Result>,
  params: NoInfer<Params>,
  share?: number,
): Unit {
  return { key: resultKey(task, params), share, compute: (context) => need(context, task, params) };
}

/** A key holds the range itself, so that no change to a batch's size can mistake one result for another. */
export const rangeShape = { first: z.int(), end: z.int().optional() };

/** Beyond this, batches grow longer, which keeps a workflow's history short. */
const MOST_RANGES = 100;

/** `params` for each batch of about `size` items. The last range is open, so `count` may be an estimate. */
export function inRanges<Params>(
  params: Params,
  count: number,
  size: number,
): (Params & { first: number; end?: number })[] {
  const step = Math.ceil(Math.max(size, count / MOST_RANGES));
  return range(0, count, step).map((first) => ({
    ...params,
    first,
    end: first + step < count ? first + step : undefined,
  }));
}
