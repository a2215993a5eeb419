import { asObject, type Columns } from "../../store/csv.ts";
import { print, printJson, printTable } from "../print-table.ts";
import { duration, headline } from "../show-progress.ts";
import type { ArrayStatus, Status } from "./read-status.ts";

const FIELDS: Columns<ArrayStatus> = {
  array: ({ name }) => name,
  dataset: ({ dataset }) => dataset,
  status: ({ status }) => status,
  step: ({ steps }) => steps.join(", ") || undefined,
  attempts: ({ attempts }) => attempts,
  error: ({ error }) => error,
  fraction: ({ fraction }) => fraction,
  seconds_left: ({ secondsLeft }) => secondsLeft,
};

const COLUMNS: Columns<ArrayStatus> = {
  Array: FIELDS.array,
  Status: FIELDS.status,
  Step: FIELDS.step,
  "Done %": ({ fraction, status }) =>
    fraction === undefined || status === "failed" ? undefined : Math.floor(100 * fraction),
  Attempts: ({ attempts }) => attempts || undefined,
  "Time left": ({ secondsLeft }) => (secondsLeft === undefined ? undefined : duration(secondsLeft)),
  "Last error": FIELDS.error,
};

/** A long table is cut short, so what needs attention comes first. */
const ORDER: ArrayStatus["status"][] = ["failed", "running", "waiting", "done"];

export function printStatus(status: Status, json?: boolean): void {
  const { run, state, notes } = status;
  // An estimate means nothing for a run that is not moving.
  const paced = <Row>(row: Row): Row => (state === "running" ? row : { ...row, secondsLeft: undefined });
  const [stored, arrays] = [status.stored && paced(status.stored), status.arrays.map(paced)];
  if (json) {
    printJson({
      run,
      state,
      started: stored?.manifest.started,
      fraction: stored?.fraction,
      seconds_left: stored?.secondsLeft,
      notes,
      arrays: arrays.map((array) => asObject(FIELDS, array)),
    });
    return;
  }
  print(`Run ${run}: ${state}.${stored ? ` ${headline(stored)}.` : ""}`);
  for (const note of notes) print(note);
  if (arrays.length === 0) return;
  print("");
  printTable(
    COLUMNS,
    arrays.toSorted((first, second) => ORDER.indexOf(first.status) - ORDER.indexOf(second.status)),
  );
}
