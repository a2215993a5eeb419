import { range } from "d3-array";
import { seededRandom } from "../../numerics/random.ts";
import type { Outcome } from "../outcomes/outcome.ts";
import { type Design, unitsOf } from "../statistics/design.ts";
import { cutIntoFolds } from "../statistics/folds.ts";

const FOLDS = 10;
const INNER_FOLDS = 5;
/** The luck of one cut matters less the more samples there are: repeats bring the held-out calls to about this many. */
const STEADY_CALLS = 300;
const [FEWEST_REPEATS, MOST_REPEATS] = [2, 5];
/** With this many cases, a second cut would move the error by a fraction of a point. */
const STEADY_AT_ONCE = 800;

/** For each repeat, each fold's held-out samples. None if a class has a single unit, whose fold could not learn it. */
export function panelFolds(outcome: Outcome, design: Design, seed: number): number[][][] {
  const all = range(outcome.strata.length);
  const { weights, columns } = outcome.target(design, all);
  const sides = columns.flatMap((column) =>
    [1, -1].map((sign) => all.filter((sample) => weights[sample] * column[sample] * sign > 0)),
  );
  if (sides.some((samples) => unitsOf(design, samples).length < 2)) return [];
  const cases = unitsOf(design, all).length;
  const repeats =
    cases >= STEADY_AT_ONCE ? 1 : Math.min(Math.max(Math.ceil(STEADY_CALLS / cases), FEWEST_REPEATS), MOST_REPEATS);
  const random = seededRandom(seed, "panels");
  return range(repeats).map(() => cutIntoFolds(design, all, (sample) => outcome.strata[sample], FOLDS, random));
}

/** The folds that choose a size within one fold's training samples. */
export function innerFolds(outcome: Outcome, design: Design, training: number[], fold: number): number[][] {
  const random = seededRandom(fold, "inner folds");
  return cutIntoFolds(design, training, (sample) => outcome.strata[sample], INNER_FOLDS, random);
}
