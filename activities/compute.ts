import { recordChanges } from "../report/changes.ts";
import { forRun, OWN_FILES, type Piece } from "../report/export/packs.ts";
import { piecesOfRun, renderRun } from "../report/export/render.ts";
import { runReader } from "../report/run-reader.ts";
import { keys } from "../store/keys.ts";
import type { Context } from "../tasks/context.ts";
import type { Job } from "../tasks/jobs.ts";
import { loadDataset } from "./loading/load-dataset.ts";
import { openScheduledRun } from "./open-scheduled-run.ts";
import { computeUnit, finishSubject, planUnits } from "./subjects.ts";

/** The activities that run in the thread pool. */
export const COMPUTE = { openScheduledRun, loadDataset, planUnits, computeUnit, finishSubject, finishRun };

export type ComputeName = keyof typeof COMPUTE;

export type ComputeActivities = {
  [Name in ComputeName]: (job: Parameters<(typeof COMPUTE)[Name]>[0]) => ReturnType<(typeof COMPUTE)[Name]>;
};

/** Renders the files for the top of the export. */
async function finishRun({ run }: Job, { store }: Context): Promise<void> {
  const state = await recordChanges(store, await (await runReader(store, run))());
  const rendered: Piece[] = [];
  for await (const pieces of piecesOfRun(store, state, [OWN_FILES])) rendered.push(...forRun(pieces));
  const finished = { ...state, stage: "finished", secondsLeft: undefined } as const;
  await store.write(keys.report(run), OWN_FILES.codec, await renderRun(store, finished, rendered));
}
