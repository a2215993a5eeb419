import { finishRun } from "./finish-run.ts";
import { loadDataset } from "./loading/load-dataset.ts";
import { openScheduledRun } from "./open-scheduled-run.ts";
import { reuseDatasets } from "./reuse/reuse-datasets.ts";
import { computeUnit, finishSubject, planUnits } from "./subjects.ts";

/** The activities that run in the thread pool. */
export const COMPUTE = {
  openScheduledRun,
  reuseDatasets,
  loadDataset,
  planUnits,
  computeUnit,
  finishSubject,
  finishRun,
};

export type ComputeName = keyof typeof COMPUTE;

export type ComputeActivities = {
  [Name in ComputeName]: (job: Parameters<(typeof COMPUTE)[Name]>[0]) => ReturnType<(typeof COMPUTE)[Name]>;
};
