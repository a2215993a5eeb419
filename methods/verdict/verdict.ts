import { exchangesOf } from "../statistics/exchanges.ts";
import type { Patient } from "../statistics/patients.ts";

export const VERDICTS = ["signal", "weak", "none", "confounded", "too few samples"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const SIGNIFICANCE = 0.05;
const GUESSING_PERCENT = 50;

/** The verdict that the design forces whatever the values are, if it does. */
export function verdictOfDesign(
  patients: readonly Patient[],
  batches?: ArrayLike<number | string>,
): Verdict | undefined {
  const { leastP, count } = exchangesOf(patients, batches);
  if (leastP <= SIGNIFICANCE) return undefined;
  const unbatched = exchangesOf(patients);
  const isBatchesFault = unbatched.leastP <= SIGNIFICANCE || (count === 1 && unbatched.count > 1);
  return isBatchesFault ? "confounded" : "too few samples";
}

/** `balancedErrorUpper` is the upper limit of the panel's held-out balanced error, if folds could be formed. */
export function verdictOfEvidence(p: number, balancedErrorUpper?: number): Verdict {
  const beatsShuffles = p <= SIGNIFICANCE;
  if (beatsShuffles && beatsGuessing(balancedErrorUpper)) return "signal";
  return beatsShuffles || beatsGuessing(balancedErrorUpper) ? "weak" : "none";
}

export function beatsGuessing(balancedErrorUpper?: number): boolean {
  return balancedErrorUpper !== undefined && balancedErrorUpper < GUESSING_PERCENT;
}
