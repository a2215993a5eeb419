import { paths } from "../../../page/payloads.ts";
import { lruCache } from "../../../store/cache.ts";
import type { Store } from "../../../store/store.ts";
import { storedReport } from "../../export/render.ts";
import { openArray, openRecord, withGroup } from "../../open-results.ts";
import { runReader } from "../../run-reader.ts";
import type { RunState } from "../../run-state.ts";
import { arrayPayloads, effectPayloads, groupPayloads, type Payloads } from "../data/array-payloads.ts";
import { type IndexEntry, indexEntry, indexGenes } from "../data/index-genes.ts";
import { overviewOf } from "../data/overview.ts";
import { packJson } from "../data/pack.ts";

/** An open array holds its matrix in memory. Two let a reader go back and forth. */
const OPEN_ARRAYS = 2;

/** A payload of one run, if there is one at `path`. `array` names the array that it belongs to. */
export type RunSource = (path: string, array: string | null) => Promise<Uint8Array | undefined>;

export async function runSource(store: Store, run: string): Promise<RunSource> {
  const read = await runReader(store, run);
  const openArrays = lruCache<Payloads | undefined>(OPEN_ARRAYS);
  const entryOf = lruCache<IndexEntry | undefined>();
  const latestIndex = lruCache<Uint8Array>(1);
  let state: RunState | undefined;

  async function geneIndex(now: RunState): Promise<Uint8Array> {
    const stored = (await storedReport(store, now))?.find(({ path }) => path === paths.geneIndex);
    if (stored) return Uint8Array.from(stored.bytes);
    const entries: IndexEntry[] = [];
    for (const array of now.arrays) {
      const entry = await entryOf(array.record ?? "", async () => {
        const results = await openArray(store, array, now);
        return results && indexEntry(results);
      });
      if (entry) entries.push({ ...entry, array: array.name });
    }
    return packJson(await indexGenes(store, now, entries));
  }

  return async (path, name) => {
    // A page asks for an array only after an overview has shown its record.
    if (!state || path === paths.overview) state = await read();
    if (path === paths.overview) return packJson(overviewOf(state));
    const now = state;
    if (path === paths.geneIndex)
      return latestIndex(now.arrays.map(({ record }) => record).join(), () => geneIndex(now));
    const group = state.groups.find(({ name }) => path === paths.groupPage(name));
    if (group?.record) {
      const results = await withGroup(await openRecord(store, group.record, now), group);
      return groupPayloads(group, results).get(path)?.();
    }
    const array = state.arrays.find((array) => array.name === name);
    if (!array?.array || !array.record) return undefined;
    const effects = effectPayloads(array.array, await openRecord(store, array.record, now)).get(path);
    if (effects) return effects();
    const payloads = await openArrays(`${array.name}/${array.record}`, async () => {
      const results = await openArray(store, array, now);
      return results && arrayPayloads(results);
    });
    return payloads?.get(path)?.();
  };
}
