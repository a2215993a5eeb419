import { greatest, max, mean, range, rank } from "d3-array";
import { seededRandom } from "../../numerics/random.ts";
import { drawLabelling, type Exchanges, exchangesOf } from "../statistics/exchanges.ts";
import { jointPanel, type PanelRules, rawScores } from "./joint-panel.ts";
import { balancedSize, type Study, type StudyArray } from "./study-array.ts";

const SHUFFLES = 1999;
const SEED = 1;
/** Sums that are equal but for rounding are ties. */
const ROUNDING = 1e-9;

/** A study's arrays may share samples, so only its largest is shuffled. */
interface Shuffled {
  study: Study;
  array: StudyArray;
  exchanges: Exchanges;
  /** The real one first. */
  labellings: Int8Array[];
}

/**
 * The p of "at most one study has the signal" (a partial conjunction: Benjamini and Heller, 2008). Each study in turn is
 * granted its signal. The others join it one by one, each scored by the panel of those before it, so that no two studies
 * vouch for each other. Their rank sums are added (van Elteren, 1960), and set against labels shuffled within each
 * study. The largest p counts. The `preselected` studies only help to choose the panels.
 */
export function testContrast(
  studies: readonly Study[],
  preselected: readonly Study[],
  rules: PanelRules,
): number | undefined {
  if (studies.length < 2) return undefined;
  const random = seededRandom(SEED, "contrast");
  const largestFirst = studies
    .flatMap((study): Shuffled[] => {
      const array = greatest(study, balancedSize);
      if (!array) return [];
      const exchanges = exchangesOf(array.y, array.design);
      const labellings = [exchanges.real, ...range(SHUFFLES).map(() => drawLabelling(exchanges, random))];
      return [{ study, array, exchanges, labellings }];
    })
    .sort((a, b) => balancedSize(b.array) - balancedSize(a.array));
  return max(largestFirst, (granted) => {
    const before = [...preselected, granted.study];
    const totals = new Float64Array(SHUFFLES + 1);
    let labellings = 1;
    for (const next of largestFirst.filter((other) => other !== granted)) {
      const { scores, found } = rawScores(jointPanel(before, rules, next.array), next.array);
      before.push(next.study);
      if (found === 0) continue;
      addRankSums(totals, scores, next);
      labellings *= next.exchanges.count;
    }
    const asGood = totals.filter((total) => total >= totals[0] - ROUNDING).length;
    return Math.max(asGood / totals.length, 1 / labellings);
  });
}

function addRankSums(totals: Float64Array, scores: Float64Array, { exchanges, labellings }: Shuffled): void {
  const ranks = rank(scores);
  const meanRank = (samples: number[]): number => (mean(samples, (sample) => ranks[sample]) ?? 0) / (ranks.length + 1);
  const values = Float64Array.from(exchanges.units, ({ plus, minus }) => meanRank(plus) - meanRank(minus));
  for (const [draw, labels] of labellings.entries()) {
    let total = 0;
    for (let unit = 0; unit < values.length; unit++) total += labels[unit] * values[unit];
    totals[draw] += total;
  }
}
