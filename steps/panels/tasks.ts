import { range } from "d3-array";
import * as z from "zod";
import type { Context } from "../../activities/runtime/context.ts";
import { readDesign } from "../../activities/runtime/read-design.ts";
import { defineTask, need } from "../../activities/runtime/task.ts";
import { nameGenes } from "../../catalog/genes/name-genes.ts";
import { selectValues } from "../../catalog/select-values.ts";
import type { Matrix, TwoClassArray } from "../../discriminant/matrix.ts";
import type { Design } from "../../discriminant/panels/design.ts";
import { findPanels } from "../../discriminant/panels/find-panels.ts";
import { geneEvidence } from "../../discriminant/panels/gene-evidence.ts";
import { namePanel, namePreparation, uniqueIds } from "../../discriminant/panels/model.ts";
import { applyRecipe, profileSamples } from "../../discriminant/panels/prepare.ts";
import { panelScore } from "../../discriminant/panels/select.ts";
import { keys } from "../../store/keys.ts";
import { readMatrix } from "../../store/read-matrix.ts";
import type { Selection } from "../../store/tables/array.ts";
import { arrayRefSchema, namesCodec } from "../../store/tables/array.ts";
import { seedOption } from "../split/tables.ts";
import { GENE_EVIDENCE, PANEL_SET } from "./tables.ts";

/** Beyond this it is no panel, and the candidates would run out. */
const LARGEST_PANEL = 100;

export const panelOptions = {
  ...seedOption,
  panelSize: z
    .int32()
    .min(1)
    .max(LARGEST_PANEL)
    .optional()
    .describe("the panel's number of genes (default: the folds choose, up to 10)"),
};

/** Panels take the full array: setting awkward samples aside must not lower the error. */
const panelParams = arrayRefSchema.pick({ fullArray: true, patients: true, symbols: true }).extend(panelOptions);

export interface Training {
  array: TwoClassArray;
  selection: Selection;
  design: Design;
  ids: string[];
  /** Present where a sample's values depend on the other samples. */
  learnedFrom?: (training: number[]) => Matrix;
}

export async function openTraining({ store }: Context, params: z.infer<typeof panelParams>): Promise<Training> {
  const { selection, y, patients } = await readDesign(store, params);
  const groups = new Array<string>(y.length);
  for (const [index, { samples }] of patients.entries()) for (const sample of samples) groups[sample] = String(index);
  const dataset = await readMatrix(store, selection.matrix);
  const { samples, genes, values } = selectValues(dataset, selection);
  return {
    array: { samples, genes, values, y },
    selection,
    design: { groups },
    ids: dataset.geneIds().slice(0, genes),
    learnedFrom: selection.impute ? (training) => selectValues(dataset, { ...selection, training }) : undefined,
  };
}

/** Each gene's symbols, from the annotation or from ids that name genes. */
export function symbolsOf(ids: readonly string[], annotated?: readonly string[]): string[][] {
  return nameGenes(ids, annotated?.slice(0, ids.length)).map(({ symbols }) => symbols);
}

export function symbolCell(symbols: readonly string[]): string {
  return symbols.join(" /// ");
}

export const panelSetTask = defineTask({
  name: "panel-set",
  version: 1,
  params: panelParams,
  result: PANEL_SET.codec,
  async compute(params, context) {
    const { array, selection, design, ids, learnedFrom } = await openTraining(context, params);
    const annotated =
      params.symbols === undefined ? undefined : await context.store.read(keys.names(params.symbols), namesCodec);
    const symbols = symbolsOf(ids, annotated);
    const found = findPanels(array, { ...design, symbols, learnedFrom, seed: params.seed, size: params.panelSize });
    const names = { ids: uniqueIds(ids), symbols: symbols.map(symbolCell) };
    const [recommended] = found.panels;
    return {
      preparation: { transform: selection.transform, ...namePreparation(found, array, names.ids) },
      panels: found.panels.map((panel) => namePanel(panel, names)),
      bySize: found.bySize.map((panel) => namePanel(panel, names)),
      scores: recommended ? range(array.samples).map((sample) => panelScore(found.prepared, recommended, sample)) : [],
      repeats: found.repeats.map(({ byPanel, folds }) => ({
        scores: [...byPanel[0]],
        folds: folds.map(({ heldOut, panels }) => ({ heldOut, genes: panels[0]?.genes ?? [] })),
      })),
    };
  },
});

export const geneEvidenceTask = defineTask({
  name: "gene-evidence",
  version: 1,
  reads: [panelSetTask],
  params: panelParams,
  result: GENE_EVIDENCE.codec,
  async compute(params, context) {
    const { preparation } = await need(context, panelSetTask, params);
    const { array, design } = await openTraining(context, params);
    const recipe = { ...preparation, perSample: preparation.references !== undefined };
    return geneEvidence(array, applyRecipe(array, recipe, profileSamples(array).brightness), design);
  },
});
