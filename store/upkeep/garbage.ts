import pMap, { pMapSkip } from "p-map";
import { keys } from "../keys.ts";
import { IN_PARALLEL, type ObjectInfo } from "../objects.ts";
import { originOf } from "../tables/array.ts";
import { downloadCodec } from "../tables/download.ts";
import type { StoredSchedule } from "../tables/schedule.ts";
import { ORIGINS } from "../tables/settled.ts";
import type { HeldRun, Inventory, Outcomes } from "./inventory.ts";

/** Between two of these, a sweep makes sure that it still has its claim. */
const KEYS_PER_STRIDE = 4000;

/** What is to stay. Its runs and schedules may have had datasets taken out. */
export interface Keeping {
  runs: HeldRun[];
  schedules: Map<string, StoredSchedule>;
  /** Nothing stays that was made from one of these keys. A file among them stays only for a live run or a schedule. */
  banned?: ReadonlySet<string>;
}

/** All that a run's export, dashboard and predictions read, and what spares the next run from loading it again. */
export async function neededBy({ subjectsOf }: Inventory, run: HeldRun, outcomes?: Outcomes): Promise<Set<string>> {
  const subjects = await subjectsOf(run, outcomes);
  return new Set([
    ...ownKeys(run),
    ...run.datasets.flatMap(({ files, objects }) => [...files, ...objects]),
    ...subjects.flatMap(({ origin, results }) => [...origin, ...results]),
  ]);
}

/** Of a run that has had datasets forgotten, only what its manifest and plan still name. */
function ownKeys({ id, manifest, plan, datasets, own }: HeldRun): string[] {
  const all = own.map(({ key }) => key);
  if (!manifest?.datasets.some(({ index }) => index !== undefined)) return all;
  return [
    ...[keys.manifest, keys.plan, keys.ending, keys.owner].map((keyOf) => keyOf(id)),
    ...ORIGINS.map((origin) => keys.settled(id, origin)),
    ...all.filter((key) => key.startsWith(keys.pulses(id))),
    ...datasets.map(({ index }) => keys.dataset(id, index)),
    ...[...(plan?.rows ?? []), ...(plan?.groups ?? [])].map(({ name }) => keys.outcome(id, name)),
  ];
}

/**
 * Every object that no remaining run or schedule needs. So an object that was never listed, by a run that was killed or by an earlier
 * version, goes too. Only the work on unfinished arrays and groups stays unlisted, and it is known by its origin.
 */
export async function findGarbage(inventory: Inventory, keeping: Keeping): Promise<ObjectInfo[]> {
  const { store, objects, subjectsOf } = inventory;
  const { banned = new Set() } = keeping;
  const needed = new Set<string>(keeping.schedules.keys());
  for (const { uploads } of keeping.schedules.values()) for (const { sha256 } of uploads) needed.add(keys.file(sha256));
  for (const run of keeping.runs) {
    for (const key of await neededBy(inventory, run)) if (run.activity || !banned.has(key)) needed.add(key);
  }
  const unfinished = await unfinishedOrigins(inventory, keeping.runs);
  // A dataset that a live run has yet to load will most likely be the one that an earlier run had by that name.
  const awaited = keeping.runs.flatMap(({ activity, datasets }) =>
    activity ? datasets.filter(({ isLoaded }) => !isLoaded) : [],
  );
  const awaitedNames = new Set(awaited.map(({ request }) => request.name));
  for (const dataset of keeping.banned ? [] : inventory.runs.flatMap(({ datasets }) => datasets)) {
    if (!awaitedNames.has(dataset.request.name)) continue;
    for (const key of [...dataset.files, ...dataset.objects]) needed.add(key);
    for (const key of dataset.arrays.flatMap(originOf)) unfinished.add(key);
  }

  // Records give the origin of what they list, which saves reading it, and a result need not give its own.
  const origins = new Map<string, string[]>();
  for (const run of unfinished.size > 0 ? inventory.runs : []) {
    for (const { origin, results } of await subjectsOf(run)) for (const key of results) origins.set(key, origin);
  }

  const isBusy = keeping.runs.some(({ activity }) => activity);
  async function stays(key: string): Promise<boolean> {
    const [folder] = key.split("/");
    if (folder === "forgetting") return true;
    // What a search has read of GEO spares the next one from asking again.
    if (folder === "geo") return keeping.runs.some(({ manifest }) => manifest?.searches);
    if (folder === "partial") return awaited.length > 0 && !keeping.banned;
    if (folder === "downloads") return needed.has(keys.file((await store.find(key, downloadCodec))?.sha256 ?? ""));
    if (unfinished.size === 0 || !["results", "checkpoints", "bundles"].includes(folder)) return false;
    const origin = origins.get(key) ?? (await store.originOf(key));
    // Predictions go with their cohort, though their array is unfinished. But a live run may be reusing what lies beside them.
    const lasts = (source: string): boolean => needed.has(source) || (isBusy && !banned.has(source));
    return origin.some((source) => unfinished.has(source)) && origin.every(lasts);
  }
  const unlisted = [...objects.values()].filter(({ key }) => !needed.has(key));
  return pMap(unlisted, async (object) => ((await stays(object.key)) ? pMapSkip : object), IN_PARALLEL);
}

/** Those of the arrays and groups that a live run works on, or that repeating a command would take up again. */
async function unfinishedOrigins({ subjectsOf }: Inventory, newestFirst: HeldRun[]): Promise<Set<string>> {
  const [unfinished, doneLater] = [new Set<string>(), new Set<string>()];
  for (const run of newestFirst) {
    // In a further round, a live run may have loaded arrays that its plan does not have yet.
    const planned = new Set(run.plan?.rows.flatMap(({ array }) => array?.array ?? []));
    const loaded = run.activity ? run.datasets.flatMap(({ arrays }) => arrays) : [];
    for (const key of loaded.filter(({ array }) => !planned.has(array)).flatMap(originOf)) unfinished.add(key);
    for (const { origin, isDone } of await subjectsOf(run)) {
      const id = `${run.manifest?.options} ${origin}`;
      if (isDone) doneLater.add(id);
      else if (run.activity || !doneLater.has(id)) for (const key of origin) unfinished.add(key);
    }
  }
  return unfinished;
}

/**
 * Manifests go first: a run is whole or gone, wherever this is cut short, and what is left is garbage to the next sweep.
 * Plans go last, since they tell `forget` whose that is.
 */
export async function removeGarbage(
  { store, runs }: Inventory,
  garbage: ObjectInfo[],
  confirm: () => void,
): Promise<void> {
  const manifests = new Set(runs.map(({ id }) => keys.manifest(id)));
  const plans = new Set(runs.map(({ id }) => keys.plan(id)));
  const turnOf = (key: string): number => (manifests.has(key) ? 0 : plans.has(key) ? 2 : 1);
  for (const turn of [0, 1, 2]) {
    const doomed = garbage.map(({ key }) => key).filter((key) => turnOf(key) === turn);
    for (let first = 0; first < doomed.length; first += KEYS_PER_STRIDE) {
      confirm();
      await store.objects.deleteAll(doomed.slice(first, first + KEYS_PER_STRIDE));
    }
  }
  await store.objects.dropUnfinished();
}
