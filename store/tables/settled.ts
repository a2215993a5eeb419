import * as z from "zod";
import { rowsOf } from "../codec.ts";
import { gzipped } from "../gzipped.ts";
import { keys } from "../keys.ts";
import { remembered } from "../remembered.ts";
import type { Store } from "../store.ts";
import { loadedSchema } from "./run.ts";

/** With fewer datasets, reading all of their objects is about as quick as listing the store, and proves more. */
export const MANY_DATASETS = 10;

/**
 * A run of many datasets lists those whose arrays are all done in two objects: as it begins, those that it has "reused"
 * whole from an earlier run, which get no objects of their own in its folder; as it ends, those that it has "computed".
 */
export const ORIGINS = ["reused", "computed"] as const;
export type Origin = (typeof ORIGINS)[number];

const settledSchema = z.object({
  /** Its place in the manifest. */
  index: z.int(),
  /** The run that it was reused from. */
  from: z.string().optional(),
  loaded: loadedSchema,
  /** The key of each array's record. */
  records: z.array(z.object({ name: z.string(), dataset: z.string(), record: z.string() })),
});
export type SettledDataset = z.infer<typeof settledSchema>;
export const settledCodec = remembered(gzipped(rowsOf(settledSchema)));

export async function readSettled(
  store: Store,
  run: string,
  origins: readonly Origin[] = ORIGINS,
): Promise<SettledDataset[]> {
  const lists = await Promise.all(origins.map((origin) => store.find(keys.settled(run, origin), settledCodec)));
  return lists.flatMap((list) => list ?? []);
}

/** Finds a settled array's record. The dataset must match too, since a clash of names may pass a name to another array. */
export function recordFinder(
  settled: readonly SettledDataset[],
): (array: { name: string; dataset?: string }) => string | undefined {
  const byName = new Map(settled.flatMap(({ records }) => records).map((row) => [row.name, row]));
  return ({ name, dataset }) => (byName.get(name)?.dataset === dataset ? byName.get(name)?.record : undefined);
}
