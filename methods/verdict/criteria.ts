// Shared with the page, so it imports no statistics.
export const VERDICTS = ["signal", "weak", "none", "confounded", "too few samples"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const SIGNIFICANCE = 0.05;
const GUESSING_PERCENT = 50;

export function beatsGuessing(balancedErrorUpper?: number): boolean {
  return balancedErrorUpper !== undefined && balancedErrorUpper < GUESSING_PERCENT;
}
