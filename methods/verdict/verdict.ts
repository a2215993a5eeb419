import { range } from "d3-array";
import { beatsChance, type Judged } from "../outcomes/measures.ts";
import type { Outcome } from "../outcomes/outcome.ts";
import type { Design } from "../statistics/design.ts";
import { type Exchanges, exchangesOf } from "../statistics/exchanges.ts";
import { codeOutcome } from "./code-outcome.ts";
import { SIGNIFICANCE, type Verdict } from "./criteria.ts";

/** The verdict that the design forces whatever the values are, if it does. */
export function verdictOfDesign(outcome: Outcome, design: Design): Verdict | undefined {
  const under = (own: Design): Exchanges => exchangesOf(codeOutcome(outcome, own).labels, own);
  const { leastP, count } = under(design);
  if (leastP <= SIGNIFICANCE) {
    // Of several classes, one may share no block with any other.
    const { weights, columns } = outcome.target(design, range(outcome.strata.length));
    return columns.every((column) => column.some((value, one) => value * weights[one] > 0)) ? undefined : "confounded";
  }
  const unbatched = under({ units: design.units });
  const isBatchesFault = unbatched.leastP <= SIGNIFICANCE || (count === 1 && unbatched.count > 1);
  return isBatchesFault ? "confounded" : "too few samples";
}

export function verdictOfEvidence(p: number, panel?: Judged): Verdict {
  const beatsShuffles = p <= SIGNIFICANCE;
  if (beatsShuffles && beatsChance(panel)) return "signal";
  return beatsShuffles || beatsChance(panel) ? "weak" : "none";
}
