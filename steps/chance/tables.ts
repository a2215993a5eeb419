import * as z from "zod";
import { recordOf, rowsOf } from "../../store/codec.ts";
import { intList } from "../../store/columns.ts";
import { byKind, seedOption } from "../split/tables.ts";

/** A `PermutationTest`, with at most 999 of the shuffles' statistics unless their number was asked for. */
const testSchema = z.object({
  p: z.number(),
  leastP: z.number(),
  shuffles: z.int(),
  statistic: z.number(),
  shuffled: z.array(z.number()),
});
export const PERMUTATION_TEST = { name: "permutation-test", codec: recordOf(testSchema) };

/** What the page draws of the test, or why it draws nothing. A real difference lies to this `side` of the shuffles. */
export type ShownPermutations = string | { real: number; shuffled: number[]; axis: string; side: string; rest: string };

/** A split under shuffled labels. `found` and `excess` are for its checkpoints. */
const shuffledSplitSchema = z.object({
  sets: z.int(),
  perfect: z.int(),
  /** It ended after `sets`, since later ones had no prospect of M2 = 0. */
  isCutShort: z.boolean().optional(),
  found: z.array(intList),
  excess: z.int().optional(),
});
export const SHUFFLED_SPLIT = byKind("-shuffled", recordOf(shuffledSplitSchema));

/** How many sets of a batch have M2 = 0 under each of Method1's further seeds. */
export const SEEDS = byKind("-seeds", rowsOf(z.object({ seed: z.number(), perfect: z.int() })));

export const testOptions = {
  ...seedOption,
  shuffles: z
    .int()
    .min(19)
    .max(99_999)
    .optional()
    .describe("the number of label shuffles in the permutation test (default: as many as matter)"),
};

const rangeSchema = z.object({ least: z.int(), greatest: z.int() });

export const chanceFigures = {
  shuffles: z.int(),
  chanceP: z.number(),
  lsd1Chance: z.number(),
  lsd2Chance: z.number(),
  /** Over Method1's seeds. */
  lsd1Range: rangeSchema,
  lsd2Range: rangeSchema,
  /** The least p that its shuffles could have given. */
  leastP: z.number(),
};
