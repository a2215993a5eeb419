import type { Figures } from "../steps/index.ts";
import type { RunOptions } from "../steps/options.ts";
import type { Fate } from "../store/ownership.ts";
import type { PlannedArray } from "../store/tables/array.ts";
import type { Change, Ending, Manifest, Owner, Plan, PlannedGroup } from "../store/tables/run.ts";

/** One array of a run, or a dataset that has no arrays: because it is still loading, or failed to. */
export interface ArrayState {
  name: string;
  dataset: string;
  status: "waiting" | "running" | "done" | "failed";
  array?: PlannedArray;
  /** The key of its record: of all steps once it is done, and before that of those that come first. */
  record?: string;
  figures?: Figures;
  /** The steps that workers are on. */
  steps: string[];
  /** The highest attempt at any of its activities. */
  attempts: number;
  /** Why it failed; or the last fault, while it is being tried again. */
  error?: string;
  /** It counts as failed because the run has finished, and the store has lost how it ended. */
  isDamaged?: boolean;
  fraction: number;
  secondsLeft?: number;
}

export type GroupState = PlannedGroup & Omit<ArrayState, "dataset" | "array">;

/** A run as its store shows it at one moment. */
export interface RunState {
  manifest: Manifest;
  options: RunOptions;
  /** "stopped": its process died before it ended. */
  stage: "loading" | "screening" | "stopped" | Ending["state"];
  /** The process of an embedded run, until it has written the export. */
  owner?: Owner & { fate: Fate };
  /** Milliseconds since 1970. */
  ended?: number;
  /** What the workers have spent on it. Version 0.1.0 did not say. */
  cpuSeconds?: number;
  /** For a schedule's night: the run of the night before, and what differs. */
  since?: string;
  changes?: Change[];
  /** The export folder was left with its earlier export, which has results that this one lacks. */
  isWithheld?: boolean;
  arrays: ArrayState[];
  groups: GroupState[];
  inputs: Plan["inputs"];
  fraction: number;
  secondsLeft?: number;
  /** Milliseconds since 1970, when a worker last reported. */
  lastActive?: number;
}

/** The name of an array or a group whose outcome the finished run has lost. */
export function damagedOne({ arrays, groups }: RunState): string | undefined {
  return [...arrays, ...groups].find(({ isDamaged }) => isDamaged)?.name;
}
