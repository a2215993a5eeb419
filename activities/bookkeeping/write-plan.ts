import pMap from "p-map";
import { arrayName, uniqueNames } from "../../catalog/unique-names.ts";
import { contentId, keys } from "../../store/keys.ts";
import type { Store } from "../../store/store.ts";
import { type Failure, loadedCodec, type Plan, planCodec } from "../../store/tables/run.ts";
import type { SettledDataset } from "../../store/tables/settled.ts";
import { readManifest } from "../read-manifest.ts";
import { READS_AT_ONCE } from "./page.ts";

const LOST: Failure = { message: "Its list of arrays was damaged in the store.", permanent: false };

/** Gathers the arrays of every loaded dataset, and makes their names unique. */
export async function writePlan(store: Store, run: string, reused: SettledDataset[]): Promise<Plan> {
  const { datasets } = await readManifest(store, run);
  const reusedLoads = new Map(reused.map(({ index, loaded }) => [index, loaded]));
  const loads = await pMap(
    datasets,
    (_, index) => reusedLoads.get(index) ?? store.find(keys.dataset(run, index), loadedCodec),
    {
      concurrency: READS_AT_ONCE,
    },
  );
  const rows = datasets.flatMap(({ name: dataset }, index): Plan["rows"] => {
    const loaded = loads[index];
    if (!loaded || loaded.failure) return [{ name: arrayName(dataset, []), dataset, failure: loaded?.failure ?? LOST }];
    return [
      ...loaded.arrays.map((array) => ({ name: array.name, dataset: array.dataset, array })),
      ...(loaded.failedParts ?? []).map((part) => ({ ...part, name: arrayName(part.dataset, []) })),
    ];
  });
  const names = uniqueNames(
    rows.map(({ name, dataset, array }) => ({ name, identity: JSON.stringify([dataset, array?.classes]) })),
  );
  const earlier = await store.find(keys.plan(run), planCodec);
  const plan: Plan = {
    groups: earlier?.groups,
    rows: rows.map((row, index) => ({
      ...row,
      name: names[index],
      array: row.array && { ...row.array, name: names[index] },
    })),
    inputs: datasets.flatMap(
      ({ name }, index) => loads[index]?.inputs.map((file) => ({ ...file, dataset: name })) ?? [],
    ),
    began: earlier?.began ?? Date.now(),
  };
  if (!earlier || contentId(plan) !== contentId(earlier)) await store.write(keys.plan(run), planCodec, plan);
  return plan;
}
