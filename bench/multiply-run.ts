import { range } from "d3-array";
import pMap, { pMapSkip } from "p-map";
import { buildId } from "../infra/package-files.ts";
import { indexEntry } from "../report/dashboard/data/index-genes.ts";
import { OWN_FILES, type Piece, pack, SHARED_FILES } from "../report/export/packs.ts";
import { renderRun } from "../report/export/render.ts";
import { openArray } from "../report/open-results.ts";
import { runReader } from "../report/run-reader.ts";
import { keyOfBuild, outcomeCodec, recordCodec } from "../steps/records.ts";
import { keys } from "../store/keys.ts";
import type { Store } from "../store/store.ts";
import { endingCodec, manifestCodec, planCodec } from "../store/tables/run.ts";

/**
 * Writes a synthetic run of `size` arrays, which repeat the finished arrays of `run` under new names. Each has a record
 * of its own, and the run its report, as in a real one. Their files are left for an export to render.
 */
export async function multiplyRun(store: Store, run: string, size: number): Promise<string> {
  const copy = `${run}x${size}`;
  const { arrays, options, manifest } = await (await runReader(store, run))();
  const originals = await pMap(arrays, async (state) => {
    const opened = await openArray(store, state, { manifest, options });
    if (!opened || !state.record) return pMapSkip;
    const { figures, results } = await store.read(state.record, recordCodec);
    const unrendered = results.filter(({ name }) => name !== OWN_FILES.name && name !== SHARED_FILES.name);
    return { array: opened.array, figures, results: unrendered, entry: await indexEntry(opened) };
  });
  const index: Piece[] = [];
  const rows = await pMap(
    range(size),
    async (place) => {
      const { array, figures, results, entry } = originals[place % originals.length];
      const round = `-${Math.floor(place / originals.length) + 1}`;
      const names = { name: array.name + round, dataset: array.dataset + round };
      const record = keyOfBuild("copy", { copy, place });
      await store.write(record, recordCodec, { figures, results });
      await store.write(keys.outcome(copy, names.name), outcomeCodec, { record, figures });
      index.push(...pack("index", "", { index: JSON.stringify({ ...entry, array: names.name }) }));
      return { ...names, array: { ...array, ...names, study: names.dataset } };
    },
    { concurrency: 16 },
  );
  await store.write(keys.plan(copy), planCodec, { ...(await store.read(keys.plan(run), planCodec)), rows, groups: [] });
  await store.write(keys.ending(copy), endingCodec, await store.read(keys.ending(run), endingCodec));
  await store.write(keys.manifest(copy), manifestCodec, { ...manifest, run: copy, build: buildId() });
  const state = await (await runReader(store, copy))();
  await store.write(keys.report(copy), OWN_FILES.codec, await renderRun(store, state, index));
  return copy;
}
