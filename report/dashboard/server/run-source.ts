import type { Store } from "../../../store/store.ts";
import { openArray, openRecord, withGroup } from "../../open-results.ts";
import { runReader } from "../../run-reader.ts";
import type { RunState } from "../../run-state.ts";
import { arrayPayloads, groupPayloads, type Payloads } from "../data/array-payloads.ts";
import { cutIndex, indexGenes } from "../data/index-genes.ts";
import { overviewOf } from "../data/overview.ts";
import { packJson } from "../data/pack.ts";
import { type IndexedArray, paths } from "../payloads.ts";
import { rememberRecent } from "../remember-recent.ts";

/** An open array holds its matrix in memory. Two let a reader go back and forth. */
const OPEN_ARRAYS = 2;

/** A payload of one run, if there is one at `path`. `array` names the array that it belongs to. */
export type RunSource = (path: string, array: string | null) => Promise<Uint8Array | undefined>;

export async function runSource(store: Store, run: string): Promise<RunSource> {
  const read = await runReader(store, run);
  const openArrays = rememberRecent<Payloads | undefined>(OPEN_ARRAYS);
  const indexed = rememberRecent<IndexedArray | undefined>(Number.POSITIVE_INFINITY);
  let state: RunState | undefined;

  async function geneIndex({ arrays, options }: RunState): Promise<Uint8Array> {
    const index = [];
    for (const array of arrays.filter(({ record }) => record)) {
      const entry = await indexed(`${array.name}/${array.record}`, async () => {
        const results = await openArray(store, array, options);
        return results && cutIndex(await indexGenes(results), arrays.length);
      });
      if (entry) index.push(entry);
    }
    return packJson(index);
  }

  return async (path, name) => {
    // A page asks for an array only after an overview has shown it as done.
    if (!state || path === paths.overview) state = await read();
    if (path === paths.overview) return packJson(overviewOf(state));
    if (path === paths.geneIndex) return geneIndex(state);
    const { options } = state;
    const group = state.groups.find(({ name }) => path === paths.groupPage(name));
    if (group?.record) {
      const results = await withGroup(await openRecord(store, group.record, options), group);
      return groupPayloads(group, results).get(path)?.();
    }
    const array = state.arrays.find((array) => array.name === name && array.record);
    if (!array) return undefined;
    const payloads = await openArrays(`${array.name}/${array.record}`, async () => {
      const results = await openArray(store, array, options);
      return results && arrayPayloads(results);
    });
    return payloads?.get(path)?.();
  };
}
