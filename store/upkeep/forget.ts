import { resolve, sep } from "node:path";
import * as z from "zod";
import { type Entry, SOURCE_FIELDS } from "../../catalog/entry.ts";
import { classFileBeside, datasetName } from "../../catalog/file-names.ts";
import { InputError } from "../../catalog/input-error.ts";
import { recordOf, rowsOf } from "../codec.ts";
import type { StoreError } from "../errors.ts";
import { keys } from "../keys.ts";
import type { ObjectInfo } from "../objects.ts";
import type { Store } from "../store.ts";
import type { PlannedArray } from "../tables/array.ts";
import { loadedCodec, manifestCodec, type Plan, planCodec, pulseCodec } from "../tables/run.ts";
import { type StoredSchedule, scheduleCodec } from "../tables/schedule.ts";
import { ORIGINS, settledCodec } from "../tables/settled.ts";
import { findGarbage, removeGarbage } from "./garbage.ts";
import { type HeldDataset, type HeldRun, type Inventory, isListed, matricesOf } from "./inventory.ts";

const NAMES_SHOWN = 10;
const BULKY = /^(files|matrices|checkpoints|bundles|results)\/|\/(report|parts|\w+-records)\.arrow$/;

/** What is known of the dataset, kept until it is all gone: a command that is cut short has destroyed the other clues. */
const tracesCodec = recordOf(z.object({ matrices: z.array(z.string()), banned: z.array(z.string()) }));
const memberLinks = rowsOf(z.object({ array: z.object({ dataset: z.string() }) }));
const cohortLink = recordOf(z.object({ matrix: z.string() }));
const entryLinks = z.looseObject({ name: z.string(), source: z.string(), cohort: z.string().optional() });
type EntryLinks = z.infer<typeof entryLinks>;

/** Such a note may name the samples of any other table that shares the sheet. */
const isOfSpareIds = (note: string): boolean => note.startsWith("In the sample sheet but not in the table");
const hasSpareIds = ({ notes }: PlannedArray): boolean => notes.some(isOfSpareIds);
const withoutSpareIds = (array: PlannedArray): PlannedArray => ({
  ...array,
  notes: array.notes.filter((note) => !isOfSpareIds(note)),
});

export interface Forgetting {
  /** The datasets that go: the one named, and those that hold its numbers or were tested on them. */
  datasets: string[];
  sources: string[];
  /** The runs that held nothing else, and those that go on without it. */
  removed: HeldRun[];
  trimmed: HeldRun[];
  /** Live runs that hold it. While there is one, nothing may be applied. */
  blocking: HeldRun[];
  trimmedSchedules: number;
  /** Its files that stay, because a live run or a schedule reads them for another dataset. */
  sharedFiles: string[];
  garbage: ObjectInfo[];
  apply(confirm: () => void): Promise<void>;
}

/** `wanted` is the name or the source of a dataset or of a cohort. */
export async function planForgetting(inventory: Inventory, wanted: string): Promise<Forgetting> {
  const { store } = inventory;
  const tracesKey = keys.forgetting(wanted);
  const traces = await store.find(tracesKey, tracesCodec);
  const [matrices, banned] = [new Set(traces?.matrices), new Set(traces?.banned)];
  const isSource = (source?: string): boolean => source === wanted || source === resolve(wanted);
  const isOwn = ({ name, source }: EntryLinks): boolean => name === wanted || isSource(source);
  const isCohort = ({ cohort }: EntryLinks): boolean =>
    cohort !== undefined && (isSource(cohort) || datasetName(cohort) === wanted);

  const held = inventory.runs.flatMap(({ datasets }) => datasets);
  const victims = new Set<HeldDataset>();
  const sources = new Set<string>();
  const noteSources = (entry: EntryLinks, isNamed = isOwn(entry)): void => {
    if (isNamed) sources.add(entry.source);
    if (entry.cohort && isCohort(entry)) sources.add(entry.cohort);
  };
  for (const schedule of inventory.schedules.values()) {
    for (const entry of schedule.sources.flatMap(({ entries }) => entries)) noteSources(JSON.parse(entry));
  }
  for (const dataset of held) {
    const entry = entryLinks.parse(JSON.parse(dataset.request.entry));
    const isNamed = isOwn(entry) || dataset.names.has(wanted);
    if (!isNamed && !isCohort(entry)) continue;
    victims.add(dataset);
    noteSources(entry, isNamed);
    for (const key of await (isNamed ? ownMatrices(store, dataset) : cohortMatrices(store, dataset))) matrices.add(key);
  }
  if (sources.size > 1) throw ambiguousName(wanted, sources);
  for (const dataset of held) if (dataset.objects.some((key) => matrices.has(key))) victims.add(dataset);
  // Several datasets may have been tested on one cohort, and those that stay need it.
  const staysAsCohort = new Set(held.filter((dataset) => !victims.has(dataset)).flatMap(cohortsOf));
  for (const dataset of victims) {
    for (const key of [...dataset.files, ...cohortsOf(dataset)]) if (!staysAsCohort.has(key)) banned.add(key);
  }

  const names = new Set([...victims].map(({ request }) => request.name));
  function revise(text: string): string | undefined {
    const entry: EntryLinks = JSON.parse(text);
    if (isOwn(entry)) return undefined;
    if (isCohort(entry))
      return JSON.stringify(Object.fromEntries(Object.entries(entry).filter(([field]) => !field.startsWith("cohort"))));
    return [...victims].some(({ request }) => request.entry === text) ? undefined : text;
  }
  const schedules = new Map([...inventory.schedules].map(([key, schedule]) => [key, revised(schedule, revise)]));
  const rewritten = [...schedules].filter(([key, schedule]) => schedule !== inventory.schedules.get(key));
  const isHalfPruned = inventory.runs.some(({ manifest, plan }) => !manifest && plan && mentions(plan, wanted));
  if (victims.size === 0 && rewritten.length === 0 && !traces && !isHalfPruned)
    throw unknownDataset(store, wanted, held);

  const direct = inventory.runs.filter(({ datasets }) => datasets.some((dataset) => victims.has(dataset)));
  // The night after lists what has changed, such as the joint panel that the dataset was part of.
  const isNear = (run: HeldRun): boolean => direct.some(({ id }) => id === run.id || id === run.plan?.since);
  const quoting = new Set(
    inventory.runs
      .flatMap(({ manifest, datasets }) => (manifest?.build ? [] : datasets))
      .filter(({ files, arrays }) => files.some((key) => banned.has(key)) && arrays.some(hasSpareIds)),
  );
  const holders = inventory.runs.filter((run) => isNear(run) || run.datasets.some((dataset) => quoting.has(dataset)));
  const trimmed: HeldRun[] = [];
  for (const run of holders) {
    if (run.datasets.some((dataset) => !victims.has(dataset)))
      trimmed.push(await withoutDatasets(inventory, run, victims));
  }
  // Nothing tells what a run with a damaged manifest holds, and no command can open it.
  const runs = inventory.runs.flatMap((run) => {
    if (holders.includes(run)) return trimmed.find(({ id }) => id === run.id) ?? [];
    return run.manifest || run.activity ? run : [];
  });
  const garbage = await findGarbage(inventory, { runs, schedules, banned });
  const doomed = new Set(garbage.map(({ key }) => key));
  const inputs = holders.flatMap(({ plan }) => plan?.inputs ?? []).filter(({ dataset }) => names.has(dataset));
  const staying = inputs.filter(
    ({ sha256 }) => inventory.objects.has(keys.file(sha256)) && !doomed.has(keys.file(sha256)),
  );

  async function writeRevisions(): Promise<void> {
    await store.write(tracesKey, tracesCodec, { matrices: [...matrices], banned: [...banned] });
    for (const [key, schedule] of rewritten) await store.write(key, scheduleCodec, schedule);
    for (const run of trimmed) await rewrite(store, run, quoting);
  }

  return {
    datasets: names.size > 0 ? [...names] : [wanted],
    sources: [...new Set([...victims].map(({ request }) => JSON.parse(request.entry).source))],
    removed: inventory.runs.filter((run) => isListed(run) && !runs.some(({ id }) => id === run.id)),
    trimmed,
    blocking: holders.filter(({ activity }) => activity),
    trimmedSchedules: rewritten.length,
    sharedFiles: [...new Set(staying.map(({ name }) => name))],
    garbage,
    async apply(confirm) {
      confirm();
      await writeRevisions().catch(async (error: StoreError) => {
        if (!error.isFull) throw error;
        // These free the room, and no clue to what else must go lies in them.
        await store.objects.deleteAll([...doomed].filter((key) => BULKY.test(key)));
        await writeRevisions();
      });
      await removeGarbage(inventory, garbage, confirm);
      await store.objects.deleteAll([tracesKey]);
    },
  };
}

function cohortsOf({ arrays }: HeldDataset): string[] {
  return [...new Set(arrays.flatMap(({ cohort }) => (cohort ? keys.cohort(cohort) : [])))];
}

async function ownMatrices(store: Store, { request, arrays, objects }: HeldDataset): Promise<string[]> {
  const hasCohort = entryLinks.parse(JSON.parse(request.entry)).cohort !== undefined;
  return hasCohort ? matricesOf(store, arrays) : objects.filter((key) => key.startsWith("matrices/"));
}

async function cohortMatrices(store: Store, dataset: HeldDataset): Promise<string[]> {
  const cohorts = await Promise.all(cohortsOf(dataset).map((key) => store.find(key, cohortLink)));
  return cohorts.flatMap((cohort) => (cohort ? keys.matrix(cohort.matrix) : []));
}

function mentions({ rows, inputs }: Plan, wanted: string): boolean {
  const names = [...rows, ...inputs].map(({ dataset }) => dataset);
  return names.includes(wanted) || inputs.some(({ name }) => datasetName(name) === datasetName(wanted));
}

function ambiguousName(wanted: string, sources: Set<string>): InputError {
  const lines = [...sources].sort().map((source) => `\n  ${source}`);
  return new InputError(
    `Nothing was removed: ${sources.size} datasets go by the name ${wanted}. Give the source of one:${lines.join("")}`,
  );
}

function unknownDataset({ location }: Store, wanted: string, held: HeldDataset[]): InputError {
  // Within one run, files of one name each get a suffix.
  const sources = held.map(({ request }) => entryLinks.parse(JSON.parse(request.entry)).source);
  const namesakes = new Set(sources.filter((source) => datasetName(source) === wanted));
  if (namesakes.size > 1) return ambiguousName(wanted, namesakes);
  const names = [...new Set(held.map(({ request }) => request.name))];
  const more = names.length > NAMES_SHOWN ? ", and those that `matryoshka runs --json` lists" : "";
  return new InputError(
    `No run or schedule in the store ${location} has a dataset ${wanted}. ` +
      (names.length > 0 ? `It has ${names.slice(0, NAMES_SHOWN).join(", ")}${more}. ` : "") +
      "`matryoshka prune` removes whatever belongs to no run.",
  );
}

/** The same schedule, if no entry goes or changes. */
function revised(schedule: StoredSchedule, revise: (entry: string) => string | undefined): StoredSchedule {
  const sources = schedule.sources.map((source) => {
    const entries = source.entries.flatMap((entry) => revise(entry) ?? []);
    return entries.join() === source.entries.join() ? source : { ...source, entries, isTrimmed: true };
  });
  if (sources.every((source, index) => source === schedule.sources[index])) return schedule;
  const entries = sources.flatMap(({ entries }) => entries.map((entry): Entry => JSON.parse(entry)));
  const named = entries.flatMap((entry) => SOURCE_FIELDS.flatMap((field) => entry[field] ?? []));
  const paths = [...named, ...named.flatMap(classFileBeside)];
  // A folder of samples is one source.
  const isRead = (file: string): boolean => paths.some((path) => file === path || file.startsWith(path + sep));
  const uploads = schedule.uploads.filter(({ source }) => isRead(source));
  return { ...schedule, sources, uploads };
}

/** The run as it will be: without those datasets, their arrays, and every group that one of them was in. */
async function withoutDatasets(
  { store, runs }: Inventory,
  run: HeldRun,
  victims: ReadonlySet<HeldDataset>,
): Promise<HeldRun> {
  const datasets = run.datasets.filter((dataset) => !victims.has(dataset));
  const names = new Set(datasets.flatMap(({ names }) => [...names]));
  const stays = ({ dataset }: { dataset: string }): boolean => names.has(dataset);
  // Its changes name its own datasets and the night before's, which may have been pruned since.
  const before = runs.find(({ id }) => id === run.plan?.since)?.datasets ?? [...victims];
  const gone = new Set([...run.datasets, ...before].flatMap((own) => (victims.has(own) ? [...own.names] : [])));
  const groups = [];
  for (const group of run.plan?.groups ?? []) {
    if ((await store.find(group.members, memberLinks))?.every(({ array }) => stays(array))) groups.push(group);
  }
  const plan = run.plan && {
    ...run.plan,
    rows: run.plan.rows.filter(stays),
    inputs: run.plan.inputs.filter(stays),
    // A group's change has no dataset.
    changes: run.plan.changes?.filter(({ dataset }) => dataset && !gone.has(dataset)),
    groups,
  };
  return {
    ...run,
    manifest: run.manifest && {
      ...run.manifest,
      datasets: datasets.map(({ request, index }) => ({ ...request, index })),
    },
    plan,
    datasets,
  };
}

/** The manifest is last: while it names the dataset, a repeated command does all of this again. */
async function rewrite(store: Store, run: HeldRun, quoting: ReadonlySet<HeldDataset>): Promise<void> {
  const { id, manifest, plan, datasets, own } = run;
  // It has rows of every dataset. Without it, an export renders them anew.
  await store.objects.delete(keys.report(id));
  const subjects = new Set(
    [...(plan?.rows ?? []), ...(plan?.groups ?? []), ...datasets.map(({ request }) => request)].map(({ name }) => name),
  );
  for (const { key } of own.filter(({ key }) => key.startsWith(keys.pulses(id)))) {
    // A worker's error may quote a sample.
    const rows = ((await store.find(key, pulseCodec)) ?? []).map((row) =>
      subjects.has(row.subject) ? row : { ...row, subject: "", error: undefined },
    );
    await store.write(key, pulseCodec, rows);
  }
  const quoters = datasets.filter((dataset) => quoting.has(dataset));
  const rows = plan?.rows.map((row) =>
    row.array && quoters.some(({ names }) => names.has(row.dataset))
      ? { ...row, array: withoutSpareIds(row.array) }
      : row,
  );
  await (plan && rows ? store.write(keys.plan(id), planCodec, { ...plan, rows }) : store.objects.delete(keys.plan(id)));
  for (const key of quoters.map(({ index }) => keys.dataset(id, index))) {
    const loaded = await store.find(key, loadedCodec);
    if (loaded) await store.write(key, loadedCodec, { ...loaded, arrays: loaded.arrays.map(withoutSpareIds) });
  }
  const staying = new Set(datasets.map(({ index }) => index));
  for (const key of ORIGINS.map((origin) => keys.settled(id, origin))) {
    if (!own.some((object) => object.key === key)) continue;
    const settled = (await store.find(key, settledCodec)) ?? [];
    await store.write(
      key,
      settledCodec,
      settled.filter(({ index }) => staying.has(index)),
    );
  }
  if (manifest) await store.write(keys.manifest(id), manifestCodec, manifest);
}
