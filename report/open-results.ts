import type { Figures, Options } from "../steps/index.ts";
import { membersCodec, recordCodec } from "../steps/records.ts";
import { type ArrayResults, type GroupResults, type Kept, keptIn } from "../steps/results.ts";
import { lastPerStore } from "../store/cache.ts";
import { keys } from "../store/keys.ts";
import { readMatrix } from "../store/read-matrix.ts";
import type { Store } from "../store/store.ts";
import { namesCodec, type PlannedArray, selectionCodec } from "../store/tables/array.ts";
import type { PlannedGroup } from "../store/tables/run.ts";
import type { ArrayState } from "./run-state.ts";

/** What an array's and a group's results have in common. */
export type OpenRecord = Kept & { store: Store; figures: Figures; options: Options };

export async function openRecord(store: Store, key: string, options: Options): Promise<OpenRecord> {
  const { figures, results } = await store.read(key, recordCodec);
  return { ...keptIn(store, results), store, figures, options };
}

const lastGeneIds = lastPerStore<string[]>();

/** The pairings of one dataset, opened in turn, share its gene ids, however large it is. */
export async function withArray(record: OpenRecord, array: PlannedArray): Promise<ArrayResults<Figures, Options>> {
  const { store } = record;
  const selection = await store.read(keys.selection(array.array), selectionCodec);
  const { matrix } = selection;
  const geneIds = await lastGeneIds(store, matrix, async () => (await readMatrix(store, matrix)).geneIds());
  const symbols = array.symbols === undefined ? undefined : await store.read(keys.names(array.symbols), namesCodec);
  return { ...record, array, selection, geneIds, symbols };
}

export async function withGroup(record: OpenRecord, group: PlannedGroup): Promise<GroupResults<Figures, Options>> {
  const { name, title, members } = group;
  return { ...record, name, title, arrays: await record.store.read(members, membersCodec) };
}

/** Nothing, for an array that has no results yet. */
export async function openArray(
  store: Store,
  { array, record }: ArrayState,
  options: Options,
): Promise<ArrayResults<Figures, Options> | undefined> {
  return array && record ? withArray(await openRecord(store, record, options), array) : undefined;
}
