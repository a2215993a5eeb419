import type { Figures } from "../steps/index.ts";
import type { RunOptions } from "../steps/options.ts";
import type { HolderState } from "../store/lease.ts";
import type { Change, Manifest, Owner, Plan } from "../store/tables/run.ts";
import type { ArrayStateOf, GroupStateOf, RunProgress } from "../store/tables/states.ts";

export type ArrayState = ArrayStateOf<Figures>;
export type GroupState = GroupStateOf<Figures>;

/** A run as its store shows it at one moment. */
export interface RunState extends RunProgress {
  manifest: Manifest;
  options: RunOptions;
  /** The process of an embedded run, until it has written the export. */
  owner?: Owner & { state: HolderState };
  /** Milliseconds since 1970. */
  ended?: number;
  /** What the workers have spent on it. */
  cpuSeconds?: number;
  /** For a schedule's night: the run of the night before, and what differs. */
  since?: string;
  changes?: Change[];
  /** The export folder was left with its earlier export, which has results that this one lacks. */
  isWithheld?: boolean;
  arrays: ArrayState[];
  groups: GroupState[];
  inputs: Plan["inputs"];
  /** Milliseconds since 1970, when a worker last reported. */
  lastActive?: number;
}

/** The name of an array or a group whose outcome the finished run has lost. */
export function damagedOne({ arrays, groups }: RunState): string | undefined {
  return [...arrays, ...groups].find(({ isDamaged }) => isDamaged)?.name;
}
