import { group } from "d3-array";
import { list } from "../catalog/wording.ts";
import { outcomeType } from "../methods/outcomes/index.ts";
import { briefInterval, heldOutLimits, measured, oneDecimal, twoDecimals } from "../page/format.ts";
import {
  COHORT_COLUMNS,
  COHORT_YARDSTICK_COLUMNS,
  type CohortRow,
  PREDICTION_COLUMNS,
  type PredictionRow,
  predictionRows,
  yardstickRows,
} from "../steps/cohort/files.ts";
import { yardstickSentences } from "../steps/signatures/wording.ts";
import { asObject, type Columns } from "../store/csv.ts";
import { EXIT } from "./exit.ts";
import { print, printJson, printTable } from "./print-table.ts";

/** More would push the result off the screen; predictions.csv has all. */
const SAMPLES_LISTED = 20;

const hasCalls = ({ panel }: CohortRow): boolean => outcomeType(panel?.outcome).call !== undefined;

const SAMPLE_COLUMNS: Columns<PredictionRow> = {
  Sample: PREDICTION_COLUMNS.sample,
  Class: PREDICTION_COLUMNS.class,
  Predicted: (row) =>
    row.of.panel?.withheld || !hasCalls(row.of) ? undefined : (PREDICTION_COLUMNS.predicted(row) ?? "-"),
  Score: PREDICTION_COLUMNS.score,
  Rank: (row) => (row.of.panel?.threshold ? undefined : row.rank),
  Confidence: ({ label, shares }) => (label === undefined ? undefined : twoDecimals(shares[label])),
  Correct: PREDICTION_COLUMNS.correct,
};

const SUMMARY_COLUMNS: Columns<CohortRow> = {
  Array: COHORT_COLUMNS.array,
  Classifier: COHORT_COLUMNS.classifier,
  Scored: ({ scored, samples }) => `${scored} of ${samples.length}`,
  Calls: (row) => (hasCalls(row) ? callsOf(row) : undefined),
  Errors: ({ errors, judged }) => (errors === undefined ? undefined : `${errors} of ${judged}`),
  "Error %": COHORT_COLUMNS.error,
  "95% interval": ({ error }) => error && briefInterval(error),
  "Balanced error %": COHORT_COLUMNS.balanced_error,
  "Sensitivity %": COHORT_COLUMNS.sensitivity,
  "Specificity %": COHORT_COLUMNS.specificity,
  AUC: ({ auc }) => auc && `${twoDecimals(auc.value)} (${briefInterval(auc, twoDecimals)})`,
  Concordance: ({ measures }) => measures?.concordance && measured(measures.concordance, { isPercent: true }),
  "Hazard ratio per SD": ({ measures }) => measures?.hazardRatio && measured(measures.hazardRatio),
  Correlation: ({ measures }) => measures?.correlation && measured(measures.correlation),
  "Mean absolute error": ({ measures }) => measures?.absoluteError?.value.toPrecision(3),
};

/** Such as "12 tumour, 8 normal". */
function callsOf({ classes, answers, panel }: CohortRow): string | undefined {
  if (panel?.withheld) return "none";
  const counts = classes.map((name, own) => ({ name, size: answers.filter(({ label }) => label === own).length }));
  return counts.flatMap(({ name, size }) => (size > 0 ? `${size} ${name}` : [])).join(", ") || undefined;
}

interface Predictions {
  /** Absent for a panel.json. */
  run?: string;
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
  const failed = rows.length === 0 || [...arrays.values()].some((own) => own.every(({ scored }) => scored === 0));
  process.exitCode = failed ? EXIT.failed : EXIT.done;
  if (json) {
    const cohorts = rows.map((row) => asObject(COHORT_COLUMNS, row));
    const predictions = predictionRows(rows).map((row) => asObject(PREDICTION_COLUMNS, row));
    const signatures = yardstickRows(rows).map((row) => asObject(COHORT_YARDSTICK_COLUMNS, row));
    printJson({ run, out, cohorts, predictions, signatures, skipped });
    return;
  }
  if (rows.length > 0) printTable(SUMMARY_COLUMNS, rows);
  for (const { array, comparison } of rows) {
    for (const sentence of yardstickSentences(comparison?.yardsticks ?? []))
      print(arrays.size > 1 ? `${array}: ${sentence}` : sentence);
  }
  for (const [array, [{ notes }]] of arrays) for (const note of notes) print(`Note on ${array}: ${note}`);
  const first = rows.find(({ scored }) => scored > 0);
  if (first && arrays.size === 1 && first.samples.length <= SAMPLES_LISTED) {
    print("");
    printTable(SAMPLE_COLUMNS, predictionRows([first]));
  }
  const panels = rows.flatMap(describePanel);
  for (const line of panels.length > 0 ? ["", ...panels] : []) print(line);
  if (skipped.length > 0) print(`No panel, gene set or model to predict with: ${list(skipped, String)}.`);
  print(`${run === undefined ? "" : `Trained in run ${run}. `}The predictions are in ${out}.`);
}

function describePanel({ array, classes, panel }: CohortRow): string[] {
  if (!panel) return [];
  const { name, genes, verdict, heldOut } = panel;
  const higher = outcomeType(panel.outcome).higher?.(classes);
  const facts = [
    higher && `A higher score means ${higher}.`,
    verdict && `Verdict in training: ${verdict}.`,
    heldOut && `Held-out balanced error there: ${oneDecimal(heldOut.value)}% (${heldOutLimits(heldOut).join("-")}).`,
  ];
  return [
    `${name} of ${array}: ${genes.map(({ gene, symbol }) => symbol || gene).join(", ")}`,
    facts.filter(Boolean).join(" "),
  ];
}
