import { sum } from "d3-array";
import { normalTail } from "../statistics/distributions.ts";
import { Z } from "../statistics/wilson.ts";
import { type Agreement, USEFUL_AUC } from "./agreement.ts";

export const CONTRAST_VERDICTS = ["replicates", "mixed", "fails"] as const;
export type ContrastVerdict = (typeof CONTRAST_VERDICTS)[number];

/** One-sided, as the lower end of a 95% interval is. */
const LEVEL = 0.025;

/**
 * `trials` holds, for each left-out study, how well the others' panel did there. `hasMajority` says that some studies
 * agree with each other against the rest.
 */
export function judgeContrast(trials: readonly Agreement[], hasMajority: boolean): ContrastVerdict {
  // Two studies each test the other, so their results are one piece of evidence told twice.
  const together = sum(trials, ({ z }) => z) / Math.sqrt(2 * trials.length);
  const isConfirmed = trials.length >= 2 && together >= Z;
  if (isConfirmed && !hasMajority && trials.every(({ auc }) => auc >= USEFUL_AUC)) return "replicates";
  const isSomewhere = trials.some(({ auc, z }) => auc >= USEFUL_AUC && normalTail(z) <= LEVEL / trials.length);
  return isConfirmed || isSomewhere || hasMajority ? "mixed" : "fails";
}
