import type { StandardisedArray } from "../../numerics/standardise.ts";
import { sum } from "../../numerics/vectors.ts";
import type { Discriminant } from "../clusters/signal-data.ts";
import { type Draw, Method1 } from "./method1.ts";

/** How many shuffles of the labels are split, to show what LSD1 and LSD2 are by chance. */
export const SHUFFLED_SPLITS = 3;

type Draws = readonly Draw[];

/** For each seed's draws, how many of the sets have M2 = 0. */
export function countPerfect(
  array: StandardisedArray,
  sets: readonly Discriminant[],
  drawsBySeed: readonly Draws[],
): number[] {
  const counts = drawsBySeed.map(() => 0);
  for (const set of sets) {
    const method1 = new Method1(array, set.genes, set);
    for (const [seed, draws] of drawsBySeed.entries()) counts[seed] += Number(method1.isPerfect(draws));
  }
  return counts;
}

/** Of a split's sets so far: how many have M2 = 0, and the latest ones' errors beyond the hopeless (Page's CUSUM, 1954). */
export interface Tally {
  perfect: number;
  excess: number;
}

/** Sets with M2 = 0 die out well before the sets around them err this often: on each draw, and on all together. */
const HOPELESS_ERRORS = { perDraw: 2, inAll: 20 };
/** The evidence that ends a search, in sets that err twice as often as that. */
const HOPELESS_SETS = 25;

const hopelessErrors = (draws: Draws): number =>
  Math.max(HOPELESS_ERRORS.perDraw * draws.length, HOPELESS_ERRORS.inAll);

/** Adds a split's next set to its tally. */
export function tallySet(tally: Tally, array: StandardisedArray, genes: readonly number[], draws: Draws): void {
  const errors = sum(new Method1(array, genes).errors(draws).testErrors);
  tally.perfect += Number(errors === 0);
  tally.excess = errors === 0 ? 0 : Math.max(tally.excess + errors - hopelessErrors(draws), 0);
}

/** Whether the rest of the split has no prospect of M2 = 0: its sets only grow weaker. */
export function isHopeless({ excess }: Tally, draws: Draws): boolean {
  return excess >= HOPELESS_SETS * hopelessErrors(draws);
}
