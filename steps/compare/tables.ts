import * as z from "zod";
import { METHODS } from "../../discriminant/compare/method-names.ts";
import { rowsOf } from "../../store/codec.ts";
import type { Table } from "../results.ts";
import { kindSchema } from "../split/tables.ts";

const discriminantSchema = z.object({
  method: z.enum(METHODS),
  /** Absent where the method does not apply. */
  nm: z.int().optional(),
  /** For the two integer programs: equal to `nm` once proven. */
  nmLower: z.int().optional(),
  /** How many of the errors lie on the boundary. */
  onBoundary: z.int().optional(),
  nonZero: z.int().optional(),
  /** In the input's units. QDF has none. */
  coefficients: z.array(z.number()).optional(),
  intercept: z.number().optional(),
  note: z.string().optional(),
});

/** One row a gene set, or one without `kind` and `set` for the whole table. `set` counts from 1. */
const comparisonSchema = z.object({
  kind: kindSchema.optional(),
  set: z.int().optional(),
  genes: z.array(z.int()),
  discriminants: z.array(discriminantSchema),
});
export type ComparisonRow = z.infer<typeof comparisonSchema>;
export const COMPARISONS: Table<ComparisonRow[]> = { name: "compare", codec: rowsOf(comparisonSchema) };
