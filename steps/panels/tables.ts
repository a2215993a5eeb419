import * as z from "zod";
import { headlineSchema, performanceSchema } from "../../methods/outcomes/index.ts";
import { namedPanelSchema, type PanelModel, panelModel } from "../../methods/panels/model.ts";
import { trainingSummarySchema } from "../../methods/panels/training-summary.ts";
import { preparationSchema } from "../../methods/preparation/preparation.ts";
import { recordOf } from "../../store/codec.ts";
import { intList, numberList } from "../../store/columns.ts";
import type { ArrayRef } from "../../store/tables/array.ts";
import type { Table } from "../results.ts";

/** An array's panels. Samples are the full array's. */
const panelSetSchema = z.object({
  preparation: preparationSchema,
  /** The recommended panel, then the alternatives. */
  panels: z.array(namedPanelSchema),
  /** The best panel of 1, 2, ... genes. Each is the one before with a gene added, and refitted. */
  bySize: z.array(namedPanelSchema),
  /** Absent without a panel. */
  training: trainingSummarySchema.optional(),
  /** Each sample's score under the recommended panel, which was fitted to it. */
  scores: numberList,
  /** For each repeat: each sample's score in the fold that held it out, and each fold's choice (columns, from 0). */
  repeats: z.array(
    z.object({
      scores: numberList,
      /** Under the best panel of one gene. */
      bestGene: numberList.optional(),
      /** Under a score of all genes, where the panel imitates one. */
      allGenes: numberList.optional(),
      folds: z.array(z.object({ heldOut: z.array(z.int()), genes: z.array(z.int()) })),
    }),
  ),
});
export type PanelSet = z.infer<typeof panelSetSchema>;
export const PANEL_SET: Table<PanelSet> = { name: "panel-set", codec: recordOf(panelSetSchema) };

/** A `GeneEvidence`. */
const evidenceSchema = z.object({
  level: numberList,
  logFoldChange: numberList,
  auc: numberList,
  t: numberList,
  p: numberList,
  q: numberList,
  marks: intList.optional(),
  skipped: intList.optional(),
  reversed: intList.optional(),
  gaps: z.array(z.object({ gene: z.int(), gaps: z.int(), q: z.number() })).optional(),
});
export const GENE_EVIDENCE = { name: "gene-evidence", codec: recordOf(evidenceSchema) };

export const panelFigures = {
  /** The recommended panel's symbols, or ids where there are none. Without a panel, the list is empty. */
  panel: z.object({
    genes: z.array(z.string()),
    heldOut: performanceSchema.optional(),
    /** Those of `genes` that go the other way in the file, before levelling. */
    reversed: z.array(z.string()).optional(),
    /** Absent for two classes. */
    headline: headlineSchema.optional(),
    /** Why `heldOut` is not these genes' own, and they have no model and no effects. Only an upgrade sets it. */
    caveat: z.string().optional(),
  }),
};

/** `panel.json` for one of the set's panels. */
export function modelOf(
  { preparation, training }: Pick<PanelSet, "preparation" | "training">,
  panel: PanelSet["panels"][number],
  { name, outcome, classes, preselected }: Pick<ArrayRef, "outcome" | "classes" | "preselected"> & { name?: string },
  verdict?: string,
): PanelModel {
  const control = classes.find(({ isControl }) => isControl)?.name;
  return panelModel(
    { array: name, verdict, outcome, classes: classes.map((own) => own.name), control, preparation, training },
    // Held-out samples helped to preselect the genes, and a model travels without the run's warning.
    preselected ? { ...panel, heldOut: undefined } : panel,
  );
}
