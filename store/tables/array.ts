import * as z from "zod";
import { decisionSchema } from "../../catalog/reading.ts";
import { outcomeKindSchema } from "../../methods/outcomes/index.ts";
import { assaySchema } from "../../methods/preparation/assay-schema.ts";
import { transformSchema } from "../../methods/preparation/preparation.ts";
import { type Codec, recordOf, rowsOf } from "../codec.ts";
import { keys } from "../keys.ts";

/** All that decides an array's numbers and labels. Its content id is the array's id. */
const selectionSchema = z.object({
  matrix: z.string(),
  /** Indexes among the matrix's samples, rising. */
  samples: z.array(z.int()),
  sampleIds: z.array(z.string()),
  /** Each sample's class, from 0. */
  labels: z.array(z.int()),
  /** Absent for two classes. `values` has each sample's number, where the kind has one. */
  outcome: z.object({ kind: outcomeKindSchema, values: z.array(z.number()).optional() }).optional(),
  /** How many of the matrix's first genes are used. */
  genes: z.int(),
  transform: transformSchema.optional(),
  /** `splits`: most genes have a gap, so the splits and models take medians unasked. */
  impute: z.enum(["median", "splits"]).optional(),
  /** The columns of the housekeeping genes. */
  referenceGenes: z.array(z.int()).optional(),
});
export type Selection = z.infer<typeof selectionSchema>;
export const selectionCodec: Codec<Selection> = recordOf(selectionSchema);

const nameRows = rowsOf(z.object({ name: z.string() }));
/** A list of text, such as each gene's symbol or each sample's patient. */
export const namesCodec: Codec<string[]> = {
  encode: (names) => nameRows.encode(names.map((name) => ({ name }))),
  decode: (table) => nameRows.decode(table).map(({ name }) => name),
};

/** What a step may depend on, beside the options: ids and counts, small enough for a workflow's payload. */
export const arrayRefSchema = z.object({
  /** The selection that is split: without the samples that were set aside. */
  array: z.string(),
  /** The selection with them. */
  fullArray: z.string(),
  assay: assaySchema.optional(),
  /** Names: each sample's patient, for `fullArray`. Copies that were found in the values share one. */
  patients: z.string().optional(),
  /** Names: each sample's batch, for `fullArray`, if there are several. */
  batches: z.string().optional(),
  /** The key of the sheet's other columns, for `fullArray`. */
  traits: z.string().optional(),
  /** Names: each gene's symbol. */
  symbols: z.string().optional(),
  /** Names: the user's own list of known genes. */
  knownGenes: z.string().optional(),
  /** Names: published signatures to set beside the panel. */
  signatures: z.string().optional(),
  /** The new samples that its entry names. */
  cohort: z.string().optional(),
  /** Absent for two classes. */
  outcome: outcomeKindSchema.optional(),
  /** In label order, with their sizes in `array`. `isControl` is there if the entry names its control. */
  classes: z.array(z.object({ name: z.string(), size: z.int(), isControl: z.boolean().optional() })),
  sampleCount: z.int(),
  geneCount: z.int(),
  preselected: z.boolean(),
});
export type ArrayRef = z.infer<typeof arrayRefSchema>;

export const plannedArraySchema = arrayRefSchema.extend({
  /** Unique in its run, and safe as a folder's name. */
  name: z.string(),
  dataset: z.string(),
  /** For single cells: the type, and the name of the entry that gives a dataset for each. */
  cellType: z.string().optional(),
  entry: z.string().optional(),
  /** The same for arrays that may share samples: the accession, or else the matrix's id. */
  study: z.string().optional(),
  /** The input's count, before any gene is dropped. */
  inputGenes: z.int(),
  missingGenes: z.int(),
  /** Its values were normalised as read counts. */
  isCounts: z.boolean().optional(),
  /** An estimate in seconds of one core, for the order of work and the time left. */
  work: z.number(),
  tissue: z.string().optional(),
  contrast: z.string().optional(),
  accession: z.string().optional(),
  platform: z.string().optional(),
  reading: z.array(decisionSchema).optional(),
  notes: z.array(z.string()),
});
export type PlannedArray = z.infer<typeof plannedArraySchema>;

/** The keys that an array's results are made from. */
export function originOf({ array, fullArray, cohort }: ArrayRef): string[] {
  return [...new Set([keys.selection(array), keys.selection(fullArray), ...(cohort ? [keys.cohort(cohort)] : [])])];
}
