import { count, list, quote } from "../catalog/wording.ts";
import { briefInterval, oneDecimal } from "../page/format.ts";
import { DIAGNOSIS_COLUMNS, type DiagnosisRow, diagnosisRows, FEATURE_COLUMNS } from "../steps/diagnose/files.ts";
import { type ReportedDiagnosis, readDiagnosis } from "../steps/diagnose/read-diagnosis.ts";
import { asObject, type Columns } from "../store/csv.ts";
import type { FinishedRun } from "./engine.ts";
import type { PipelineFlags } from "./flags.ts";
import { printArrays } from "./print-arrays.ts";
import { print, printTable } from "./print-table.ts";

const TERMINAL_COLUMNS: Columns<DiagnosisRow> = {
  Classifier: DIAGNOSIS_COLUMNS.classifier,
  Role: DIAGNOSIS_COLUMNS.role,
  "Accuracy %": DIAGNOSIS_COLUMNS.accuracy,
  "95% interval": ({ accuracy }) => briefInterval(accuracy),
  "Sensitivity %": DIAGNOSIS_COLUMNS.sensitivity,
  "Specificity %": DIAGNOSIS_COLUMNS.specificity,
  Youden: DIAGNOSIS_COLUMNS.youden,
  AUC: DIAGNOSIS_COLUMNS.auc,
};

export function printDiagnosis(finished: FinishedRun, flags: PipelineFlags): Promise<void> {
  return printArrays(finished, flags, {
    read: readDiagnosis,
    print: printOne,
    asJson: (diagnosis, name) => ({
      classes: diagnosis.classes,
      classifiers: diagnosisRows(name, diagnosis).map((row) => asObject(DIAGNOSIS_COLUMNS, row)),
      confusion: diagnosis.classifiers[0].confusion,
      features: diagnosis.features.filter(({ rank }) => rank).map((row) => asObject(FEATURE_COLUMNS, row)),
    }),
  });
}

function printOne(name: string, diagnosis: ReportedDiagnosis): void {
  const { classes, classifiers, features, folds, guessing, notes, samples } = diagnosis;
  const repeats = classifiers[0].repeats.length;
  const design = `${folds.length / repeats}-fold cross-validation, ${count(repeats, "repeat")}`;
  print(`${name}: ${count(samples.labels.length, "sample")}, ${design}\n`);
  printTable(TERMINAL_COLUMNS, diagnosisRows(name, diagnosis));
  const whose = classes.length === 2 ? `are for ${quote(classes[0])}` : "are means over the classes";
  print(`\nThe last four columns ${whose}. Always naming the largest class gives ${oneDecimal(guessing)}%.`);

  print("\nThe consensus's answers, over all repeats:");
  const answers = classes.map((own, label) => [
    `as ${own}`,
    (actual: number) => classifiers[0].confusion[actual][label],
  ]);
  printTable({ Class: (actual) => classes[actual], ...Object.fromEntries(answers) }, [...classes.keys()]);

  const chosen = features.filter(({ rank }) => rank).map((feature) => feature.symbol || feature.name);
  print(`\nThe stored model's features, by rank: ${list(chosen)}.`);
  print(`${notes.join("\n")}\n`);
}
