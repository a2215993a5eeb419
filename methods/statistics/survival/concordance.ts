import { sum } from "d3-array";
import { type Case, meanOfCase } from "./cases.ts";

/** Cases whose `scores`, one a sample, are on one scale. The longest followed come first. */
export interface Ranked {
  cases: readonly Case[];
  scores: ArrayLike<number>;
}

/**
 * Harrell's C: of the pairs in which one case is known to have had the event first, the share in which it has the higher
 * score. Ties count half. Pairs are formed within each of `parts`, in which a case may recur. The variance is the
 * infinitesimal jackknife's, as in R's `survival`. Undefined without a pair.
 */
export function concordance(parts: readonly Ranked[]): { value: number; variance: number } | undefined {
  const ofCases = new Map<number, { right: number; pairs: number }>();
  for (const { cases, scores } of parts) {
    const own = cases.map((one) => meanOfCase(one, scores));
    const tallies = cases.map(({ samples: [first] }) => {
      const tally = ofCases.get(first) ?? { right: 0, pairs: 0 };
      ofCases.set(first, tally);
      return tally;
    });
    for (const [early, { time, isEvent }] of cases.entries()) {
      for (let late = 0; isEvent && late < cases.length && cases[late].time >= time; late++) {
        // One who was censored on the day of another's event outlived it.
        if (cases[late].time === time && cases[late].isEvent) continue;
        const right = (Math.sign(own[early] - own[late]) + 1) / 2;
        tallies[early].right += right;
        tallies[early].pairs++;
        tallies[late].right += right;
        tallies[late].pairs++;
      }
    }
  }
  const pairs = sum(ofCases.values(), (tally) => tally.pairs) / 2;
  if (pairs === 0) return undefined;
  const value = sum(ofCases.values(), ({ right }) => right) / 2 / pairs;
  return { value, variance: sum(ofCases.values(), (tally) => ((tally.right - value * tally.pairs) / pairs) ** 2) };
}
