import { list } from "../catalog/wording.ts";
import { SUMMARY_COLUMNS } from "../report/export/summary.ts";
import { searchNote } from "../report/found-series.ts";
import type { ArrayState, RunState } from "../report/run-state.ts";
import { joinFields } from "../steps/check-steps.ts";
import { appliesTo, STEPS, stepsOfRun } from "../steps/index.ts";
import { asObject, type Columns } from "../store/csv.ts";
import { EXIT } from "./exit.ts";
import { contrastRows, printContrasts } from "./print-contrasts.ts";
import { print, printJson, printTable } from "./print-table.ts";

const OWN_COLUMNS: Columns<ArrayState> = {
  Array: SUMMARY_COLUMNS.array,
  Samples: ({ array }) => array?.classes.map(({ size }) => size).join("+"),
  Genes: SUMMARY_COLUMNS.genes_used,
};
const TERMINAL_COLUMNS = joinFields([
  ["the terminal", OWN_COLUMNS],
  ...STEPS.map(({ name, terminal }) => [name, terminal] as const),
]);

/** Prints a run's results, and sets the exit status. */
export function printSummary(state: RunState, { out, json }: { out: string; json?: boolean }): void {
  const done = state.arrays.filter(({ status }) => status === "done");
  process.exitCode = [...state.arrays, ...state.groups].every(({ status }) => status === "done")
    ? EXIT.done
    : EXIT.failed;
  if (json) {
    printJson({
      run: state.manifest.run,
      out: state.isWithheld ? undefined : out,
      arrays: state.arrays.map((array) => asObject(SUMMARY_COLUMNS, array)),
      contrasts: contrastRows(state),
    });
    return;
  }
  if (done.length > 0) printTable(TERMINAL_COLUMNS, done);
  if (done.length > 0) printNotes(done, state);
  printContrasts(state);
  const note = searchNote(state);
  if (note) print(note);
  printOutcome(state, out);
}

/** How to read the table, and what its evidence rests on. */
function printNotes(done: ArrayState[], { options }: RunState): void {
  print("");
  const steps = stepsOfRun(options).map((step) => ({ step, own: done.filter(({ array }) => appliesTo(step, array)) }));
  for (const { step, own } of steps) for (const line of own.flatMap((array) => step.lines?.(array) ?? [])) print(line);
  for (const { step, own } of steps) {
    for (const { applies, text } of step.notes?.(options) ?? []) {
      const names = own.filter(applies).map(({ name }) => name);
      const isEvery = names.length === done.length && names.length > 1;
      if (names.length > 0) print(text(isEvery ? "every array" : list(names, String)));
    }
  }
}

/** Each dataset's notes, each failed array with its cause, and where the export is. */
export function printOutcome({ arrays, groups, isWithheld }: RunState, out: string): void {
  const notes = new Set(
    arrays.flatMap(({ dataset, array }) => array?.notes.map((note) => `${dataset}: ${note}`) ?? []),
  );
  for (const note of notes) print(`Note on ${note}`);
  for (const { name, figures } of arrays) {
    for (const note of figures?.cohortNotes ?? []) print(`Note on the cohort of ${name}: ${note}`);
  }
  const failed = [...arrays, ...groups].filter(({ status }) => status === "failed");
  for (const { name, error } of failed) print(`Failed: ${name}: ${error}`);
  const done = arrays.filter(({ status }) => status === "done").length;
  const place = isWithheld ? `Nothing was written: ${out} keeps its earlier export.` : `The export is in ${out}.`;
  print(`${done} done, ${failed.length} failed. ${place}`);
}
