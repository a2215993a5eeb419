import { BASELINES } from "../../discriminant/consensus/classifiers.ts";
import { type Columns, type Files, toCsv } from "../../store/csv.ts";
import type { ArrayResults } from "../results.ts";
import { type ReportedDiagnosis, type ReportedFeature, readDiagnosis } from "./read-diagnosis.ts";
import type { ClassifierPerformance, Rates } from "./tables.ts";

export type DiagnosisRow = ClassifierPerformance & { array: string; diagnosis: Omit<ReportedDiagnosis, "folds"> };

const RATE_COLUMNS: Columns<Rates> = {
  sensitivity: ({ sensitivity }) => sensitivity,
  specificity: ({ specificity }) => specificity,
  youden: ({ youden }) => youden,
  auc: ({ auc }) => auc,
};

export const DIAGNOSIS_COLUMNS: Columns<DiagnosisRow> = {
  array: ({ array }) => array,
  classifier: ({ classifier }) => classifier,
  role: ({ classifier }) =>
    classifier === "consensus" ? classifier : BASELINES.some((name) => name === classifier) ? "baseline" : "member",
  accuracy: ({ accuracy }) => accuracy.value,
  accuracy_lower: ({ accuracy }) => accuracy.lower,
  accuracy_upper: ({ accuracy }) => accuracy.upper,
  accuracy_least: ({ repeats }) => Math.min(...repeats),
  accuracy_greatest: ({ repeats }) => Math.max(...repeats),
  balanced_accuracy: ({ balancedAccuracy }) => balancedAccuracy,
  ...RATE_COLUMNS,
  positive_class: ({ diagnosis: { classes } }) => (classes.length === 2 ? classes[0] : undefined),
  guessing_accuracy: ({ diagnosis }) => diagnosis.guessing,
  optimistic: ({ diagnosis }) => diagnosis.optimistic,
  notes: ({ diagnosis }) => diagnosis.notes.join(" "),
};

export const FEATURE_COLUMNS: Columns<ReportedFeature> = {
  rank: ({ rank }) => rank,
  feature: ({ name }) => name,
  symbol: ({ symbol }) => symbol,
  position: ({ position }) => position,
  round: ({ round }) => round,
  statistic: ({ statistic }) => statistic,
  p: ({ p }) => p,
  chosen_in_folds: ({ chosenInFolds }) => chosenInFolds,
};

export function diagnosisRows(array: string, { folds: _folds, ...diagnosis }: ReportedDiagnosis): DiagnosisRow[] {
  return diagnosis.classifiers.map((row) => ({ ...row, array, diagnosis }));
}

export async function diagnosisFiles(results: ArrayResults): Promise<Files> {
  const diagnosis = await readDiagnosis(results);
  if (!diagnosis) return {};
  return {
    ...classFiles(diagnosis),
    "diagnosis-features.csv": toCsv(FEATURE_COLUMNS, diagnosis.features),
    "diagnosis-samples.csv": samplesCsv(diagnosis),
  };
}

function classFiles({ classifiers, classes }: ReportedDiagnosis): Files {
  const rows = classifiers.flatMap(({ classifier, confusion, classes: rates }) =>
    rates.map((own, label) => ({ ...own, classifier, name: classes[label], counts: confusion[label] })),
  );
  const cells = rows.flatMap((row) => row.counts.map((count, label) => ({ ...row, count, predicted: classes[label] })));
  const points = rows.flatMap((row) => row.roc.map((point) => ({ ...row, ...point })));
  const named: Columns<(typeof rows)[number]> = { classifier: (row) => row.classifier, class: (row) => row.name };
  return {
    "diagnosis-classes.csv": toCsv({ ...named, ...RATE_COLUMNS }, rows),
    "diagnosis-confusion.csv": toCsv({ ...named, predicted: (row) => row.predicted, count: (row) => row.count }, cells),
    "diagnosis-roc.csv": toCsv(
      {
        ...named,
        threshold: (point) => point.threshold,
        false_positive_rate: (point) => point.falsePositiveRate,
        true_positive_rate: (point) => point.truePositiveRate,
      },
      points,
    ),
  };
}

function samplesCsv({ folds, classes, samples }: ReportedDiagnosis): Iterable<string> {
  const rows = folds.flatMap(({ repeat, fold, answers }) => answers.map((answer) => ({ repeat, fold, ...answer })));
  return toCsv(
    {
      repeat: ({ repeat }) => repeat + 1,
      fold: ({ fold }) => fold + 1,
      position: ({ sample }) => sample + 1,
      sample: ({ sample }) => samples.sampleIds[sample],
      class: ({ sample }) => classes[samples.labels[sample]],
      classifier: ({ classifier }) => classifier,
      predicted: ({ label }) => classes[label],
      confidence: ({ label, shares }) => shares[label],
    },
    rows,
  );
}
