import { range } from "d3-array";
import { type Random, seededRandom } from "../../numerics/random.ts";
import type { Outcome } from "../outcomes/outcome.ts";
import { type Design, unitsOf } from "../statistics/design.ts";
import { stratifiedFolds } from "../statistics/stratified-folds.ts";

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
  return range(repeats).map(() => cutIntoFolds(outcome, design, all, FOLDS, random));
}

/** The folds that choose a size within one fold's training samples. */
export function innerFolds(outcome: Outcome, design: Design, training: number[], fold: number): number[][] {
  return cutIntoFolds(outcome, design, training, INNER_FOLDS, seededRandom(fold, "inner folds"));
}

/** Units stay whole, and each fold gets its share of each stratum of each block. */
function cutIntoFolds(
  { strata }: Outcome,
  design: Design,
  samples: number[],
  count: number,
  random: Random,
): number[][] {
  const blocks = [...new Set(samples.map((sample) => design.blocks?.[sample]))];
  const stratum = (sample: number): number => strata[sample] * (1 + blocks.indexOf(design.blocks?.[sample]));
  const units = unitsOf(design, samples).map((members) => ({ samples: members, labels: members.map(stratum) }));
  return stratifiedFolds(units, count, random);
}
