import * as z from "zod";
import { recordOf, rowsOf } from "../../store/codec.ts";
import type { Table } from "../results.ts";
import { kindSchema } from "../split/tables.ts";

const treeSchema = z.object({
  merges: z.array(z.object({ left: z.int(), right: z.int(), height: z.number(), size: z.int() })),
  order: z.array(z.int()),
});
/** One row for the signal data, which has no `kind` or `set`, and one for each set that was asked for. */
const wardSchema = z.object({
  kind: kindSchema.optional(),
  set: z.int().optional(),
  sampleTree: treeSchema,
  columnTree: treeSchema,
  pca: z.object({
    eigenvalues: z.array(z.number()),
    scores: z.array(z.array(z.number())),
    loadings: z.array(z.array(z.number())),
  }),
});
export type WardRow = z.infer<typeof wardSchema>;
export const WARD: Table<WardRow[]> = { name: "ward", codec: rowsOf(wardSchema) };

/** For each sample that was split, in how many of `sets` it landed with the other class. */
const landingsSchema = z.object({
  sets: z.int(),
  samples: z.array(z.object({ withOtherClass: z.int(), atypical: z.boolean() })),
});
export const LANDINGS = { name: "atypical", codec: recordOf(landingsSchema) };
