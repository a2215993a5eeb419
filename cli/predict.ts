import { stat } from "node:fs/promises";
import { type CohortRequest, loadCohort } from "../activities/loading/load-cohort.ts";
import { localContext } from "../activities/runtime/context.ts";
import { entrySchema } from "../catalog/entry.ts";
import { isLocal } from "../catalog/expand-sources.ts";
import { InputError } from "../catalog/input-error.ts";
import { resolvePaths } from "../catalog/sources/normal-source.ts";
import { withScratch } from "../infra/scratch.ts";
import { fillExportFolder } from "../report/export/export-folder.ts";
import { openArray } from "../report/open-results.ts";
import type { RunState } from "../report/run-state.ts";
import { type CohortRow, cohortArrayFiles, cohortRows, cohortRunFiles } from "../steps/cohort/files.ts";
import { cohortStep } from "../steps/cohort/step.ts";
import type { CohortResult } from "../steps/cohort/tables.ts";
import { COHORT } from "../steps/cohort/tables.ts";
import { stepsOf } from "../steps/index.ts";
import { gather, recordCodec } from "../steps/records.ts";
import type { ArrayResults } from "../steps/results.ts";
import type { DatasetRequest } from "../store/tables/run.ts";
import { canPredict, findTrainedRun, readExport, type TrainedRun } from "./find-trained-run.ts";
import type { PredictFlags } from "./predict-flags.ts";
import { printPredictions } from "./print-predictions.ts";

/** Runs the step `cohort` in this process: scoring takes less time than starting a worker. */
export async function predict(table: string, flags: PredictFlags): Promise<void> {
  if (isLocal(table) && !(await stat(table).catch(() => undefined))?.isFile()) {
    throw new InputError(`There is no file ${table}.`);
  }
  const trained = await findTrainedRun(flags);
  const { run } = trained.state.manifest;
  const rows: CohortRow[] = [];
  await fillExportFolder(flags.out, async (write) => {
    await scoreArrays(table, flags, trained, async (results, result) => {
      await write(`arrays/${results.array.name}`, cohortArrayFiles(results, result));
      rows.push(...cohortRows(results, result));
    });
    await write(".", cohortRunFiles(rows));
    // Earlier predictions are replaced, but a run's own export is only added to.
    return (await readExport(flags.out)) ? undefined : { trainedIn: run };
  });
  const skipped = trained.arrays.filter((array) => !canPredict(array)).map(({ name }) => name);
  printPredictions({ run, rows, skipped }, flags);
}

function scoreArrays(
  table: string,
  flags: PredictFlags,
  { store, state, arrays }: TrainedRun,
  onScored: (results: ArrayResults, result: CohortResult) => Promise<void>,
): Promise<void> {
  const cohorts = new Map<string, string>();
  return withScratch(async (scratch) => {
    const context = { ...localContext(store), scratch, run: "predict", uploads: [] };
    for (const array of arrays.filter(canPredict)) {
      const results = await openArray(store, array, state.options);
      if (!results || !array.record) continue;
      const request = requestFor(table, flags, state, array.dataset);
      const cohort = cohorts.get(array.dataset) ?? (await loadCohort(request, results.geneIds, context)).id;
      cohorts.set(array.dataset, cohort);
      const job = { ...results.array, ...state.options, cohort };
      const steps = stepsOf("array").filter((step) => step === cohortStep);
      const { figures, results: entries } = await store.read(array.record, recordCodec);
      const trained = { figures, results: entries.filter(({ name }) => name !== COHORT.name) };
      const { read } = await gather(steps, job, context, trained);
      for (const result of await read(COHORT)) await onScored(results, result);
    }
  });
}

/** The new table is read by its own flags, but merged and transformed as the training table was. */
function requestFor(source: string, flags: PredictFlags, { manifest }: RunState, dataset: string): CohortRequest {
  const named = (wanted: string): DatasetRequest[] => manifest.datasets.filter(({ name }) => name === wanted);
  // A series with several platforms is one entry.
  const [trained] = [...named(dataset), ...named(dataset.replace(/-GPL\d+$/, ""))];
  const { merge, transform, label: trainingLabel } = entrySchema.parse(JSON.parse(trained.entry));
  const { samples, label, layout, sheet, annotation, platform, rescale } = flags;
  return {
    ...resolvePaths({ source, samples, label, layout, sheet, annotation, platform, merge }, "."),
    transform: flags.transform === "none" ? undefined : (flags.transform ?? transform),
    rescale,
    trainingLabel,
  };
}
