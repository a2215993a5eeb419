import * as z from "zod";
import { buildId } from "../infra/package-files.ts";
import { recordSchema, type StepRecord } from "../steps/records.ts";
import { rowsOf } from "../store/codec.ts";
import { gzipped } from "../store/gzipped.ts";
import { keys } from "../store/keys.ts";
import { remembered } from "../store/remembered.ts";
import type { Store } from "../store/store.ts";
import type { Manifest } from "../store/tables/run.ts";
import { ORIGINS, type Origin, type SettledDataset, settledCodec } from "../store/tables/settled.ts";

export type Records = Map<string, StepRecord>;

/** Copies of the settled arrays' records, which save a request for each. Without them the records themselves are read. */
const copiesCodec = remembered(gzipped(rowsOf(recordSchema.extend({ key: z.string() }))));

export async function readCopies(
  store: Store,
  { run, build }: Pick<Manifest, "run" | "build">,
  origins: readonly Origin[] = ORIGINS,
): Promise<Records> {
  if (build !== buildId()) return new Map();
  const lists = await Promise.all(origins.map((origin) => store.find(keys.copies(run, origin), copiesCodec)));
  return new Map(lists.flatMap((list) => list ?? []).map(({ key, ...record }) => [key, record]));
}

export async function writeSettled(
  store: Store,
  run: string,
  origin: Origin,
  datasets: SettledDataset[],
  records: Records,
): Promise<void> {
  const copies = datasets
    .flatMap((dataset) => dataset.records)
    .flatMap(({ record: key }) => {
      const record = records.get(key);
      return record ? { key, ...record } : [];
    });
  await store.write(keys.copies(run, origin), copiesCodec, copies);
  await store.write(keys.settled(run, origin), settledCodec, datasets);
}

/** Makes the run check every dataset's objects for itself, as it must once one has turned out to be damaged. */
export async function unsettle(store: Store, run: string): Promise<void> {
  if (!(await store.objects.has(keys.settled(run, "reused")))) return;
  for (const origin of ORIGINS) await writeSettled(store, run, origin, [], new Map());
}
