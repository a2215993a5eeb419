import pMap, { pMapSkip } from "p-map";
import * as z from "zod";
import { recordChanges } from "../report/changes.ts";
import { forRun, OWN_FILES, type Piece, pieceSchema } from "../report/export/packs.ts";
import { piecesOfRun, renderRun } from "../report/export/render.ts";
import { runReader } from "../report/run-reader.ts";
import type { RunState } from "../report/run-state.ts";
import { type Records, writeSettled } from "../report/settled-records.ts";
import { recordCodec } from "../steps/records.ts";
import { rowsOf } from "../store/codec.ts";
import { keys } from "../store/keys.ts";
import { IN_PARALLEL } from "../store/objects.ts";
import type { Store } from "../store/store.ts";
import { type Ending, endingCodec, loadedCodec } from "../store/tables/run.ts";
import { MANY_DATASETS, readSettled, type SettledDataset } from "../store/tables/settled.ts";
import type { Context } from "../tasks/context.ts";
import type { Job } from "../tasks/jobs.ts";

/** Each array's and group's pieces of the run's own files, so that the next run need not fetch them one by one. */
const partsCodec = rowsOf(z.object({ record: z.string(), pieces: z.array(pieceSchema) }));

/** Renders the files for the top of the export. A run of many datasets also lists what the next one may reuse. */
export async function finishRun({ run }: Job, { store }: Context): Promise<void> {
  const state = await recordChanges(store, await (await runReader(store, run))());
  const isLarge = state.manifest.datasets.length >= MANY_DATASETS;
  const reused = isLarge ? await readSettled(store, run, ["reused"]) : [];
  const parts = await partsOf(store, state, new Set(reused.flatMap(({ from }) => from ?? [])));
  const finished = { ...state, stage: "finished", secondsLeft: undefined } as const;
  const pieces = parts.flatMap(({ pieces }) => pieces);
  await store.write(keys.report(run), OWN_FILES.codec, await renderRun(store, finished, pieces));
  if (!isLarge) return;
  await store.write(keys.parts(run), partsCodec, parts);
  await settleComputed(store, state, new Set(reused.map(({ index }) => index)));
}

export function endRun(store: Store, { run, state }: { run: string; state: Ending["state"] }): Promise<void> {
  return store.write(keys.ending(run), endingCodec, { state, time: new Date().toISOString() });
}

async function partsOf(store: Store, state: RunState, earlierRuns: Set<string>) {
  const known = new Map<string, Piece[]>();
  for (const run of earlierRuns) {
    for (const { record, pieces } of (await store.find(keys.parts(run), partsCodec)) ?? []) known.set(record, pieces);
  }
  const isNew = ({ record }: { record?: string }): boolean => record !== undefined && !known.has(record);
  const fresh = { ...state, arrays: state.arrays.filter(isNew), groups: state.groups.filter(isNew) };
  for await (const { record, pieces } of piecesOfRun(store, fresh, [OWN_FILES])) known.set(record, forRun(pieces));
  return [...state.arrays, ...state.groups].flatMap(({ record }) =>
    record ? { record, pieces: known.get(record) ?? [] } : [],
  );
}

async function settleComputed(store: Store, { manifest, arrays }: RunState, reused: Set<number>): Promise<void> {
  const done = new Map(arrays.filter(({ status }) => status === "done").map((array) => [array.name, array]));
  const records: Records = new Map();
  async function settle(_: unknown, index: number): Promise<SettledDataset | typeof pMapSkip> {
    const loaded = reused.has(index) ? undefined : await store.find(keys.dataset(manifest.run, index), loadedCodec);
    if (!loaded || loaded.failure || loaded.failedParts?.length) return pMapSkip;
    const own: SettledDataset["records"] = [];
    for (const { name, dataset } of loaded.arrays) {
      const { record, dataset: owner } = done.get(name) ?? {};
      const stored = record && owner === dataset && (await store.find(record, recordCodec));
      if (!stored) return pMapSkip;
      records.set(record, stored);
      own.push({ name, dataset, record });
    }
    return { index, loaded, records: own };
  }
  await writeSettled(store, manifest.run, "computed", await pMap(manifest.datasets, settle, IN_PARALLEL), records);
}
