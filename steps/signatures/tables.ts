import * as z from "zod";
import { yardstickSchema } from "../../methods/yardsticks/yardstick-schema.ts";
import { recordOf } from "../../store/codec.ts";
import { numberList } from "../../store/columns.ts";

export const comparisonSchema = z.object({
  yardsticks: z.array(yardstickSchema),
  /** Each signature's score for every sample, as its file gives the directions. Empty if unscored. */
  scores: z.array(numberList),
});
export type Comparison = z.infer<typeof comparisonSchema>;
export const YARDSTICKS = { name: "yardsticks", codec: recordOf(comparisonSchema) };

/** The best gene, the random sets and the best signature. */
export const yardstickFigures = { yardsticks: z.array(yardstickSchema) };
