import { sum } from "../../numerics/vectors.ts";

/** How many of the first SMs vote. */
export const VOTING_SETS = 9;

/** The class that most signs name; the first breaks a tie. */
export function majority(signs: readonly number[]): number {
  return Math.sign(sum(signs)) || signs[0];
}
