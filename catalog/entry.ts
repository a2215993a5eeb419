import * as z from "zod";
import { statedKindSchema } from "../methods/preparation/assay-schema.ts";

const text = z.string().trim().min(1);

/** An id or a class such as 12 may be written as a number. */
const name = z.union([text, z.number().transform(String)]);

/** What a sample has in a column. It may be empty. */
const cell = z.union([z.string(), z.number().transform(String), z.boolean().transform(String)]);

export const entrySchema = z.strictObject({
  source: text.describe(
    "The expression table: a file, a URL, an s3:// object, cumida:NAME, geo:ACCESSION or find:QUESTION.",
  ),
  name: name.optional().describe("The dataset's name in the export. Default: the file's name without extensions."),
  tissue: text.optional().describe("The tissue, for filters and for the report."),
  contrast: name
    .optional()
    .describe("The question that it shares with other studies. Default: its tissue's disease against a control."),
  accession: text.optional().describe("The GEO accession that the data comes from, such as GSE14520."),
  platform: text.optional().describe("The GEO platform, such as GPL570. Its annotation gives the gene symbols."),
  samples: text.optional().describe("A sample sheet, joined to the table by sample id."),
  annotation: text.optional().describe("A table from probe ids to gene symbols: a GEO annotation or your own."),
  label: name.optional().describe("The column or GEO characteristic that holds each sample's class."),
  time: name.optional().describe("For survival: the column with each sample's time of follow-up."),
  event: name
    .optional()
    .describe(
      "For survival: the column that says whether the event happened. KEY=VALUE also names the value that means so.",
    ),
  outcome: z
    .enum(["classes", "number"])
    .optional()
    .describe("What a label of numbers is. Default: a number if it has more than six values that are not codes."),
  pairings: z
    .array(z.enum(["pairs", "rest", "together"]))
    .min(1)
    .optional()
    .describe("How several classes are compared: pairs (the default), each against the rest, or all together."),
  patient: name
    .optional()
    .describe("The column or GEO characteristic that says which samples share a patient, or none."),
  batch: name
    .optional()
    .describe("The column or GEO characteristic with each sample's batch, or none. Default: one named like a batch."),
  adjust: z
    .array(name)
    .optional()
    .describe("Other columns or GEO characteristics, such as age and sex: asks whether the panel adds to them."),
  classes: z.array(name).min(2).optional().describe("Only these classes are paired. Default: all."),
  control: name.optional().describe("The control class. Default: one named like normal, control, WT or untreated."),
  where: z
    .record(text, z.union([cell, z.array(cell).min(1)]))
    .optional()
    .describe("Only the samples with this value of a column or GEO characteristic, or with one of several values."),
  merge: z
    .record(text, z.array(name).min(1))
    .optional()
    .describe("New classes, each with the labels that it takes in, such as {tumour: [stage I, stage II]}."),
  exclude: z.array(name).optional().describe("Samples that are left out altogether, for technical reasons."),
  setAside: z
    .array(name)
    .optional()
    .describe("Atypical samples. They leave the splits and are scored as test samples, but count in the verdict."),
  asGenes: z.array(name).optional().describe("Columns or rows of numbers that are genes, whatever they look like."),
  notGenes: z.array(name).optional().describe("Columns or rows of numbers that are not genes, such as a score."),
  values: statedKindSchema
    .optional()
    .describe("What the numbers are; ct is qPCR cycles. Default: what the source states, or the values show."),
  referenceGenes: z
    .preprocess((given) => (typeof given === "string" ? given.split(",") : given), z.array(name).min(1))
    .optional()
    .describe("Housekeeping genes to level the samples on, or none. Default: all genes, but none in a targeted panel."),
  transform: z
    .enum(["counts", "log2", "log-cpm", "none"])
    .optional()
    .describe(
      "Transforms the values first. Default: counts for read counts, which normalises them, and otherwise none.",
    ),
  impute: z
    .enum(["median"])
    .optional()
    .describe("Fills every gap with its gene's median, in the splits too, which otherwise leave such genes out."),
  layout: z
    .enum(["genes-in-rows", "genes-in-columns"])
    .optional()
    .describe("Which way the table runs. Needed only where its labels or sample ids leave that open."),
  sheet: name.optional().describe("The worksheet of an xlsx file that holds the table."),
  measure: text
    .optional()
    .describe('Where each sample has several columns, the words in the names of those to read, such as "iBAQ".'),
  layer: text.optional().describe("The matrix of an h5ad file: X, raw.X or a layer. Default: the one with raw counts."),
  cellType: name
    .optional()
    .describe("The column of an h5ad file with each cell's type, or none. Default: one named like a cell type."),
  preselected: z
    .boolean()
    .optional()
    .describe("The genes were chosen with the help of these labels, so errors are optimistic and there is no verdict."),
  knownGenes: text
    .optional()
    .describe("A list of gene symbols to look for in each set. Default: 125 cancer driver genes."),
  signatures: text
    .optional()
    .describe("Published gene lists to set beside the panel: GMT, or a table of genes with directions."),
  organism: text.optional().describe("With find:, the species whose series are taken. Default: Homo sapiens."),
  minSamples: z.coerce
    .number<number>()
    .int()
    .min(1)
    .optional()
    .describe("With find:, the fewest samples of a series. Default: 10."),
  refresh: z.boolean().optional().describe("Downloads its files again, though the store has them."),
  cohort: text.optional().describe("An independent dataset to which the panel and the sets are applied."),
  cohortSamples: text.optional().describe("The cohort's sample sheet."),
  cohortLabel: name.optional().describe("The column or GEO characteristic with the cohort's classes. Default: label."),
  cohortValues: statedKindSchema.optional().describe("What the cohort's numbers are, as for values."),
  cohortAnnotation: text.optional().describe("A table from the cohort's probe ids to gene symbols."),
  cohortControls: z
    .array(name)
    .min(1)
    .optional()
    .describe("The cohort's control samples, by id or label, to centre on."),
  cohortBothClasses: z.boolean().optional().describe("Says that a cohort without labels holds both classes."),
  cohortRescale: z.boolean().optional().describe("Bridges the cohort even if it seems to be on the training's scale."),
});

export type Entry = z.infer<typeof entrySchema>;

/** An item of its own, so that it can be pasted under an entry of any form. */
const additionSchema = z.strictObject({
  dataset: name.describe("The name of a dataset that another item gives."),
  setAside: z.array(name).describe("Atypical samples, in addition to those that its entry sets aside."),
});

export type Addition = z.infer<typeof additionSchema>;

export const catalogSchema = z.strictObject({
  $schema: z.string().optional().describe("Where an editor finds this schema."),
  datasets: z
    .array(z.union([text, entrySchema, additionSchema]))
    .min(1)
    .describe("The datasets: each a source, an entry with a source and its settings, or an addition to one."),
  defaults: entrySchema
    .omit({ source: true, name: true })
    .optional()
    .describe("Settings for every dataset that does not state its own."),
});

/** The fields of an entry that name a file. */
export const SOURCE_FIELDS = [
  "source",
  "samples",
  "annotation",
  "knownGenes",
  "signatures",
  "cohort",
  "cohortSamples",
  "cohortAnnotation",
] as const;
