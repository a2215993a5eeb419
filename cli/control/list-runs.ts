import { rollups, sum } from "d3-array";
import pMap from "p-map";
import prettyBytes from "pretty-bytes";
import { count, list } from "../../catalog/wording.ts";
import { runReader } from "../../report/run-reader.ts";
import type { RunState } from "../../report/run-state.ts";
import type { Columns } from "../../store/csv.ts";
import { DamageError } from "../../store/errors.ts";
import { checkFormat, openStore, type Store } from "../../store/store.ts";
import { neededBy } from "../../store/upkeep/garbage.ts";
import { type HeldRun, isListed, takeInventory } from "../../store/upkeep/inventory.ts";
import { localTime, print, printJson, printTable } from "../print-table.ts";
import { duration } from "../show-progress.ts";
import { type Status, statusOfStored } from "./read-status.ts";

type Described = Partial<Omit<ReturnType<typeof describe>, "state">> & { state: Status["state"] | "damaged" };
/** One run, as `--json` prints it, with the size of the objects that it needs, and of those that no other run needs. */
type Listing = Described & { bytes: number; own_bytes: number };

const COLUMNS: Columns<Listing> = {
  Run: ({ run }) => run,
  Started: ({ started }) => localTime(started === undefined ? undefined : new Date(started)),
  Schedule: ({ schedule }) => schedule,
  Sources: ({ datasets }) => datasets && list(datasets, String),
  State: ({ state }) => state,
  Done: ({ done }) => done,
  Failed: ({ failed }) => failed,
  Verdicts: ({ verdicts = {} }) =>
    Object.entries(verdicts)
      .map(([verdict, arrays]) => `${arrays} ${verdict}`)
      .join(", ") || undefined,
  Time: ({ seconds }) => (seconds === undefined ? undefined : duration(seconds)),
  "CPU time": ({ cpu_seconds }) => (cpu_seconds === undefined ? undefined : duration(cpu_seconds)),
  Space: ({ bytes }) => prettyBytes(bytes),
  "Its own": ({ own_bytes }) => prettyBytes(own_bytes),
};

/** Newest first. It only reads the store. */
export async function printRuns({ store: location, json }: { store: string; json?: boolean }): Promise<void> {
  const store = await openStore(location);
  await checkFormat(store);
  const inventory = await takeInventory(store);
  async function measure(run: HeldRun): Promise<{ listing: Described; needs: string[] }> {
    const stored = await readUnlessDamaged(store, run.id);
    const outcomes = stored && new Map([...stored.arrays, ...stored.groups].map((subject) => [subject.name, subject]));
    const needs = [...(await neededBy(inventory, run, outcomes))];
    return { listing: stored ? describe(stored) : { run: run.id, state: "damaged" }, needs };
  }
  const measured = await pMap(inventory.runs.filter(isListed), measure, { concurrency: 4 });
  const users = new Map(
    rollups(
      measured.flatMap(({ needs }) => needs),
      ({ length }) => length,
      (key) => key,
    ),
  );
  const bytesOf = (keys: Iterable<string>): number => sum(keys, (key) => inventory.objects.get(key)?.size);
  const runs = measured.map(
    ({ listing, needs }): Listing => ({
      ...listing,
      bytes: bytesOf(needs),
      own_bytes: bytesOf(needs.filter((key) => users.get(key) === 1)),
    }),
  );
  const bytes = bytesOf(inventory.objects.keys());
  if (json) return printJson({ runs, objects: inventory.objects.size, bytes });
  if (runs.length > 0) printTable(COLUMNS, runs);
  print(
    `${runs.length > 0 ? "\n" : ""}The store ${location} holds ${count(runs.length, "run")}, in ${prettyBytes(bytes)}.`,
  );
}

function readUnlessDamaged(store: Store, run: string): Promise<RunState | undefined> {
  return runReader(store, run).then(
    (read) => read(),
    (error: unknown) => (error instanceof DamageError ? undefined : Promise.reject(error)),
  );
}

function describe(stored: RunState) {
  const { manifest, arrays, ended, lastActive, cpuSeconds } = stored;
  const { state } = statusOfStored(stored);
  const end = ended ?? (state === "stopped" ? lastActive : Date.now());
  const verdicts = arrays.flatMap(({ figures }) => figures?.verdict ?? []).sort();
  return {
    run: manifest.run,
    state,
    started: manifest.started,
    schedule: manifest.schedule,
    datasets: manifest.datasets.map(({ name }) => name),
    sources: manifest.datasets.map(({ entry }) => JSON.parse(entry).source),
    arrays: arrays.length,
    done: arrays.filter(({ status }) => status === "done").length,
    failed: arrays.filter(({ status }) => status === "failed").length,
    verdicts: Object.fromEntries(
      rollups(
        verdicts,
        ({ length }) => length,
        (verdict) => verdict,
      ),
    ),
    seconds: end && (end - Date.parse(manifest.started)) / 1000,
    cpu_seconds: cpuSeconds,
  };
}
