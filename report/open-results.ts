import type { Figures, Options } from "../steps/index.ts";
import { CODECS, type StepRecord } from "../steps/records.ts";
import { type ArrayResults, type GroupResults, type Kept, keptIn } from "../steps/results.ts";
import { lastPerStore } from "../store/cache.ts";
import { keys } from "../store/keys.ts";
import { readMatrix } from "../store/read-matrix.ts";
import type { Store } from "../store/store.ts";
import { namesCodec, type PlannedArray, selectionCodec } from "../store/tables/array.ts";
import type { PlannedGroup } from "../store/tables/run.ts";
import { upgradeOf } from "../upgrade/index.ts";
import type { Upgrade } from "../upgrade/upgrade.ts";
import type { ArrayState, RunState } from "./run-state.ts";

/** What an array's and a group's results have in common. */
export type OpenRecord = Kept & { store: Store; figures: Figures; options: Options; upgrade?: Upgrade };
export type OpenArray = OpenRecord & ArrayResults<Figures, Options>;
type Run = Pick<RunState, "manifest" | "options">;

export async function openRecord(
  store: Store,
  key: string,
  { manifest, options }: Run,
  copy?: StepRecord,
): Promise<OpenRecord> {
  const upgrade = upgradeOf(manifest);
  const { figures, results } = copy ?? (await store.read(key, upgrade.codecs.recordCodec));
  return { ...keptIn(store, results), store, figures, options, upgrade };
}

const lastGeneIds = lastPerStore<string[]>();

/** The pairings of one dataset, opened in turn, share its gene ids, however large it is. */
export async function withArray(record: OpenRecord, array: PlannedArray): Promise<OpenArray> {
  const { store } = record;
  const selection = await store.read(keys.selection(array.array), selectionCodec);
  const { matrix } = selection;
  const geneIds = await lastGeneIds(store, matrix, async () => (await readMatrix(store, matrix)).geneIds());
  const symbols = array.symbols === undefined ? undefined : await store.read(keys.names(array.symbols), namesCodec);
  return { ...record, array, selection, geneIds, symbols };
}

export async function withGroup(record: OpenRecord, group: PlannedGroup): Promise<GroupResults<Figures, Options>> {
  const { name, title, members } = group;
  const { membersCodec } = record.upgrade?.codecs ?? CODECS;
  return { ...record, name, title, arrays: await record.store.read(members, membersCodec) };
}

/** Nothing, for an array that has no results yet. */
export async function openArray(store: Store, { array, record }: ArrayState, run: Run): Promise<OpenArray | undefined> {
  return array && record ? withArray(await openRecord(store, record, run), array) : undefined;
}
