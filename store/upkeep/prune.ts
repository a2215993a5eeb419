import type { ObjectInfo } from "../objects.ts";
import { findGarbage, removeGarbage } from "./garbage.ts";
import { type HeldRun, type Inventory, isListed } from "./inventory.ts";

export const DEFAULT_DAYS = 30;
const DAY_MS = 24 * 3600_000;

/** A run goes if it meets every condition that is given. */
export interface PruneRule {
  runs?: string[];
  /** It is not among this many newest. */
  keep?: number;
  olderThanDays?: number;
}

export interface Pruning {
  removed: HeldRun[];
  /** The runs that meet the rule, but are live. */
  spared: HeldRun[];
  garbage: ObjectInfo[];
  apply(confirm: () => void): Promise<void>;
}

/** With no condition, the runs of the last 30 days stay, and so does the last finished run of each dataset. */
export async function planPruning(inventory: Inventory, rule: PruneRule): Promise<Pruning> {
  const isDefault = Object.values(rule).every((condition) => condition === undefined);
  const { runs: named, keep = 0, olderThanDays = isDefault ? DEFAULT_DAYS : undefined } = rule;
  const listed = inventory.runs.filter(isListed);
  const lastWords = isDefault ? await lastWithResults(inventory, listed) : new Set();
  const isOld = ({ manifest, own }: HeldRun): boolean =>
    olderThanDays === undefined ||
    Date.now() - (manifest ? Date.parse(manifest.started) : own[0].modified) >= olderThanDays * DAY_MS;
  const chosen = listed
    .slice(keep)
    .filter((run) => isOld(run) && !lastWords.has(run) && (!named || named.includes(run.id)));
  const removed = chosen.filter(({ activity }) => !activity);
  const runs = inventory.runs.filter((run) => run.activity || (isListed(run) && !removed.includes(run)));
  const garbage = await findGarbage(inventory, { runs, schedules: inventory.schedules });
  return {
    removed,
    spared: chosen.filter(({ activity }) => activity),
    garbage,
    apply: (confirm) => removeGarbage(inventory, garbage, confirm),
  };
}

async function lastWithResults({ subjectsOf }: Inventory, newestFirst: HeldRun[]): Promise<Set<HeldRun>> {
  const last = new Map<string, HeldRun>();
  for (const run of newestFirst.filter(({ ending }) => ending?.state === "finished")) {
    const unseen = run.datasets.filter(({ request }) => !last.has(request.name));
    const subjects = unseen.length > 0 ? await subjectsOf(run) : [];
    const done = new Set(subjects.flatMap(({ isDone, origin }) => (isDone ? origin : [])));
    for (const { request, objects } of unseen) if (objects.some((key) => done.has(key))) last.set(request.name, run);
  }
  return new Set(last.values());
}
