import type * as z from "zod";
import type { HeldOutFold } from "../discriminant/validation/hold-out.ts";
import type { HoldoutErrors } from "../discriminant/validation/holdout-error.ts";
import type { PermutationP } from "../discriminant/validation/permutation-p.ts";
import type { Verdict } from "../discriminant/validation/verdict.ts";
import { FOLDS } from "../steps/holdout/tables.ts";
import { optionsSchema } from "../steps/options.ts";
import type { StudyInput } from "./run-steps.ts";
import { parseOptions, runSteps } from "./run-steps.ts";

export interface Judgement extends PermutationP {
  folds: HeldOutFold[];
  /** Undefined if a class has a single patient. */
  errors?: HoldoutErrors;
  verdict: Verdict;
}

const judgeOptions = optionsSchema.pick({ seed: true, loops: true }).strict();

/** The permutation p, the held-out errors and the verdict of one matrix in memory, as the command gives them. */
export async function judge(input: StudyInput, given: z.input<typeof judgeOptions> = {}): Promise<Judgement> {
  const { figures, rows } = await runSteps(input, {
    ...parseOptions(judgeOptions, given),
    steps: ["chance", "holdout"],
  });
  const { chanceP: p = 1, leastP = 1, verdict = "none", holdout: errors } = figures;
  return { p, leastP, folds: await rows(FOLDS), errors, verdict };
}
