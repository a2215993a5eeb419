import { rank } from "d3-array";
import { labelOfScore } from "../../methods/cohort/count-cohort-errors.ts";
import { NUMBER } from "../../methods/outcomes/number.ts";
import { SURVIVAL } from "../../methods/outcomes/survival/survival.ts";
import type { Yardstick } from "../../methods/yardsticks/yardstick-schema.ts";
import { type Columns, csvIfAny, type Files } from "../../store/csv.ts";
import { estimateColumns } from "../panels/estimate-columns.ts";
import { type ArrayResults, geneColumns } from "../results.ts";
import { scoreRows, YARDSTICK_COLUMNS } from "../signatures/files.ts";
import type { CohortErrors, CohortPrediction, CohortResult, PanelUse } from "./tables.ts";

/** One array's panel, vote or consensus on one cohort. */
export interface CohortRow extends CohortPrediction, Pick<CohortResult, "cohort" | "samples" | "notes"> {
  array: string;
  classes: string[];
}

export type PredictionRow = CohortPrediction["answers"][number] & { of: CohortRow; sample: number; rank?: number };

const ERROR_COLUMNS: Columns<CohortErrors> = {
  scored: ({ scored }) => scored,
  judged: ({ judged }) => judged,
  errors: ({ errors }) => errors,
  error: ({ error }) => error?.value,
  error_lower: ({ error }) => error?.lower,
  error_upper: ({ error }) => error?.upper,
  balanced_error: ({ balancedError }) => balancedError,
};

export const COHORT_COLUMNS: Columns<CohortRow> = {
  array: ({ array }) => array,
  cohort: ({ cohort }) => cohort,
  classifier: ({ classifier }) => classifier,
  samples: ({ samples }) => samples.length,
  ...ERROR_COLUMNS,
  notes: ({ notes }) => notes.join(" "),
  sensitivity: ({ sensitivity }) => sensitivity,
  specificity: ({ specificity }) => specificity,
  auc: ({ auc }) => auc?.value,
  auc_lower: ({ auc }) => auc?.lower,
  auc_upper: ({ auc }) => auc?.upper,
  panel: ({ panel }) => panel && genesRead(panel).join("; "),
  threshold: ({ panel }) => panel?.threshold,
  training_verdict: ({ panel }) => panel?.verdict,
  ...estimateColumns([...SURVIVAL.measures, ...NUMBER.measures], ({ measures }: CohortRow) => measures),
};

export const PREDICTION_COLUMNS: Columns<PredictionRow> = {
  array: ({ of }) => of.array,
  classifier: ({ of }) => of.classifier,
  position: ({ sample }) => sample + 1,
  sample: ({ of, sample }) => of.samples[sample].id,
  class: ({ of, sample }) => of.samples[sample].label || undefined,
  predicted: ({ of, label }) => (label === undefined ? undefined : of.classes[label]),
  confidence: ({ label, shares }) => (label === undefined ? undefined : shares[label]),
  voters: ({ voters }) => voters,
  correct: ({ of, sample, label }) => {
    const { actual } = of.samples[sample];
    return label === undefined || actual === undefined ? undefined : label === actual;
  },
  score: ({ score }) => score,
  rank: ({ rank }) => rank,
  probability: ({ of, shares }) => (of.panel && !of.panel.outcome ? shares.at(0) : undefined),
  in_training: ({ of, sample }) => of.samples[sample].isReused,
};

/** The genes that made the scores, stand-ins included. */
export function genesRead({ genes }: PanelUse): string[] {
  return genes.flatMap(({ gene, symbol, problem, standIn }) => standIn ?? (problem ? [] : symbol || gene));
}

export function cohortRows(
  array: { name: string; classes: { name: string }[] },
  { cohort, samples, notes, predictions }: CohortResult,
): CohortRow[] {
  const classes = array.classes.map(({ name }) => name);
  return predictions.map((prediction) => ({ ...prediction, array: array.name, classes, cohort, samples, notes }));
}

export function predictionRows(rows: readonly CohortRow[]): PredictionRow[] {
  return rows.flatMap((of) => {
    const ranks = rank(of.answers.map(({ score }) => -(score ?? Number.NaN)));
    return of.answers.map((answer, sample) => ({ ...answer, of, sample, rank: ranks[sample] + 1 || undefined }));
  });
}

type YardstickRow = Yardstick & { array: string };

export const COHORT_YARDSTICK_COLUMNS: Columns<YardstickRow> = { array: ({ array }) => array, ...YARDSTICK_COLUMNS };

export function yardstickRows(rows: readonly CohortRow[]): YardstickRow[] {
  return rows.flatMap(({ array, comparison }) => comparison?.yardsticks.map((own) => ({ ...own, array })) ?? []);
}

export function cohortRunFiles(rows: readonly CohortRow[]): Files {
  const scores = rows.flatMap((of) => (of.comparison ? scoreRows(of.comparison).map((row) => ({ ...row, of })) : []));
  return {
    ...csvIfAny("cohorts.csv", rows, COHORT_COLUMNS),
    ...csvIfAny("predictions.csv", predictionRows(rows), PREDICTION_COLUMNS),
    ...csvIfAny("cohort-signatures.csv", yardstickRows(rows), COHORT_YARDSTICK_COLUMNS),
    ...csvIfAny("cohort-signature-scores.csv", scores, {
      array: ({ of }) => of.array,
      name: ({ name }) => name,
      sample: ({ of, sample }) => of.samples[sample].id,
      class: ({ of, sample }) => of.samples[sample].label || undefined,
      score: ({ score }) => score,
    }),
  };
}

export function panelFiles(result: CohortResult, classes: readonly { name: string }[]): Files {
  const [first] = result.predictions;
  const answers = first?.panel?.outcome === "classes" ? first.answers : [];
  const rows = answers.flatMap(({ shares }, sample) => shares.map((share, label) => ({ sample, label, share })));
  return {
    ...genesFile(result),
    ...csvIfAny("cohort-probabilities.csv", rows, {
      sample: ({ sample }) => result.samples[sample].id,
      class: ({ label }) => classes[label].name,
      probability: ({ share }) => share,
    }),
  };
}

function genesFile({ predictions, samples }: CohortResult): Files {
  return csvIfAny("cohort-panel.csv", predictions[0]?.panel?.genes ?? [], {
    gene: ({ gene }) => gene,
    symbol: ({ symbol }) => symbol,
    problem: ({ problem }) => problem,
    stand_in: ({ standIn }) => standIn,
    matched: ({ matched }) => matched.join("; "),
    samples_without_value: ({ gaps }) => gaps.map((sample) => samples[sample].id).join("; "),
  });
}

export function cohortArrayFiles(results: ArrayResults, result: CohortResult): Files {
  const { sets, genes, samples } = result;
  const { classes } = results.array;
  const scores = sets.flatMap(({ kind, set, scores: own }) =>
    own.map((score, sample) => ({ kind, set, score, sample })),
  );
  return {
    ...panelFiles(result, classes),
    ...csvIfAny("cohort-sets.csv", sets, {
      kind: ({ kind }) => kind,
      set: ({ set }) => set,
      votes: ({ votes }) => votes,
      ...ERROR_COLUMNS,
      problem: ({ problem }) => problem,
    }),
    ...csvIfAny("cohort-scores.csv", scores, {
      kind: ({ kind }) => kind,
      set: ({ set }) => set,
      position: ({ sample }) => sample + 1,
      sample: ({ sample }) => samples[sample].id,
      class: ({ sample }) => samples[sample].label,
      score: ({ score }) => (Number.isNaN(score) ? undefined : score),
      predicted: ({ score }) => classes[labelOfScore(score) ?? -1]?.name,
    }),
    ...csvIfAny("cohort-genes.csv", genes, {
      ...geneColumns(results),
      matched_by: ({ by }) => by,
      matched: ({ matched }) => matched.join("; "),
      problem: ({ problem }) => problem,
      samples_without_value: ({ gaps }) => gaps.map((sample) => samples[sample].id).join("; "),
      training_mean: ({ training }) => training.mean,
      training_sd: ({ training }) => training.deviation,
      cohort_mean: ({ cohort }) => cohort?.mean,
      cohort_sd: ({ cohort }) => cohort?.deviation,
    }),
  };
}
