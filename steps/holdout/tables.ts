import * as z from "zod";
import { rowsOf } from "../../store/codec.ts";
import type { Table } from "../results.ts";

/** One row a fold. Samples are the full array's; a predicted class is +1, -1, or 0 on the hyperplane. */
const foldSchema = z.object({
  heldOut: z.array(z.int()),
  first: z.array(z.int()),
  vote: z.array(z.int()),
  /** How many of `sets` put each sample with the other class. */
  against: z.array(z.int()),
  sets: z.array(z.object({ genes: z.array(z.int()), coefficients: z.array(z.number()), intercept: z.number() })),
});
export type FoldRow = z.infer<typeof foldSchema>;
export const FOLDS: Table<FoldRow[]> = { name: "holdout", codec: rowsOf(foldSchema) };

/** In percent, with its 95% interval. */
const estimateSchema = z.object({ value: z.number(), lower: z.number(), upper: z.number() });
const errorSchema = z.object({ error: estimateSchema, balancedError: estimateSchema });

export const holdoutFigures = {
  holdout: z.object({ first: errorSchema, vote: errorSchema }),
  /** Absent where the samples were assumed independent. */
  patients: z.int(),
};
