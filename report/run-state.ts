import type { Figures } from "../steps/index.ts";
import type { RunOptions } from "../steps/options.ts";
import type { PlannedArray } from "../store/tables/array.ts";
import type { Ending, Manifest, Plan, PlannedGroup } from "../store/tables/run.ts";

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
  owner?: "alive" | "dead";
  arrays: ArrayState[];
  groups: GroupState[];
  inputs: Plan["inputs"];
  fraction: number;
  secondsLeft?: number;
  /** Milliseconds since 1970, when a worker last reported. */
  lastActive?: number;
}
