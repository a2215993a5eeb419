import { range } from "d3-array";
import * as z from "zod";
import { summariseTraining } from "../../methods/cohort/summarise-training.ts";
import { outcomeType } from "../../methods/outcomes/index.ts";
import { findPanels, type PanelOptions } from "../../methods/panels/find-panels.ts";
import { geneEvidence } from "../../methods/panels/gene-evidence.ts";
import { namePanel } from "../../methods/panels/model.ts";
import { fillScores } from "../../methods/panels/score.ts";
import { distinctIds } from "../../methods/preparation/match-genes.ts";
import type { Measurements } from "../../methods/preparation/measurements.ts";
import { namePreparation } from "../../methods/preparation/preparation.ts";
import type { TwoClassArray } from "../../numerics/matrix.ts";
import { readArrayValues, readMeasurements } from "../../store/array-values.ts";
import { readMatrix } from "../../store/read-matrix.ts";
import { arrayRefSchema } from "../../store/tables/array.ts";
import type { Context } from "../../tasks/context.ts";
import { readDesign, type StudyDesign } from "../../tasks/read-design.ts";
import { defineTask, need } from "../../tasks/task.ts";
import { readGeneSymbols } from "../known/step.ts";
import { seedOption } from "../split/tables.ts";
import { GENE_EVIDENCE, PANEL_SET, type PanelSet } from "./tables.ts";

/** Beyond this it is no panel, and the candidates would run out. */
export const LARGEST_PANEL = 100;

export const panelOptions = {
  ...seedOption,
  panelSize: z
    .int32()
    .min(1)
    .max(LARGEST_PANEL)
    .optional()
    .describe("the panel's number of genes (default: the folds choose, up to 10, or 20 for classes together)"),
};

/** Panels take the full array: setting awkward samples aside must not lower the error. */
export const panelParams = arrayRefSchema
  .pick({ fullArray: true, assay: true, patients: true, batches: true, symbols: true })
  .extend(panelOptions);

export interface Training extends StudyDesign {
  /** As the splits take it. */
  array: TwoClassArray;
  measurements: Measurements;
  ids: string[];
  /** Of all the dataset's genes, as a model names them. */
  distinct: string[];
}

export async function openTraining({ store }: Context, params: z.infer<typeof panelParams>): Promise<Training> {
  const study = await readDesign(store, params);
  const { samples, genes, values } = (await readArrayValues(store, params.fullArray)).matrix;
  const ids = (await readMatrix(store, study.selection.matrix)).geneIds();
  const [array, measurements] = [{ samples, genes, values, y: study.y }, await readMeasurements(store, params)];
  return { ...study, array, measurements, ids: ids.slice(0, genes), distinct: distinctIds(ids) };
}

export function symbolCell(symbols: readonly string[]): string {
  return symbols.join(" /// ");
}

/** `only` narrows the search, as for a user's own genes. */
export async function trainPanels(
  context: Context,
  params: z.infer<typeof panelParams>,
  only: Pick<PanelOptions, "among" | "size" | "panels"> = {},
): Promise<PanelSet> {
  const { array, measurements, selection, outcome, design, distinct } = await openTraining(context, params);
  const { mostGenes } = outcomeType(selection.outcome?.kind);
  const symbols = await readGeneSymbols(context, { array: params.fullArray, symbols: params.symbols });
  const options = { ...design, seed: params.seed, size: params.panelSize, mostGenes, ...only };
  // A user who lists two probes of one gene means both.
  const found = findPanels(measurements, outcome, { ...options, symbols: only.among ? undefined : symbols });
  const names = { ids: distinct, symbols: symbols?.map(symbolCell) };
  const [recommended] = found.panels;
  const all = range(array.samples);
  const { columns } = outcome.target(design, all);
  const scores = new Float64Array(recommended ? columns.length * array.samples : 0);
  if (recommended) fillScores(found.prepared, recommended, all, scores);
  // Whatever the outcome, its two sides show which genes may move when a cohort has another mix of them.
  const y = Int8Array.from(columns[0], (value) => (value > 0 ? 1 : -1));
  return {
    preparation: namePreparation(found.prepared.preparation, distinct),
    panels: found.panels.map((panel) => namePanel(panel, names)),
    bySize: found.bySize.map((panel) => namePanel(panel, names)),
    training: recommended && summariseTraining({ ...found.prepared, y }, names, array, design),
    scores: [...scores],
    repeats: found.repeats.map(({ byPanel, bySize, folds, allGenes }) => ({
      allGenes: allGenes && [...allGenes],
      scores: [...byPanel[0]],
      bestGene: [...bySize[0]],
      folds: folds.map(({ heldOut, panels }) => ({ heldOut, genes: panels[0]?.genes ?? [] })),
    })),
  };
}

export const panelSetTask = defineTask({
  name: "panel-set",
  version: 8,
  /** `among` are the columns of a user's own genes, which make one panel. */
  params: panelParams.extend({ among: z.array(z.int()).optional() }),
  result: PANEL_SET.codec,
  compute: ({ among, ...params }, context) =>
    trainPanels(context, params, among && { among, size: among.length, panels: 1 }),
});

export const geneEvidenceTask = defineTask({
  name: "gene-evidence",
  version: 2,
  reads: [panelSetTask],
  params: panelParams,
  result: GENE_EVIDENCE.codec,
  async compute(params, context) {
    // Nothing is read from the panels, but one unit of work then makes both.
    await need(context, panelSetTask, params);
    const { outcome, design } = await readDesign(context.store, params);
    return geneEvidence(await readMeasurements(context.store, params), outcome, design);
  },
});
