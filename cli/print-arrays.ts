import { SUMMARY_COLUMNS } from "../report/export/summary.ts";
import { openArray } from "../report/open-results.ts";
import type { ArrayResults } from "../steps/results.ts";
import type { FinishedRun } from "./engine.ts";
import { EXIT } from "./exit.ts";
import type { PipelineFlags } from "./flags.ts";
import { printOutcome } from "./print-summary.ts";
import { printJson } from "./print-table.ts";

/** How a command shows its result for one array. */
export interface ArrayView<Result> {
  read(results: ArrayResults): Promise<Result | undefined>;
  print(name: string, result: Result): void;
  asJson(result: Result, name: string): object;
}

/** Prints a command's result for each array, and sets the exit status. */
export async function printArrays<Result>(
  { store, state }: FinishedRun,
  { out, json }: PipelineFlags,
  view: ArrayView<Result>,
): Promise<void> {
  process.exitCode = state.arrays.every(({ status }) => status === "done") ? EXIT.done : EXIT.failed;
  const arrays = [];
  for (const array of state.arrays) {
    const { name, status } = array;
    const results = status === "done" ? await openArray(store, array, state) : undefined;
    const result = results && (await view.read(results));
    if (json) {
      const outcome = { array: name, status, error: SUMMARY_COLUMNS.error(array), notes: array.array?.notes };
      arrays.push({ ...outcome, ...(result && view.asJson(result, name)) });
    } else if (result) view.print(name, result);
  }
  if (json) printJson({ run: state.manifest.run, out, arrays });
  else printOutcome(state, out);
}
