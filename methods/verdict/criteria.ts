// Shared with the page, so it imports no statistics.
import { BALANCED_ERROR } from "../outcomes/measures.ts";

export const VERDICTS = ["signal", "weak", "none", "confounded", "too few samples"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const SIGNIFICANCE = 0.05;

export function beatsGuessing(balancedErrorUpper?: number): boolean {
  return balancedErrorUpper !== undefined && balancedErrorUpper < BALANCED_ERROR.chance;
}
