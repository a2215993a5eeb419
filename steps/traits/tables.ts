import * as z from "zod";
import { recordOf, rowsOf } from "../../store/codec.ts";

/** A column of the sheet, with a value for each sample of the full array. `isAdjusted`: `--adjust` names it. */
const columnSchema = z.object({ name: z.string(), values: z.array(z.string()), isAdjusted: z.boolean() });
export type TraitColumn = z.infer<typeof columnSchema>;
export const traitColumnsCodec = rowsOf(columnSchema);

/** An `Association`, with Benjamini and Hochberg's q over the array's columns. */
const associationSchema = z.object({ strength: z.number(), p: z.number(), q: z.number() });

const traitSchema = z.object({
  name: z.string(),
  /** For each class, its median or its commonest groups, in words. */
  byClass: z.array(z.string()),
  withClass: associationSchema,
  /** With the panel's held-out score, within the classes. Absent without such scores. */
  withScore: associationSchema.optional(),
});
export type TraitRow = z.infer<typeof traitSchema>;

/** An `Adjustment` for these columns. */
const adjustmentSchema = z.object({ columns: z.array(z.string()), cases: z.int(), p: z.number().optional() });

export const TRAITS = {
  name: "traits",
  codec: recordOf(z.object({ traits: z.array(traitSchema), adjustment: adjustmentSchema.optional() })),
};

export const traitFigures = {
  /** The columns with q ≤ 0.05. */
  goesWithClass: z.array(z.string()),
  goesWithScore: z.array(z.string()),
  adjustment: adjustmentSchema,
};
