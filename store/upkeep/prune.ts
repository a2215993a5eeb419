import type { ObjectInfo } from "../objects.ts";
import { findGarbage, removeGarbage } from "./garbage.ts";
import { type HeldRun, type Inventory, isListed } from "./inventory.ts";
import { withLatestResults } from "./latest-results.ts";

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

/** With no condition, the runs of the last 30 days stay, and so does any with results that no later run has replaced. */
export async function planPruning(inventory: Inventory, rule: PruneRule): Promise<Pruning> {
  const isDefault = Object.values(rule).every((condition) => condition === undefined);
  const { runs: named, keep = 0, olderThanDays = isDefault ? DEFAULT_DAYS : undefined } = rule;
  const listed = inventory.runs.filter(isListed);
  const latest = isDefault ? await withLatestResults(inventory, listed) : new Set();
  const isOld = ({ manifest, own }: HeldRun): boolean =>
    olderThanDays === undefined ||
    Date.now() - (manifest ? Date.parse(manifest.started) : own[0].modified) >= olderThanDays * DAY_MS;
  const chosen = listed
    .slice(keep)
    .filter((run) => isOld(run) && !latest.has(run) && (!named || named.includes(run.id)));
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
