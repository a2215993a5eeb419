import * as z from "zod";
import type { LsdResult } from "../discriminant/splits/check-lsd.ts";
import type { GeneSet } from "../discriminant/splits/gene-sets.ts";
import { LSD } from "../steps/lsd/step.ts";
import { optionsSchema } from "../steps/options.ts";
import { readSets } from "../steps/sets/read-sets.ts";
import type { Kind } from "../steps/split/tables.ts";
import { parseOptions, runSteps, type ScreenInput } from "./run-steps.ts";

const SCREENING_STEPS = ["lsd", "sm", "bgs", "cv", "mnm"] as const;
const screenOptions = optionsSchema
  .pick({ folds: true, seed: true, maxSets: true, loops: true })
  .extend({ steps: z.array(z.enum(SCREENING_STEPS)).default([...SCREENING_STEPS]) })
  .strict();
export type ScreenOptions = z.input<typeof screenOptions>;

/** `genes` are columns, from 0. `m1` and `m2` are in percent. */
export type ScreenedSet = GeneSet & { m1?: number; m2?: number };

export interface Screening {
  /** Positive scores mean the first. */
  classes: [string, string];
  lsd: LsdResult;
  /** The Type1 sets in the order found. */
  sms: ScreenedSet[];
  bgss: ScreenedSet[];
  /** Each split's Type2 set, if it has one. */
  leftover: { sm?: GeneSet; bgs?: GeneSet };
  /** High on pure noise too: alone, they are no evidence of a signal. `judge` gives that. */
  lsd1?: number;
  lsd2?: number;
  /** What was done to the values. Coefficients apply to the values after that. */
  notes: string[];
}

/** Screens one matrix in memory, on the calling thread, with the same results as the command. */
export async function screen(input: ScreenInput, given: ScreenOptions = {}): Promise<Screening> {
  const results = await runSteps(input, parseOptions(screenOptions, given));
  const [[evidence], sets] = [await results.read(LSD), await readSets(results)];
  const { separable, weights = [], genes = [], coefficients = [], intercept = 0, norm = 0 } = evidence;
  const { cause = "close", samples = [] } = evidence;
  const unseparated = separable === false ? { separable, weights } : { separable: undefined, cause, samples };
  const setsOf = (own: Kind, ofType: 1 | 2): ScreenedSet[] =>
    sets.flatMap(({ kind, type, set, train, test, ...screened }) => (kind === own && type === ofType ? screened : []));
  const [first, second] = results.array.classes;
  return {
    classes: [first.name, second.name],
    lsd: separable ? { separable, genes, plane: { coefficients, intercept }, norm } : unseparated,
    sms: setsOf("sm", 1),
    bgss: setsOf("bgs", 1),
    leftover: { sm: setsOf("sm", 2)[0], bgs: setsOf("bgs", 2)[0] },
    lsd1: results.figures.lsd1,
    lsd2: results.figures.lsd2,
    notes: results.array.notes,
  };
}
