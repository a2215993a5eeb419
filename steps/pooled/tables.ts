import * as z from "zod";
import { estimateSchema, headlineSchema, outcomeKindSchema, performanceSchema } from "../../methods/outcomes/index.ts";
import { namedPanelSchema } from "../../methods/panels/model.ts";
import { CONTRAST_VERDICTS } from "../../methods/replication/judge-contrast.ts";
import { recordOf } from "../../store/codec.ts";
import type { Table } from "../results.ts";

/** For each standard deviation, in a random-effects model. `heterogeneity` is I², in percent. */
const pooledRatioSchema = estimateSchema.extend({ p: z.number(), heterogeneity: z.number() });

const resultSchema = z.object({
  /** Absent without two independent studies that have a gene in common. */
  verdict: z.enum(CONTRAST_VERDICTS).optional(),
  studies: z.int(),
  commonGenes: z.int(),
  sharedSamples: z.int(),
  /** `array` is a place among the members, and `inJointPanel` counts the joint panel's genes in the one tested. */
  leftOut: z.array(z.object({ array: z.int(), inJointPanel: z.int(), performance: performanceSchema })),
  panel: namedPanelSchema.optional(),
  /** For survival: of the left-out scores, and of each of the panel's genes. */
  hazardRatio: pooledRatioSchema.optional(),
  geneRatios: z.array(pooledRatioSchema.optional()),
});
export type PooledResult = z.infer<typeof resultSchema>;
export const POOLED: Table<PooledResult> = { name: "pooled", codec: recordOf(resultSchema) };

const figuresSchema = resultSchema.pick({ verdict: true, studies: true, leftOut: true, hazardRatio: true }).extend({
  outcome: outcomeKindSchema,
  headline: headlineSchema,
  arrays: z.array(z.string()),
  panel: z.array(z.string()),
  notes: z.array(z.string()),
});
export type PooledFigures = z.infer<typeof figuresSchema>;
export const pooledFigures = { pooled: figuresSchema };
