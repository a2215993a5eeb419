import * as z from "zod";
import { estimateSchema, outcomeKindSchema, performanceSchema } from "../../methods/outcomes/index.ts";
import { recordOf } from "../../store/codec.ts";
import { anyNumber } from "../../store/columns.ts";
import type { Table } from "../results.ts";
import { comparisonSchema } from "../signatures/tables.ts";
import { kindSchema } from "../split/tables.ts";

/** Errors are counted on the `judged` samples: those with a score and a label of the array. Rates are in percent. */
const errorsSchema = z.object({
  scored: z.int(),
  judged: z.int(),
  errors: z.int().optional(),
  error: estimateSchema.optional(),
  /** Absent unless every class has a judged sample. */
  balancedError: z.number().optional(),
});
export type CohortErrors = z.infer<typeof errorsSchema>;

const profileSchema = z.object({ mean: z.number(), deviation: z.number() });

/** One of the array's genes that a set or the consensus needs. */
const geneSchema = z.object({
  gene: z.int(),
  by: z.enum(["id", "symbol"]).optional(),
  /** The ids of the cohort's genes whose mean stands for it. */
  matched: z.array(z.string()),
  problem: z.enum(["missing", "ambiguous", "no values", "different scale", "constant"]).optional(),
  /** The samples that lack a value, where the gene is otherwise usable. */
  gaps: z.array(z.int()),
  training: profileSchema,
  cohort: profileSchema.optional(),
});
export type CohortGene = z.infer<typeof geneSchema>;

const setSchema = errorsSchema.extend({
  kind: kindSchema,
  /** From 1. */
  set: z.int(),
  votes: z.boolean(),
  /** For each sample; NaN is no score. Positive means class 1. */
  scores: z.array(anyNumber),
  /** Why no sample has a score. */
  problem: z.string().optional(),
});
export type CohortSet = z.infer<typeof setSchema>;

/** How a panel was applied. */
const panelUseSchema = z.object({
  /** Such as "Panel 1". */
  name: z.string(),
  /** Absent for two classes. */
  outcome: outcomeKindSchema.optional(),
  genes: z.array(
    z.object({
      gene: z.string(),
      symbol: z.string(),
      /** Such a gene has a `standIn`, or the others were refitted. `unusable` is constant, or in other units. */
      problem: z.enum(["missing", "unusable"]).optional(),
      standIn: z.string().optional(),
      /** The ids of the cohort's genes whose mean was read. */
      matched: z.array(z.string()),
      /** The samples that lack a value. */
      gaps: z.array(z.int()),
    }),
  ),
  /** Where the threshold comes from, or why there is none, and so no calls. */
  threshold: z.enum(["training", "mixture", "controls"]).optional(),
  withheld: z.enum(["one class", "too few samples", "too few genes", "unknown direction"]).optional(),
  /** In training. The balanced error is given only where the panel was applied as it was trained. */
  verdict: z.string().optional(),
  heldOut: estimateSchema.optional(),
});
export type PanelUse = z.infer<typeof panelUseSchema>;

const predictionSchema = errorsSchema.extend({
  classifier: z.enum(["panel", "vote", "consensus"]),
  /** For each sample. `shares` has each class's support, where that is known: for a panel, its probability. */
  answers: z.array(
    z.object({
      label: z.int().optional(),
      shares: z.array(z.number()),
      voters: z.int().optional(),
      score: z.number().optional(),
    }),
  ),
  /** The last two are a panel's. Sensitivity is the percentage of class 1 called right. */
  sensitivity: z.number().optional(),
  specificity: z.number().optional(),
  auc: estimateSchema.optional(),
  /** For survival or a number, on the `judged` samples. */
  measures: performanceSchema.optional(),
  panel: panelUseSchema.optional(),
  comparison: comparisonSchema.optional(),
});
export type CohortPrediction = z.infer<typeof predictionSchema>;

/** One array's panel, sets and consensus, applied to one cohort. */
const resultSchema = z.object({
  cohort: z.string(),
  /** `label` is as the cohort gives it; `actual` is the array's class of that name, if the sample is judged. */
  samples: z.array(
    z.object({ id: z.string(), label: z.string(), actual: z.int().optional(), isReused: z.boolean().optional() }),
  ),
  predictions: z.array(predictionSchema),
  sets: z.array(setSchema),
  genes: z.array(geneSchema),
  /** Missing genes, a different scale, and whatever else a reader must know. */
  notes: z.array(z.string()),
});
export type CohortResult = z.infer<typeof resultSchema>;
export const COHORT: Table<CohortResult> = { name: "cohort", codec: recordOf(resultSchema) };
