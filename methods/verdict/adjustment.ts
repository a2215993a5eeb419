import { difference, groups, range } from "d3-array";
import { type Matrix, scores as scoresOn } from "../../numerics/matrix.ts";
import { type Random, seededRandom } from "../../numerics/random.ts";
import { standardise } from "../../numerics/standardise.ts";
import { twoClasses } from "../outcomes/two-classes.ts";
import { findCandidates } from "../panels/candidates.ts";
import { panelFolds } from "../panels/folds.ts";
import { fillScores } from "../panels/score.ts";
import { growPanels } from "../panels/select.ts";
import type { Design } from "../statistics/design.ts";
import { type Exchanges, exchangesOf, labelsOfSamples } from "../statistics/exchanges.ts";
import { type LogisticFit, logisticRegression } from "../statistics/regression/logistic-regression.ts";
import { asColumns, type Case, casesWith, meanScores, type Trait, valuesOf } from "./traits.ts";

export interface Adjustment {
  /** Those with a value for every trait, in blocks that hold both classes. None if these are all of one class. */
  cases: number;
  /** One-sided. Undefined without cases, or if the traits alone tell the classes apart, so that nothing could be added. */
  p?: number;
}

/** Each shuffle chooses panels anew, so there are few, and fewer once this many have done as well as the real labels. */
const MOST_SHUFFLES = 199;
const ENOUGH_AS_GOOD = 20;
/** Berrett et al. find that this many rounds of exchanges forget where they began. */
const ROUNDS = 50;

/**
 * Whether held-out scores tell the classes apart beyond the traits and the blocks. The statistic is their gain in a
 * logistic regression (Tibshirani and Efron, 2002). It has no known distribution, since each score was learned from the
 * other labels. So the labels are shuffled in a way that keeps their tie to the traits (the conditional permutation
 * test of Berrett et al., 2020), and `heldOutScores` is asked again.
 */
export function adjustFor(
  traits: readonly Trait[],
  y: Int8Array,
  design: Design,
  heldOutScores: (labels: Int8Array) => ArrayLike<number>,
  seed = 1,
): Adjustment {
  const cases = groups(casesWith(traits, y, design), ({ samples }) => design.blocks?.[samples[0]]).flatMap(([, own]) =>
    own.some(({ label }) => label !== own[0].label) ? own : [],
  );
  if (cases.length === 0) return { cases: 0 };
  const given = design.blocks ? [...traits, design.blocks] : traits;
  const known = given.flatMap((trait) => asColumns(valuesOf(trait, cases), (numbers) => numbers));
  const without = fit(known, cases, y);
  if (without.separation === "complete") return { cases: cases.length };
  const gainWith = (labels: Int8Array): number => {
    const { logLikelihood, plane } = fit([...known, meanScores(cases, heldOutScores(labels))], cases, labels);
    return Math.sign(plane.coefficients[known.length]) * (logLikelihood - fit(known, cases, labels).logLikelihood);
  };

  const logOdds = new Map(cases.flatMap(({ samples }, index) => samples.map((one) => [one, without.logOdds[index]])));
  // A sample without a value has a block to itself, and so keeps its label.
  const blocks = range(y.length).map((one) => (logOdds.has(one) ? `in ${design.blocks?.[one]}` : `alone ${one}`));
  const exchanges = exchangesOf(y, { ...design, blocks });
  const oddsOf = ([sample]: number[]): number => logOdds.get(sample) ?? 0;
  const leanings = exchanges.units.map(({ plus, minus }) => oddsOf(plus) - oddsOf(minus));
  const random = seededRandom(seed, "adjustment");
  const real = gainWith(y);
  let asGood = 0;
  for (let shuffles = 1; shuffles <= MOST_SHUFFLES; shuffles++) {
    if (gainWith(labelsOfSamples(y, exchanges, drawGiven(exchanges, leanings, random))) >= real) asGood++;
    if (asGood === ENOUGH_AS_GOOD) return { cases: cases.length, p: asGood / shuffles };
  }
  return { cases: cases.length, p: (1 + asGood) / (1 + MOST_SHUFFLES) };
}

/**
 * Each sample's summed scores from the panels of 1 to `size` genes of a fold that held it out. Neither `size` nor
 * `prepared` may owe anything to the real labels, which would then do better than shuffled ones.
 */
export function crossValidatedScores(
  prepared: Matrix & { analysed: number[] },
  y: Int8Array,
  design: Design,
  size: number,
  seed = 1,
): Float64Array {
  const outcome = twoClasses(y);
  const [scores, own] = [new Float64Array(y.length), new Float64Array(y.length)];
  for (const heldOut of panelFolds(outcome, design, seed).at(0) ?? []) {
    const target = outcome.target(design, [...difference(y.keys(), heldOut)]);
    for (const panel of growPanels(findCandidates(prepared, target, { among: prepared.analysed }), size)) {
      fillScores(prepared, panel, heldOut, own);
      for (const sample of heldOut) scores[sample] += own[sample];
    }
  }
  return scores;
}

function fit(columns: number[][], cases: Case[], labels: Int8Array): LogisticFit & { logOdds: Float64Array } {
  const y = Int8Array.from(cases, ({ samples }) => labels[samples[0]]);
  const array = standardise({ samples: y.length, genes: columns.length, values: Float64Array.from(columns.flat()), y });
  const found = logisticRegression(array);
  return { ...found, logOdds: scoresOn(array, range(columns.length), found.plane) };
}

/** A labelling in which each unit is drawn to +1 by the log odds of its leaning. */
function drawGiven({ strata, real }: Exchanges, leanings: readonly number[], random: Random): Int8Array {
  const labels = real.slice();
  const draw = (logOdds: number): number => (random.uniform() * (1 + Math.exp(-logOdds)) < 1 ? 1 : -1);
  for (const { start, end, flips } of strata) {
    if (flips) for (const unit of range(start, end)) labels[unit] = draw(leanings[unit]);
    for (let round = 0; round < (flips ? 0 : ROUNDS); round++) {
      const order = random.shuffled(range(start, end));
      for (let place = 1; place < order.length; place += 2) {
        const [one, other] = [order[place - 1], order[place]];
        if (labels[one] === labels[other]) continue;
        labels[one] = draw(leanings[one] - leanings[other]);
        labels[other] = -labels[one];
      }
    }
  }
  return labels;
}
