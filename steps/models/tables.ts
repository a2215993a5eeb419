import * as z from "zod";
import { rowsOf } from "../../store/codec.ts";
import { errorsSchema } from "../cv/tables.ts";
import { intervalSchema, isScaled } from "../intervals/step.ts";
import type { Table } from "../results.ts";
import { setSchema } from "../split/tables.ts";

/** One row a model, by size and then by position. */
const modelSchema = setSchema.omit({ ratioSv: true }).extend({
  bgs: z.boolean(),
  /** The least M2; of equals, the first. */
  best: z.boolean(),
  m1: z.number(),
  m2: z.number(),
  train: errorsSchema,
  test: errorsSchema,
  /** The training samples whose MNM was proven. */
  foldsProven: z.int(),
  /** Of each coefficient and then of the intercept, over the folds. */
  intervals: z.array(intervalSchema),
  isScaled,
});
export type ModelRow = z.infer<typeof modelSchema>;
export const MODELS: Table<ModelRow[]> = { name: "models", codec: rowsOf(modelSchema) };

/** In millions of units. A million takes about 10 ms. */
export const DEFAULT_BUDGET = 100;

export const budgetOption = {
  budget: z
    .int32()
    .min(1)
    .optional()
    .describe(`the counted work for proving each MNM, in millions of units (default: up to ${DEFAULT_BUDGET})`),
};
