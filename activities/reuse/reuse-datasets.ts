import pMap from "p-map";
import { listRuns } from "../../report/run-reader.ts";
import { type Records, readCopies, writeSettled } from "../../report/settled-records.ts";
import { containerOf } from "../../store/bundles.ts";
import { keys } from "../../store/keys.ts";
import { IN_PARALLEL, type ObjectInfo } from "../../store/objects.ts";
import type { Store } from "../../store/store.ts";
import { type LoadedDataset, type Manifest, manifestCodec } from "../../store/tables/run.ts";
import { readSettled, type SettledDataset } from "../../store/tables/settled.ts";
import type { Context } from "../../tasks/context.ts";
import type { Job } from "../../tasks/jobs.ts";
import { hasSameInputs } from "./same-inputs.ts";

/** Enough for several schedules that share a store, or a week's other runs. */
const RUNS_SEARCHED = 50;

/** When its run had last found its downloads current, and all of its objects intact, by the store's clock. */
type Candidate = SettledDataset & { opened: number; checked: number };

/** Takes over whole each dataset that an earlier run has finished from the same entry, inputs, options and build. */
export async function reuseDatasets({ run }: Job, context: Context): Promise<void> {
  const { store } = context;
  const manifest = await store.read(keys.manifest(run), manifestCodec);
  const { datasets, records } = await findUnchanged(manifest, context);
  await writeSettled(store, run, "reused", datasets, records);
}

export async function findUnchanged(
  manifest: Pick<Manifest, "run" | "build" | "options" | "datasets">,
  context: Context,
): Promise<{ datasets: SettledDataset[]; records: Records }> {
  const { candidates, records } = await findCandidates(context.store, manifest);
  const objectsOf = (dataset: SettledDataset): string[] => [
    ...dataset.loaded.objects,
    ...dataset.records.flatMap(({ record }) => [
      record,
      ...new Set(records.get(record)?.results.map(({ key }) => containerOf(key))),
    ]),
  ];
  const written = await timesWritten(context.store, [
    ...candidates.flatMap(objectsOf),
    ...candidates.flatMap(({ loaded }) => downloadsOf(loaded)),
  ]);

  async function isUnchanged(candidate: Candidate): Promise<boolean> {
    const isNewer = (key: string, than = candidate.checked): boolean => (written.get(key) ?? 0) > than;
    if (downloadsOf(candidate.loaded).some((key) => isNewer(key, candidate.opened))) return false;
    for (const key of objectsOf(candidate)) {
      if (!written.has(key) || (isNewer(key) && !(await context.store.holdsIntact(key)))) return false;
    }
    return hasSameInputs(manifest.datasets[candidate.index], candidate.loaded, context);
  }
  const unchanged = await pMap(candidates, isUnchanged, IN_PARALLEL);
  return { datasets: candidates.filter((_, place) => unchanged[place]), records };
}

/** For each entry, what the newest run that had it made of it. */
async function findCandidates(store: Store, asking: Parameters<typeof findUnchanged>[0]) {
  const wanted = new Map(asking.datasets.map(({ entry }, index) => [entry, index]));
  const [candidates, records]: [Candidate[], Records] = [[], new Map()];
  for (const run of (await listRuns(store)).filter((run) => run !== asking.run).slice(0, RUNS_SEARCHED)) {
    if (wanted.size === 0) break;
    const own = await store.objects.list(`${keys.runs}/${run}`);
    const last = own.find(({ key }) => key === keys.settled(run, "computed"));
    const manifest = last && (await store.find(keys.manifest(run), manifestCodec));
    if (!last || !manifest || manifest.build !== asking.build || manifest.options !== asking.options) continue;
    const shared = new Map<number, number>();
    for (const [place, { entry, index = place }] of manifest.datasets.entries()) {
      const ownIndex = wanted.get(entry);
      if (ownIndex !== undefined) shared.set(index, ownIndex);
      wanted.delete(entry);
    }
    if (shared.size === 0) continue;
    for (const [key, record] of await readCopies(store, manifest)) records.set(key, record);
    const times = byKey([...own, ...(await store.objects.list(keys.datasets(run)))]);
    for (const dataset of await readSettled(store, run)) {
      const index = shared.get(dataset.index);
      if (index === undefined || !dataset.records.every(({ record }) => records.has(record))) continue;
      // Another run may have refreshed a download while this one was still computing.
      const opened = times.get(dataset.from ? keys.settled(run, "reused") : keys.dataset(run, dataset.index)) ?? 0;
      candidates.push({ ...dataset, index, from: run, opened, checked: dataset.from ? opened : last.modified });
    }
  }
  return { candidates, records };
}

export const downloadsOf = ({ caches = [] }: LoadedDataset): string[] =>
  caches.filter((key) => key.startsWith("downloads/"));

/** From a listing of the folders that hold them, which takes one request for a thousand objects. */
export async function timesWritten(store: Store, objects: string[]): Promise<Map<string, number>> {
  const folders = new Set(objects.map((key) => key.split("/", key.startsWith("results/") ? 2 : 1).join("/")));
  const listed = await pMap(folders, store.objects.walk, IN_PARALLEL);
  return byKey(listed.flat());
}

const byKey = (listed: ObjectInfo[]): Map<string, number> =>
  new Map(listed.map(({ key, modified }) => [key, modified]));
