import { deviation, max, mean, range } from "d3-array";
import { seededRandom } from "../../numerics/random.ts";
import type { LevelledArray } from "../preparation/level-samples.ts";
import { drawLabelling, type Exchanges, otherLabellings } from "../statistics/exchanges.ts";
import type { Coding } from "./code-outcome.ts";
import { LABELLINGS_AT_ONCE, labelNorms, type Norms } from "./label-norms.ts";

export interface PermutationTest {
  p: number;
  /** How far the real labels stand above shuffled ones, in standard deviations, by the most telling of the `Norms`. */
  statistic: number;
  /** The same for each shuffle that was counted. */
  shuffled: number[];
}

export interface TestOptions {
  seed: number;
  /** Exactly this many, or all labellings where there are fewer. Without it, shuffles go on while they matter. */
  shuffles?: number;
  /** Needed for more than two labels. */
  coding?: Coding;
}

/** Once this many shuffles have done as well as the real labels, p is known to within a tenth of itself. */
const ENOUGH_AS_GOOD = 100;
const MOST_SHUFFLES = 9999;
/** They put the three norms on one scale and are not counted, so that the real labels and the rest stay exchangeable. */
const PILOT_SHUFFLES = 256;
/** How many of the best shuffles show how fast the tail falls. */
const TAIL_SHUFFLES = 100;
/** The tail is taken to fall this many times more slowly than they show, so that p errs on the high side. */
const TAIL_CAUTION = 2;
/** No run holds enough arrays for a smaller p to matter. */
const SMALLEST_P = 1e-12;

/** Whether the genes go with the labels, with the stopping rule of Besag and Clifford (1991). */
export function permutationTest(array: LevelledArray, exchanges: Exchanges, options: TestOptions): PermutationTest {
  if (exchanges.count === 1) return { p: 1, statistic: 0, shuffled: [] };
  const normsOf = labelNorms(array, exchanges, options.coding);
  const limit = options.shuffles ?? MOST_SHUFFLES;

  if (exchanges.count - 1 <= limit) {
    const all = [exchanges.real, ...otherLabellings(exchanges)];
    const norms = range(0, all.length, LABELLINGS_AT_ONCE).flatMap((first) =>
      normsOf(all.slice(first, first + LABELLINGS_AT_ONCE)),
    );
    const [statistic, ...shuffled] = norms.map(statisticBeside(norms));
    return { p: (1 + shuffled.filter((value) => value >= statistic).length) / all.length, statistic, shuffled };
  }

  const random = seededRandom(options.seed, "permutation test");
  const draw = (count: number): Int8Array[] => Array.from({ length: count }, () => drawLabelling(exchanges, random));
  const [real, ...pilot] = normsOf([exchanges.real, ...draw(PILOT_SHUFFLES)]);
  const statisticOf = statisticBeside(pilot);
  const statistic = statisticOf(real);
  const goesOn = options.shuffles === undefined;
  const shuffled: number[] = [];
  let asGood = 0;
  while (shuffled.length < limit) {
    const count = Math.min(limit - shuffled.length, shuffled.length + PILOT_SHUFFLES, LABELLINGS_AT_ONCE);
    for (const value of normsOf(draw(count)).map(statisticOf)) {
      shuffled.push(value);
      if (value >= statistic) asGood++;
      if (goesOn && asGood === ENOUGH_AS_GOOD) return { p: asGood / shuffled.length, statistic, shuffled };
    }
  }
  const counted = (1 + asGood) / (1 + limit);
  const p = goesOn && asGood === 0 ? counted * shareBeyond(shuffled, statistic) : counted;
  return { p: Math.max(p, exchanges.leastP, SMALLEST_P), statistic, shuffled };
}

function statisticBeside(reference: readonly Norms[]): (norms: Norms) => number {
  const scales = range(reference[0].length)
    .map((kind) => ({
      kind,
      centre: mean(reference, (norms) => norms[kind]) ?? 0,
      spread: deviation(reference, (norms) => norms[kind]) ?? 0,
    }))
    .filter(({ spread }) => spread > 0);
  return (norms) => max(scales, ({ kind, centre, spread }) => (norms[kind] - centre) / spread) ?? 0;
}

/**
 * Of the labellings that beat every shuffle, the share that would reach `statistic` too, from an exponential tail
 * (compare Knijnenburg et al., 2009). A norm's true tail falls faster, like a normal's.
 */
function shareBeyond(shuffled: readonly number[], statistic: number): number {
  const best = shuffled.toSorted((first, second) => second - first);
  const meanExcess = (mean(best.slice(0, TAIL_SHUFFLES)) ?? 0) - best[TAIL_SHUFFLES];
  return meanExcess > 0 ? Math.exp((best[0] - statistic) / (TAIL_CAUTION * meanExcess)) : 1;
}
