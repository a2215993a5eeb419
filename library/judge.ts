import type * as z from "zod";
import type { HeldOutFold } from "../discriminant/holdout/hold-out.ts";
import type { ScorePerformance } from "../methods/statistics/performance.ts";
import type { Verdict } from "../methods/verdict/criteria.ts";
import type { HoldoutErrors } from "../steps/holdout/errors.ts";
import { FOLDS } from "../steps/holdout/tables.ts";
import { optionsSchema } from "../steps/options.ts";
import { PANEL_SET } from "../steps/panels/tables.ts";
import { SURVEY } from "../steps/survey/tables.ts";
import { parseOptions, runSteps, type StudyInput } from "./run-steps.ts";

export interface Judgement {
  verdict: Verdict;
  p: number;
  /** The least p that the design allows. */
  leastP: number;
  /** The panel's, on which the verdict rests. Undefined if there is no panel, or a class has a single patient. */
  heldOut?: ScorePerformance;
  /** The SMs' folds and errors. */
  folds: HeldOutFold[];
  errors?: HoldoutErrors;
  /** Each group of rows, from 0, that are copies or replicates of each other. */
  copies: number[][];
  /** In percent, if there are batches. */
  batchOverlap?: number;
  /** What was done to the values, and what was found in them. */
  notes: string[];
}

const judgeOptions = optionsSchema.pick({ seed: true, loops: true, shuffles: true }).strict();

/** The permutation p, the held-out errors and the verdict of one matrix in memory, as the command gives them. */
export async function judge(input: StudyInput, given: z.input<typeof judgeOptions> = {}): Promise<Judgement> {
  const { figures, array, read, rows } = await runSteps(input, {
    ...parseOptions(judgeOptions, given),
    steps: ["chance", "panels", "holdout"],
  });
  const { chanceP: p = 1, leastP = 1, verdict = "none", holdout: errors, batchOverlap } = figures;
  const copies = (await read(SURVEY))[0].copies.map(({ samples }) => samples);
  const heldOut = (await read(PANEL_SET))[0].panels.at(0)?.heldOut as ScorePerformance | undefined;
  const folds = await rows(FOLDS);
  return { verdict, p, leastP, heldOut, folds, errors, copies, batchOverlap, notes: array.notes };
}
