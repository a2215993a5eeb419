import type { Design } from "../statistics/design.ts";
import { exchangesOf } from "../statistics/exchanges.ts";

export const VERDICTS = ["signal", "weak", "none", "confounded", "too few samples"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const SIGNIFICANCE = 0.05;
const GUESSING_PERCENT = 50;

/** The verdict that the design forces whatever the values are, if it does. */
export function verdictOfDesign(y: Int8Array, design: Design): Verdict | undefined {
  const { leastP, count } = exchangesOf(y, design);
  if (leastP <= SIGNIFICANCE) return undefined;
  const unbatched = exchangesOf(y, { units: design.units });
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
