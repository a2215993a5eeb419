import { range } from "d3-array";
import pMap from "p-map";
import { outcomeCodec } from "../steps/records.ts";
import { keys } from "../store/keys.ts";
import type { Store } from "../store/store.ts";
import { endingCodec, manifestCodec, planCodec } from "../store/tables/run.ts";

/** Writes a synthetic run of `size` arrays, which repeat the finished arrays of `run` under new names. */
export async function multiplyRun(store: Store, run: string, size: number): Promise<string> {
  const copy = `${run}x${size}`;
  const plan = await store.read(keys.plan(run), planCodec);
  const originals = await pMap(
    plan.rows.flatMap(({ array }) => array ?? []),
    async (array) => ({ array, outcome: await store.read(keys.outcome(run, array.name), outcomeCodec) }),
  );
  const rows = await pMap(
    range(size),
    async (index) => {
      const { array, outcome } = originals[index % originals.length];
      const round = `-${Math.floor(index / originals.length) + 1}`;
      const names = { name: array.name + round, dataset: array.dataset + round };
      await store.write(keys.outcome(copy, names.name), outcomeCodec, outcome);
      return { ...names, array: { ...array, ...names, study: names.dataset } };
    },
    { concurrency: 16 },
  );
  await store.write(keys.plan(copy), planCodec, { ...plan, rows });
  await store.write(keys.ending(copy), endingCodec, await store.read(keys.ending(run), endingCodec));
  await store.write(keys.manifest(copy), manifestCodec, {
    ...(await store.read(keys.manifest(run), manifestCodec)),
    run: copy,
  });
  return copy;
}
