import { normalTail } from "../statistics/distributions.ts";
import { type Agreement, USEFUL_AUC } from "./agreement.ts";

export const CONTRAST_VERDICTS = ["replicates", "mixed", "fails"] as const;
export type ContrastVerdict = (typeof CONTRAST_VERDICTS)[number];

/** One-sided, as the lower end of a 95% interval is. */
export const CONTRAST_LEVEL = 0.025;

/**
 * `trials` holds, for each left-out study, how well the others' panel did there, and `p` is `testContrast`'s.
 * `hasMajority` says that some studies agree with each other against the rest.
 */
export function judgeContrast(
  trials: readonly Agreement[],
  p: number | undefined,
  hasMajority: boolean,
): ContrastVerdict {
  const isConfirmed = p !== undefined && p <= CONTRAST_LEVEL;
  if (isConfirmed && !hasMajority && trials.every(({ auc }) => auc >= USEFUL_AUC)) return "replicates";
  const isSomewhere = trials.some(({ auc, z }) => auc >= USEFUL_AUC && normalTail(z) <= CONTRAST_LEVEL / trials.length);
  return isConfirmed || isSomewhere || hasMajority ? "mixed" : "fails";
}
