import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { rollups, sum } from "d3-array";
import prettyBytes from "pretty-bytes";
import { InputError } from "../../catalog/input-error.ts";
import { normalSource } from "../../catalog/sources/normal-source.ts";
import { sourceKind } from "../../catalog/sources/source-kind.ts";
import { count } from "../../catalog/wording.ts";
import { withClaim } from "../../store/claims.ts";
import type { ObjectInfo } from "../../store/objects.ts";
import { checkFormat, openStore, type Store } from "../../store/store.ts";
import { type Forgetting, planForgetting } from "../../store/upkeep/forget.ts";
import { type HeldRun, type Inventory, isListed, takeInventory } from "../../store/upkeep/inventory.ts";
import { type PruneRule, type Pruning, planPruning } from "../../store/upkeep/prune.ts";
import { tell } from "../exit.ts";
import { print, printTable } from "../print-table.ts";

const EXPORTS_STAY =
  "Exports on disk are not touched, nor are backups or a bucket's old versions: remove those yourself.";
const RUNS_SHOWN = 20;
/** A cancelled run's workers hear of it with their next heartbeat. */
const STOPPING_POLLS = 30;

const KINDS: Record<string, string> = {
  files: "uploads and downloads",
  downloads: "uploads and downloads",
  partial: "uploads and downloads",
  runs: "records of runs",
  results: "results and rendered files",
  checkpoints: "results and rendered files",
  bundles: "results and rendered files",
};

export interface RemovalFlags {
  store: string;
  yes?: boolean;
  keep?: number;
  olderThan?: number;
}

interface Removal {
  garbage: ObjectInfo[];
  apply(confirm: () => void): Promise<void>;
}

export async function prune(named: string[], flags: RemovalFlags): Promise<void> {
  let rule: PruneRule = {
    runs: named.length > 0 ? [...named] : undefined,
    keep: flags.keep,
    olderThanDays: flags.olderThan,
  };
  const store = await openExisting(flags.store);
  async function plan(): Promise<Pruning> {
    const inventory = await takeInventory(store);
    const pruning = await planPruning(inventory, rule);
    // Only runs that the user was shown are removed.
    rule = { runs: pruning.removed.map(({ id }) => id) };
    for (const id of named.splice(0).filter((id) => !inventory.runs.some((run) => run.id === id && isListed(run)))) {
      tell(`The store holds no run ${id}.`);
    }
    return pruning;
  }
  await remove(store, flags, plan, ({ removed, spared, garbage }) => {
    printIds("To remove", removed);
    printIds("To stay, being under way", spared);
    if (removed.length === 0) print("No run is to be removed. --keep and --older-than choose which are.");
    return garbage.length > 0;
  });
}

export async function forget(given: string, flags: RemovalFlags): Promise<void> {
  // An address is stored, and shown, without its credentials. A path may as well be a name.
  const source = normalSource(given, ".");
  const dataset = sourceKind(source) === "file" ? given : source;
  const store = await openExisting(flags.store);
  let inventory: Inventory;
  async function plan(): Promise<Forgetting> {
    for (let poll = 0; ; poll++) {
      inventory = await takeInventory(store);
      const forgetting = await planForgetting(inventory, dataset);
      const [run] = forgetting.blocking;
      if (!run) return forgetting;
      if (poll === STOPPING_POLLS || forgetting.blocking.some(({ activity }) => activity !== "stopping")) {
        throw new Error(
          `Nothing was removed: the run ${run.id} is using ${dataset}. Let it end, or \`matryoshka cancel ${run.id}\`.`,
        );
      }
      await sleep(1000);
    }
  }
  await remove(store, flags, plan, ({ datasets, sources, removed, trimmed, trimmedSchedules, sharedFiles }) => {
    print(`To forget: ${datasets.join(", ")}.`);
    for (const source of sources) print(`  from ${source}`);
    if (datasets.some((name) => name !== dataset))
      print(`Each is ${dataset}, holds the same numbers, or goes from the runs that tested it on those samples.`);
    printIds("To remove whole", removed);
    printIds("To keep, with their other datasets", trimmed);
    if (trimmedSchedules > 0) print(`It is taken out of ${count(trimmedSchedules, "schedule")}.`);
    if (inventory.schedules.size > 0)
      print("A schedule whose workers read it from a folder or catalog brings it back, until you remove it there.");
    if (sharedFiles.length > 0)
      print(`To stay, since a live run or a schedule reads them for another dataset: ${sharedFiles.join(", ")}.`);
    return true;
  });
}

async function openExisting(location: string): Promise<Store> {
  const store = await openStore(location);
  if (!(await checkFormat(store))) throw new InputError(`There is no store at ${location}. Name another with --store.`);
  return store;
}

/** Other runs go on while the user is asked, so the plan is made again afterwards. `show` returns false if it is empty. */
async function remove<Plan extends Removal>(
  store: Store,
  { yes }: RemovalFlags,
  plan: () => Promise<Plan>,
  show: (planned: Plan) => boolean,
): Promise<void> {
  function present(planned: Plan): boolean {
    const hasWork = show(planned);
    printGarbage(planned.garbage);
    print(EXPORTS_STAY);
    return hasWork;
  }
  if (!yes && !(present(await plan()) && (await agrees()))) return print("Nothing was removed.");
  async function sweep(confirm: () => void): Promise<void> {
    const planned = await plan();
    if (yes) present(planned);
    await planned.apply(confirm);
    print(`Removed ${count(planned.garbage.length, "object")}, ${bytesOf(planned.garbage)}.`);
  }
  await withClaim(store.objects, "sweep", sweep, {
    onWait: () => tell("Waiting for a dataset to load, or for another prune or forget."),
  });
}

const bytesOf = (objects: ObjectInfo[]): string => prettyBytes(sum(objects, ({ size }) => size));

function printIds(heading: string, runs: HeldRun[]): void {
  if (runs.length === 0) return;
  print(`${heading}: ${count(runs.length, "run")}`);
  for (const { id } of runs.slice(0, RUNS_SHOWN)) print(`  ${id}`);
  if (runs.length > RUNS_SHOWN) print(`  … and older ones, back to ${runs.at(-1)?.id}`);
}

function printGarbage(garbage: ObjectInfo[]): void {
  if (garbage.length === 0) return;
  const kinds = rollups(
    garbage,
    (objects) => objects,
    ({ key }) => KINDS[key.split("/")[0]] ?? "matrices and sample lists",
  );
  print("");
  printTable(
    {
      "To remove": ([kind]) => kind,
      Objects: ([, objects]) => objects.length,
      Size: ([, objects]) => bytesOf(objects),
    },
    kinds,
  );
  print("");
}

async function agrees(): Promise<boolean> {
  process.stderr.write("This can't be undone. Go on? [y/N] ");
  for await (const answer of createInterface({ input: process.stdin })) return /^y(es)?$/i.test(answer.trim());
  throw new InputError("There was no answer, so nothing was removed. Add --yes to go on without the question.");
}
