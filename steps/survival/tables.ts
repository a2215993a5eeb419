import * as z from "zod";
import { estimateSchema } from "../../methods/outcomes/index.ts";
import { recordOf } from "../../store/codec.ts";
import type { Table } from "../results.ts";

const pointSchema = z.object({
  time: z.number(),
  atRisk: z.int(),
  events: z.int(),
  censored: z.int(),
  survival: z.number(),
});

/** Concordances are in percent, on the panel's own folds. */
const besideSchema = z.object({
  allGenes: estimateSchema.optional(),
  /** Of random sets of the panel's size: their mean, and the percentage of them that reach the panel. */
  randomSets: z.object({ concordance: z.number(), reaching: z.number() }).optional(),
  /** The held-out score in one Cox model with these columns, among the patients who have them all. */
  adjusted: z
    .object({ columns: z.array(z.string()), cases: z.int(), hazardRatio: estimateSchema.optional(), p: z.number() })
    .optional(),
});

/** The patients above the median held-out score, and then the others. */
const survivalSchema = besideSchema.extend({
  curves: z.array(z.object({ group: z.string(), points: z.array(pointSchema) })),
});
export type Survival = z.infer<typeof survivalSchema>;
export const SURVIVAL_TABLE: Table<Survival> = { name: "survival", codec: recordOf(survivalSchema) };

export const survivalFigures = { survival: besideSchema };
