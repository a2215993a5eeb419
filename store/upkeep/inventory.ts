import { group } from "d3-array";
import pMap from "p-map";
import * as z from "zod";
import { containerOf } from "../bundles.ts";
import { lruCache } from "../cache.ts";
import { recordOf } from "../codec.ts";
import { isStoredKey, keys, STORE_FOLDERS } from "../keys.ts";
import { holderState } from "../lease.ts";
import { IN_PARALLEL, type ObjectInfo } from "../objects.ts";
import type { Store } from "../store.ts";
import { originOf, type PlannedArray, selectionCodec } from "../tables/array.ts";
import {
  type DatasetRequest,
  type Ending,
  endingCodec,
  type LoadedDataset,
  loadedCodec,
  type Manifest,
  manifestCodec,
  ownerCodec,
  type Plan,
  planCodec,
} from "../tables/run.ts";
import { type StoredSchedule, scheduleCodec } from "../tables/schedule.ts";
import { ORIGINS, readSettled, recordFinder, type SettledDataset } from "../tables/settled.ts";

/** No activity may take longer, so a run that has been silent for this long has no workflow left. */
const ABANDONED_AFTER_MS = 7 * 24 * 3600_000;
/** A worker reports every second until a cancellation has reached it. */
const STOPPING_MS = 5000;

// Only what links objects is read, so that upkeep depends on no step and on no version of one.
const outcomeLink = recordOf(z.object({ record: z.string().optional(), isPartial: z.boolean().optional() }));
const recordLinks = recordOf(z.object({ results: z.array(z.object({ key: z.string() })) }));

type Outcome = { record?: string; isPartial?: boolean };
export type Outcomes = ReadonlyMap<string, Outcome>;

/** One entry of a run's catalog. */
export interface HeldDataset {
  request: DatasetRequest;
  index: number;
  /** Its own, and those of a series' platforms. */
  names: Set<string>;
  isLoaded: boolean;
  arrays: PlannedArray[];
  /** The keys of its inputs, as they came. */
  files: string[];
  /** The keys of all that was read from them. */
  objects: string[];
}

export interface HeldRun {
  id: string;
  /** Absent if it is damaged, not yet written, or removed by a prune that was cut short. */
  manifest?: Manifest;
  plan?: Plan;
  ending?: Ending;
  /** A process may still read or write for it. */
  activity?: "under way" | "stopping";
  datasets: HeldDataset[];
  settled: SettledDataset[];
  /** Its manifest, and what lies in its folder. */
  own: ObjectInfo[];
}

/** An array or a group of a run. */
export interface HeldSubject {
  /** The keys that its results are made from. */
  origin: string[];
  isDone: boolean;
  /** Its record, and all that this lists. */
  results: string[];
}

export interface Inventory {
  store: Store;
  objects: Map<string, ObjectInfo>;
  /** Newest first. */
  runs: HeldRun[];
  schedules: Map<string, StoredSchedule>;
  /** Each outcome and record is read once, and only when asked for. `outcomes`, by name, are those already read. */
  subjectsOf(run: HeldRun, outcomes?: Outcomes): Promise<HeldSubject[]>;
}

/** Lists the store first and reads it afterwards, so whatever a live run adds meanwhile is not among the objects. */
export async function takeInventory(store: Store): Promise<Inventory> {
  const found = (await Promise.all(STORE_FOLDERS.map(store.objects.walk))).flat();
  const innerStores = found.flatMap(({ key }) => /^(.+\/)format\/\d+$/.exec(key)?.[1] ?? []);
  const isInner = (key: string): boolean => innerStores.some((inner) => key.startsWith(inner));
  const listed = found.filter(({ key }) => isStoredKey(key) && !isInner(key));
  const objects = new Map(listed.map((object) => [object.key, object]));
  const within = (folder: string): ObjectInfo[] => listed.filter(({ key }) => key.startsWith(`${folder}/`));

  const byRun = group(within(keys.runs), ({ key }) => key.split("/")[1].replace(/\.arrow$/, ""));
  const runs = await pMap([...byRun.keys()].sort().reverse(), (id) => readRun(store, id, byRun.get(id) ?? []), {
    concurrency: 4,
  });
  const schedules = new Map<string, StoredSchedule>();
  for (const { key } of within(keys.schedules)) {
    const schedule = await store.find(key, scheduleCodec);
    if (schedule) schedules.set(key, schedule);
  }

  const [records, outcomeCache] = [lruCache<string[] | undefined>(), lruCache<Outcome | undefined>()];
  const readRecord = (key: string): Promise<string[] | undefined> =>
    records(key, async () => {
      const record = await store.find(key, recordLinks);
      return record && [...new Set([key, ...record.results.map((result) => containerOf(result.key))])];
    });
  const readOutcome = (key: string): Promise<Outcome | undefined> =>
    outcomeCache(key, async () => (objects.has(key) ? store.find(key, outcomeLink) : undefined));

  function subjectsOf(run: HeldRun, outcomes?: Outcomes): Promise<HeldSubject[]> {
    const { plan } = run;
    const arrays = plan?.rows.flatMap(({ array }) => array ?? []) ?? run.datasets.flatMap(({ arrays }) => arrays);
    const recordOf = recordFinder(run.settled);
    const subjects: { name: string; origin: string[]; settled?: string }[] = [
      ...arrays.map((array) => ({ name: array.name, origin: originOf(array), settled: recordOf(array) })),
      ...(plan?.groups ?? []).map(({ name, members }) => ({ name, origin: [members] })),
    ];
    return pMap(
      subjects,
      async ({ name, origin, settled }) => {
        const known: Outcome | undefined = settled ? { record: settled } : outcomes?.get(name);
        const { record, isPartial } = known ?? (await readOutcome(keys.outcome(run.id, name))) ?? {};
        const results = record ? await readRecord(record) : undefined;
        return { origin, isDone: Boolean(results) && !isPartial, results: results ?? [] };
      },
      IN_PARALLEL,
    );
  }
  return { store, objects, runs, schedules, subjectsOf };
}

async function readRun(store: Store, id: string, own: ObjectInfo[]): Promise<HeldRun> {
  // The ending before the owner, who goes last: a run that ends meanwhile is still taken for live.
  const ending = await store.find(keys.ending(id), endingCodec);
  const [manifest, plan, owner, follower] = await Promise.all([
    store.find(keys.manifest(id), manifestCodec),
    store.find(keys.plan(id), planCodec),
    store.find(keys.owner(id), ownerCodec),
    store.find(keys.follower(id), ownerCodec),
  ]);
  const quietMs = Date.now() - own.reduce((last, { modified }) => Math.max(last, modified), 0);
  const holders = [owner, follower].map((process) => process && holderState(process));
  const isOpen = own.some(({ key }) => key === keys.manifest(id)) && !own.some(({ key }) => key === keys.ending(id));
  const isLive = holders.includes("alive") || (isOpen && holders[0] !== "dead" && quietMs < ABANDONED_AFTER_MS);
  const isStopping = ending?.state === "cancelled" && (isLive || (!owner && quietMs < STOPPING_MS));
  const settled = await readSettled(
    store,
    id,
    ORIGINS.filter((origin) => own.some(({ key }) => key === keys.settled(id, origin))),
  );
  const loads = new Map(settled.map(({ index, loaded }) => [index, loaded]));
  const datasets = await pMap(
    manifest?.datasets ?? [],
    async (request, place) => {
      const index = request.index ?? place;
      return readDataset(
        store,
        request,
        index,
        loads.get(index) ?? (await store.find(keys.dataset(id, index), loadedCodec)),
        plan,
      );
    },
    IN_PARALLEL,
  );
  return {
    id,
    manifest,
    plan,
    ending,
    activity: isStopping ? "stopping" : isLive ? "under way" : undefined,
    datasets,
    settled,
    own,
  };
}

async function readDataset(
  store: Store,
  request: DatasetRequest,
  index: number,
  loaded?: LoadedDataset,
  plan?: Plan,
): Promise<HeldDataset> {
  // Where that record is damaged, the plan still leads to all that an export reads.
  const rows = loaded
    ? []
    : (plan?.rows ?? []).filter(({ dataset, array }) =>
        [array?.entry ?? dataset, dataset.replace(/-GPL\d+$/, "")].includes(request.name),
      );
  const arrays = loaded?.arrays ?? rows.flatMap(({ array }) => array ?? []);
  const inputs = loaded?.inputs ?? plan?.inputs.filter(({ dataset }) => dataset === request.name) ?? [];
  return {
    request,
    index,
    names: new Set([
      request.name,
      ...[...arrays, ...rows, ...(loaded?.failedParts ?? [])].map(({ dataset }) => dataset),
    ]),
    isLoaded: Boolean(loaded),
    arrays,
    files: [...request.uploads, ...inputs].map(({ sha256 }) => keys.file(sha256)),
    objects: loaded
      ? [...loaded.objects, ...(loaded.caches ?? [])]
      : [
          ...(await matricesOf(store, arrays)),
          ...arrays.flatMap(originOf),
          ...arrays.flatMap(({ patients, symbols, knownGenes, signatures }) =>
            [patients, symbols, knownGenes, signatures].flatMap((id) => (id ? keys.names(id) : [])),
          ),
        ],
  };
}

/** The keys of the numbers that arrays are drawn from. */
export async function matricesOf(store: Store, arrays: PlannedArray[]): Promise<string[]> {
  const found = new Map<string, string>();
  for (const { dataset, array } of arrays) {
    const selection = found.has(dataset) ? undefined : await store.find(keys.selection(array), selectionCodec);
    if (selection) found.set(dataset, keys.matrix(selection.matrix));
  }
  return [...found.values()];
}

/** Without a manifest, a run's folder is that of one about to begin, or a leftover. */
export const isListed = ({ id, own }: HeldRun): boolean => own.some(({ key }) => key === keys.manifest(id));
