import * as z from "zod";
import { SHUFFLES } from "../../discriminant/validation/permutation-p.ts";
import { recordOf, rowsOf } from "../../store/codec.ts";
import { anyNumber } from "../../store/columns.ts";
import { byKind, seedOption } from "../split/tables.ts";

const normSchema = z.object({ norm: anyNumber });
/** The least Σ|b| of the full array with its real labels, and then with each shuffle; infinite if it is not LSD. */
export const NORM = { name: "norm", codec: recordOf(normSchema) };
export const SHUFFLED_NORMS = { name: "shuffles", codec: rowsOf(normSchema) };

/** A split under shuffled labels. `found` is for its checkpoints, and empty at the end. */
const shuffledSplitSchema = z.object({ sets: z.int(), perfect: z.int(), found: z.array(z.array(z.int())) });
export const SHUFFLED_SPLIT = byKind("-shuffled", recordOf(shuffledSplitSchema));

/** How many sets have M2 = 0 under each of Method1's further seeds. */
export const SEEDS = byKind("-seeds", rowsOf(z.object({ seed: z.number(), perfect: z.int() })));

export const testOptions = {
  ...seedOption,
  shuffles: z
    .int()
    .min(19)
    .max(9999)
    .default(SHUFFLES)
    .describe("the number of label shuffles in the permutation test"),
};

const rangeSchema = z.object({ least: z.int(), greatest: z.int() });

export const chanceFigures = {
  /** The permutation test's least Σ|b| for the real labels, if it is finite. */
  norm: z.number(),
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
