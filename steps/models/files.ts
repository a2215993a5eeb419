import { type Columns, csvIfAny, type Files } from "../../store/csv.ts";
import { type ArrayResults, geneColumns } from "../results.ts";
import { drawsCsv } from "../sets/files.ts";
import { MODELS, type ModelRow } from "./tables.ts";

export type ReportedModel = ModelRow & { array: string; names: string[] };

const positions = ({ genes }: { genes: number[] }): string => genes.map((gene) => gene + 1).join(" ");

export const MODEL_COLUMNS: Columns<ReportedModel> = {
  variables: positions,
  mnm: ({ mnm }) => mnm,
  mnm_lower: ({ mnmLower }) => mnmLower,
  array: ({ array }) => array,
  names: ({ names }) => names.join("; "),
  size: ({ genes }) => genes.length,
  lsd: ({ mnm, mnmLower }) => (mnm === 0 || mnmLower > 0 ? mnm === 0 : undefined),
  bgs: ({ bgs }) => bgs,
  best: ({ best }) => best,
  m1: ({ m1 }) => m1,
  m1_lower: ({ train }) => train.lowerEr,
  m1_upper: ({ train }) => train.upperEr,
  m2: ({ m2 }) => m2,
  m2_lower: ({ test }) => test.lowerEr,
  m2_upper: ({ test }) => test.upperEr,
  least_training_nm: ({ train }) => train.leastNm,
  greatest_training_nm: ({ train }) => train.greatestNm,
  least_test_nm: ({ test }) => test.leastNm,
  greatest_test_nm: ({ test }) => test.greatestNm,
  folds_proven: ({ foldsProven }) => foldsProven,
  intercept: ({ intercept }) => intercept,
};

export async function readModels({ array, geneIds, rows }: ArrayResults): Promise<ReportedModel[]> {
  const models = await rows(MODELS);
  return models.map((model) => ({ ...model, array: array.name, names: model.genes.map((gene) => geneIds[gene]) }));
}

export async function modelFiles(results: ArrayResults): Promise<Files> {
  const models = await readModels(results);
  return models.length > 0 ? { "draws.csv": await drawsCsv(results), ...modelTermsFile(results, models) } : {};
}

function modelTermsFile(results: ArrayResults, models: ReportedModel[]): Files {
  const rows = models.flatMap((model) =>
    [...model.coefficients, model.intercept].map((value, column) => ({
      model,
      gene: model.genes.at(column),
      value,
      ...model.intervals[column],
    })),
  );
  return csvIfAny("model-coefficients.csv", rows, {
    variables: ({ model }) => positions(model),
    term: ({ gene }) => (gene === undefined ? "intercept" : "gene"),
    ...geneColumns(results),
    coefficient: ({ value }) => value,
    mean: ({ mean }) => mean,
    lower: ({ lower }) => lower,
    upper: ({ upper }) => upper,
  });
}
