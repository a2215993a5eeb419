import * as z from "zod";
import { estimateSchema as estimate } from "../../methods/outcomes/index.ts";
import { trainingSummarySchema } from "../../methods/panels/training-summary.ts";
import { assaySchema } from "../../methods/preparation/assay-schema.ts";
import { CONTRAST_VERDICTS } from "../../methods/replication/judge-contrast.ts";
import { yardstickSchema } from "../../methods/yardsticks/yardstick-schema.ts";
import { recordOf } from "../../store/codec.ts";

const verdict = z.enum(CONTRAST_VERDICTS);

/** Arrays are named by their place in the contrast, and samples by their ids. Errors are in percent. */
const leftOutSchema = z.object({
  /** Its place among the independent studies. */
  study: z.int(),
  /** The panel that the other studies chose. */
  genes: z.array(z.string()),
  /** Absent if they had no gene in common with it, or were all confounded. */
  performance: z
    .object({ balancedError: estimate, sensitivity: estimate, specificity: estimate, auc: estimate })
    .optional(),
  /** `label` is 0 for the contrast's first class, which a positive score calls. */
  samples: z.array(z.object({ id: z.string(), label: z.int(), score: z.number().optional() })),
  /** How many of its genes another study has too. */
  genesInCommon: z.int(),
  /** `auc` is between it and the studies that agree. */
  dissent: z.object({ auc: z.number(), looksSwapped: z.boolean() }).optional(),
});
export type LeftOutRow = z.infer<typeof leftOutSchema>;

/** Hedges' g, positive where the gene is higher in the first class. */
const geneSchema = z.object({
  gene: z.string(),
  effect: z.number(),
  lower: z.number(),
  upper: z.number(),
  p: z.number(),
  q: z.number(),
  betweenVariance: z.number(),
  /** I², in percent. */
  heterogeneity: z.number(),
  heterogeneityP: z.number(),
  /** One entry for each of `pooledStudies`. */
  effects: z.array(z.number().optional()),
  standardErrors: z.array(z.number().optional()),
});
export type GeneRow = z.infer<typeof geneSchema>;

/** An array's own panel, or one of its first sets. */
export const ownScoreSchema = z.object({
  kind: z.enum(["panel", "sm", "bgs"]),
  set: z.int(),
  m2: z.number().optional(),
});

const transferSchema = ownScoreSchema.extend({
  from: z.int(),
  to: z.int(),
  size: z.int(),
  found: z.int(),
  balancedError: estimate.optional(),
  auc: estimate.optional(),
});
export type TransferRow = z.infer<typeof transferSchema>;

const replicationSchema = z.object({
  /** Absent if nothing could be tested. */
  verdict: verdict.optional(),
  /** That at most one study has the signal. */
  p: z.number().optional(),
  /** One for each array. */
  leftOut: z.array(leftOutSchema),
  /** The joint panel, for z-scores. `timesChosen` counts the left-out arrays whose panel had the gene. */
  panel: z.array(z.object({ gene: z.string(), symbol: z.string(), coefficient: z.number(), timesChosen: z.int() })),
  covariance: z.array(z.array(z.number())),
  trainedOn: z.array(z.int()),
  assay: assaySchema.optional(),
  /** Of the array whose levels can best tell which classes a new cohort holds. */
  training: trainingSummarySchema.optional(),
  /** The arrays of each study that has a part in `genes`. */
  pooledStudies: z.array(z.array(z.int())),
  /** Every gene that two of them measure, the surest first. */
  genes: z.array(geneSchema),
  transfers: z.array(transferSchema),
  yardsticks: z.object({ all: z.array(yardstickSchema), byArray: z.array(z.array(yardstickSchema)) }).optional(),
  shared: z.array(
    z.object({
      firstArray: z.int(),
      first: z.string(),
      secondArray: z.int(),
      second: z.string(),
      correlation: z.number().optional(),
    }),
  ),
});
export type StoredReplication = z.infer<typeof replicationSchema>;
export const REPLICATION = { name: "replication", codec: recordOf(replicationSchema) };

const contrastSchema = z.object({
  verdict: verdict.optional(),
  p: z.number().optional(),
  classes: z.array(z.string()),
  /** Only where it was declared. */
  control: z.string().optional(),
  /** The independent ones. */
  studies: z.int(),
  panel: z.array(z.string()),
  /** Means over the left-out studies. */
  balancedError: z.number().optional(),
  auc: z.number().optional(),
  arrays: z.array(
    z.object({
      array: z.string(),
      dataset: z.string(),
      panelSize: z.int(),
      /** How many of those genes are in the joint panel. */
      jointGenes: z.int().optional(),
      /** The joint panel was chosen with its help. */
      isLearnedFrom: z.boolean().optional(),
      balancedError: estimate.optional(),
      auc: estimate.optional(),
      findings: z.array(
        z.enum([
          "disagrees",
          "swapped",
          "confounded",
          "preselected",
          "shares samples",
          "differs in sex",
          "differs otherwise",
        ]),
      ),
    }),
  ),
  /** The best gene, the random sets and the best signature. */
  yardsticks: z.array(yardstickSchema).optional(),
  /** What spoils the replication, in sentences. */
  notes: z.array(z.string()),
});
export type ContrastFigures = z.infer<typeof contrastSchema>;
export const contrastFigures = { contrast: contrastSchema };
