import type { Entry } from "../../catalog/entry.ts";
import type { SampleFlow } from "../../catalog/sample-flow.ts";
import type { PlannedArray } from "./array.ts";
import type { Ending, PlannedGroup } from "./run.ts";

/** One array of a run, or a dataset that has no arrays: because it is still loading, or failed to. */
export interface ArrayStateOf<Figures> {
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

export type GroupStateOf<Figures> = PlannedGroup & Omit<ArrayStateOf<Figures>, "dataset" | "array">;

export interface RunProgress {
  /** "stopped": its process died before it ended. */
  stage: "loading" | "screening" | "stopped" | Ending["state"];
  fraction: number;
  secondsLeft?: number;
}

/** What a dataset's entry says of its values and samples. */
export interface DatasetSettings extends Pick<Entry, "merge" | "transform" | "impute" | "setAside" | "cohortRescale"> {
  name: string;
  /** The name of its entry, which may give several datasets. */
  entry: string;
  /** Absent if its table was not read. */
  samples?: SampleFlow;
}
