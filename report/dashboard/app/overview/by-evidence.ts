import type { ShownArray } from "../../../../page/payloads.ts";
import { STANDINGS, standingOf } from "../../../../page/standing.ts";

/** The strongest evidence first. The interval's upper limit keeps a lucky small study from the top. */
export function byEvidence(first: ShownArray, second: ShownArray): number {
  const rank = (array: ShownArray): number => STANDINGS.indexOf(standingOf(array));
  const error = ({ figures }: ShownArray): number => figures?.panel?.heldOut?.balancedError?.upper ?? 100;
  return rank(first) - rank(second) || error(first) - error(second);
}
