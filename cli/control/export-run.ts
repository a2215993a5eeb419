import { writeExport } from "../../report/export/write-export.ts";
import { runReader } from "../../report/run-reader.ts";
import type { RunState } from "../../report/run-state.ts";
import { EXIT, tell } from "../exit.ts";
import { openRun } from "../open-run.ts";
import { printSummary } from "../print-summary.ts";
import { retryOutagesAtStart } from "../retry-outages.ts";
import { say } from "../show-progress.ts";

export interface ExportFlags {
  store: string;
  out: string;
  json?: boolean;
}

/** Writes what a run has finished so far. It only reads the store. */
export async function exportRun(named: string | undefined, flags: ExportFlags): Promise<void> {
  const { store, run } = await retryOutagesAtStart(() => openRun(flags.store, named), { say });
  async function write(): Promise<RunState> {
    const state = await (await runReader(store, run))();
    return { ...state, isWithheld: !(await writeExport(store, state, flags.out)) };
  }
  const state = await retryOutagesAtStart(write, { say }).catch((error: Error) => {
    if (error.name === "DamageError") error.message += " Repeat the run's command, which computes it again.";
    throw error;
  });
  printSummary(state, flags);
  const count = (status: string): number =>
    [...state.arrays, ...state.groups].filter((array) => array.status === status).length;
  const unfinished = count("waiting") + count("running");
  if (unfinished > 0 && !state.isWithheld)
    tell(`The export is partial: ${unfinished} of ${state.arrays.length + state.groups.length} are not finished.`);
  process.exitCode = count("failed") > 0 || state.isWithheld ? EXIT.failed : EXIT.done;
}
