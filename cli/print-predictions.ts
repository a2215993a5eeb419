import { group } from "d3-array";
import { list } from "../catalog/wording.ts";
import {
  COHORT_COLUMNS,
  type CohortRow,
  PREDICTION_COLUMNS,
  type PredictionRow,
  predictionRows,
} from "../steps/cohort/files.ts";
import type { Columns } from "../steps/csv.ts";
import { asObject } from "../steps/csv.ts";
import { EXIT } from "./exit.ts";
import { print, printJson, printTable } from "./print-table.ts";

const SAMPLE_COLUMNS: Columns<PredictionRow> = {
  Sample: PREDICTION_COLUMNS.sample,
  Class: PREDICTION_COLUMNS.class,
  Predicted: (row) => PREDICTION_COLUMNS.predicted(row) ?? "-",
  Confidence: ({ label, shares }) => (label === undefined ? undefined : shares[label]?.toFixed(2)),
  Correct: PREDICTION_COLUMNS.correct,
};

const SUMMARY_COLUMNS: Columns<CohortRow> = {
  Array: COHORT_COLUMNS.array,
  Classifier: COHORT_COLUMNS.classifier,
  Scored: ({ scored, samples }) => `${scored} of ${samples.length}`,
  Errors: ({ errors, judged }) => (errors === undefined ? undefined : `${errors} of ${judged}`),
  "Error %": COHORT_COLUMNS.error,
  "95% interval": ({ error }) => error && `${error.lower.toFixed(1)}-${error.upper.toFixed(1)}`,
  "Balanced error %": COHORT_COLUMNS.balanced_error,
};

interface Predictions {
  run: string;
  rows: CohortRow[];
  /** The arrays that have nothing to predict with. */
  skipped: string[];
}

/** Prints the predictions, and sets the exit status: an array that could score no sample has failed. */
export function printPredictions(
  { run, rows, skipped }: Predictions,
  { out, json }: { out: string; json?: boolean },
): void {
  const arrays = group(rows, ({ array }) => array);
  const failed = [...arrays.values()].some((own) => own.every(({ scored }) => scored === 0));
  process.exitCode = failed ? EXIT.failed : EXIT.done;
  if (json) {
    const cohorts = rows.map((row) => asObject(COHORT_COLUMNS, row));
    const predictions = predictionRows(rows).map((row) => asObject(PREDICTION_COLUMNS, row));
    printJson({ run, out, cohorts, predictions, skipped });
    return;
  }
  if (arrays.size === 1 && !failed) {
    printTable(SAMPLE_COLUMNS, predictionRows(rows.filter(({ scored }) => scored > 0).slice(0, 1)));
    print("");
  }
  printTable(SUMMARY_COLUMNS, rows);
  for (const [array, [{ notes }]] of arrays) for (const note of notes) print(`Note on ${array}: ${note}`);
  if (skipped.length > 0) print(`No gene set or model to predict with: ${list(skipped, String)}.`);
  print(`Trained in run ${run}. The predictions are in ${out}.`);
}
