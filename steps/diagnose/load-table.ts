import type * as z from "zod";
import { InputError } from "../../catalog/input-error.ts";
import { count } from "../../catalog/wording.ts";
import { type Discriminant, signalData } from "../../discriminant/clusters/signal-data.ts";
import type { ClassTable } from "../../discriminant/consensus/points.ts";
import { selectGenes } from "../../numerics/matrix.ts";
import { keys } from "../../store/keys.ts";
import { arrayRefSchema, selectionCodec } from "../../store/tables/array.ts";
import type { Context } from "../../tasks/context.ts";
import { valuesLearnedFrom } from "../../tasks/load-array.ts";
import { type1Sets } from "../split/task.ts";
import { allDiagnosisOptions } from "./tables.ts";

export const tableParams = arrayRefSchema
  .pick({ array: true, fullArray: true, classes: true })
  .extend(allDiagnosisOptions.pick({ smGenes: true, signalData: true, loops: true, maxSets: true }).shape);

export interface DiagnosedTable extends ClassTable {
  imputed: boolean;
  /** How to work out a feature from the array's genes. */
  recipe(feature: number): Discriminant;
}

/**
 * The array, one SM's genes or the signal data. Samples that were set aside count, as they do in a verdict. With
 * `training`, only those samples decide what fills a gap.
 */
export async function loadTable(
  params: z.infer<typeof tableParams>,
  context: Context,
  training?: number[],
): Promise<DiagnosedTable> {
  const selection = await context.store.read(keys.selection(params.fullArray), selectionCodec);
  const matrix = await valuesLearnedFrom(context.store, selection, training);
  const outcome = {
    labels: Int32Array.from(selection.labels),
    classes: params.classes.length,
    imputed: selection.impute !== undefined,
  };
  const alone = (gene: number): Discriminant => ({ genes: [gene], coefficients: [1], intercept: 0 });
  if (!params.signalData && params.smGenes === undefined) return { ...matrix, ...outcome, recipe: alone };

  const sms = await type1Sets(context, { ...params, kind: "sm" });
  if (sms.length === 0) throw new InputError("The classes are not linearly separable, so there is no SM to diagnose.");
  if (params.smGenes === undefined) return { ...signalData(matrix, sms), ...outcome, recipe: (set) => sms[set] };
  const genes = sms[params.smGenes - 1]?.genes;
  if (!genes) throw new InputError(`There is no SM ${params.smGenes}: the array has ${count(sms.length, "SM")}.`);
  return { ...selectGenes(matrix, genes), ...outcome, recipe: (column) => alone(genes[column]) };
}
