import { labelOfScore } from "../../discriminant/cohort/count-cohort-errors.ts";
import type { Files } from "../csv.ts";
import { type Columns, csvIfAny } from "../csv.ts";
import type { ArrayResults } from "../results.ts";
import { geneColumns } from "../results.ts";
import type { CohortErrors, CohortPrediction, CohortResult } from "./tables.ts";

/** One array's vote, or its consensus, on one cohort. */
export interface CohortRow extends CohortPrediction, Pick<CohortResult, "cohort" | "samples" | "notes"> {
  array: string;
  classes: string[];
}

export type PredictionRow = CohortPrediction["answers"][number] & { of: CohortRow; sample: number };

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
};

export function cohortRows(
  { array }: ArrayResults,
  { cohort, samples, notes, predictions }: CohortResult,
): CohortRow[] {
  const classes = array.classes.map(({ name }) => name);
  return predictions.map((prediction) => ({ ...prediction, array: array.name, classes, cohort, samples, notes }));
}

export function predictionRows(rows: readonly CohortRow[]): PredictionRow[] {
  return rows.flatMap((of) => of.answers.map((answer, sample) => ({ ...answer, of, sample })));
}

export function cohortRunFiles(rows: readonly CohortRow[]): Files {
  return {
    ...csvIfAny("cohorts.csv", rows, COHORT_COLUMNS),
    ...csvIfAny("predictions.csv", predictionRows(rows), PREDICTION_COLUMNS),
  };
}

export function cohortArrayFiles(results: ArrayResults, { sets, genes, samples }: CohortResult): Files {
  const { classes } = results.array;
  const scores = sets.flatMap(({ kind, set, scores: own }) =>
    own.map((score, sample) => ({ kind, set, score, sample })),
  );
  return {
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
