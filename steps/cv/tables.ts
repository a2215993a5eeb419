import * as z from "zod";
import { repeatingRowsOf, rowsOf } from "../../store/codec.ts";
import { byKind, seedOption } from "../split/tables.ts";

/** One row a fold: how often its training sample holds each sample. */
export const DRAWS = { name: "draws", codec: rowsOf(z.object({ counts: z.array(z.int()) })) };

export const errorsSchema = z.object({
  leastNm: z.int(),
  greatestNm: z.int(),
  meanNm: z.number(),
  leastEr: z.number(),
  greatestEr: z.number(),
  meanEr: z.number(),
  lowerEr: z.number(),
  upperEr: z.number(),
});
/** One row a Type1 set, in the split's order. Errors are in percent. */
const method1Schema = z.object({ m1: z.number(), m2: z.number(), train: errorsSchema, test: errorsSchema });
export type Method1Row = z.infer<typeof method1Schema>;
export const METHOD1 = byKind("-method1", repeatingRowsOf(method1Schema));

export const drawOptions = {
  folds: z.int().min(2).max(1000).default(10).describe("the number of Method1's training samples"),
  ...seedOption,
};

export const cvFigures = { lsd1: z.int(), lsd2: z.int(), minM2: z.number() };
