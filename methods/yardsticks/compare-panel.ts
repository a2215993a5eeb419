import { greatest, least, max, mean, range, sum, variance } from "d3-array";
import { aucDifferenceVariance, meanAuc, type Repeats } from "../statistics/compare-aucs.ts";
import { balancedWeights, type Design } from "../statistics/design.ts";
import { normalTail } from "../statistics/distributions.ts";
import { Z } from "../statistics/wilson.ts";
import type { ScoredSignature, Signature } from "./signature.ts";
import type { Yardstick } from "./yardstick-schema.ts";

/** Samples that had no part in choosing the panel, with their scores under it and under each yardstick. */
export interface Tested {
  y: Int8Array;
  design: Design;
  /** The variances are then doubled, as for the panel's own AUC. */
  isCrossValidated?: boolean;
  panel: Repeats;
  bestGene?: Repeats;
  randomSets: Repeats[];
  signatures: ScoredSignature[];
}

export interface Compared {
  size: number;
  bestGene?: string;
  signatures: readonly Signature[];
  /** +1 if the first class is known to be the cases, and -1 if the second is. */
  cases?: number;
}

/** The arrays of each independent study. One table is one study of one array. */
type Studies = readonly (readonly Tested[])[];

/** The yardsticks over all `studies`, and in each of their arrays alone. */
export function comparePanel(
  studies: Studies,
  compared: Compared,
): { all: Yardstick[]; byArray: Map<Tested, Yardstick[]> } {
  const { size, bestGene, signatures, cases } = compared;
  const arrays = studies.flat();
  const weights = new Map(arrays.map((array) => [array, balancedWeights(array.y, array.design)]));
  const aucIn = (array: Tested, scores: Repeats): number =>
    meanAuc(array.y, scores, weights.get(array) as Float64Array);
  const panelAucs = new Map(arrays.map((array) => [array, aucIn(array, array.panel)]));

  function pairs(scoresOf: (array: Tested) => Repeats | undefined): Map<Tested, Pair> {
    return new Map(
      arrays.flatMap((array): [Tested, Pair][] => {
        const { y, panel, design, isCrossValidated } = array;
        const scores = scoresOf(array);
        if (!scores?.length) return [];
        const variance = (isCrossValidated ? 2 : 1) * aucDifferenceVariance(y, panel, scores, design);
        return [[array, { auc: aucIn(array, scores), panelAuc: panelAucs.get(array) ?? 0.5, variance }]];
      }),
    );
  }
  const ofGene = pairs((array) => array.bestGene);
  const ofRandom = pairs((array) => array.randomSets.flat());
  const randomAucs = new Map(arrays.map((array) => [array, array.randomSets.map((set) => aucIn(array, set))]));
  const ofSignatures = signatures.map(({ directions }, index) => {
    const turned = (sign: number): Map<Tested, Pair> =>
      pairs(({ signatures: own }) => own[index].scores && [own[index].scores.map((score) => sign * score)]);
    if (directions && cases) return { direction: "as given" as const, found: turned(cases) };
    // The better way favours the signature, so a panel that beats it does so under either reading.
    const upwards = turned(1);
    const found = (pool(studies, upwards).auc ?? 1) < 0.5 ? turned(-1) : upwards;
    return { direction: directions ? ("better way" as const) : ("not given" as const), found };
  });

  function among(own: Studies): Yardstick[] {
    const random = pool(own, ofRandom);
    const sets = range(max(own.flat(), ({ randomSets }) => randomSets.length) ?? 0);
    const aucOfSet = (set: number): number =>
      mean(own, (study) => mean(study, (array) => randomAucs.get(array)?.[set])) ?? 0;
    const reaching = mean(sets, (set) => (aucOfSet(set) >= (random.panelAuc ?? 0) ? 100 : 0));
    return [
      { kind: "best gene", name: bestGene, genes: 1, ...pool(own, ofGene) },
      { kind: "random sets", genes: size, ...random, reaching },
      ...signatures.map(({ name, genes }, index): Yardstick => {
        const { direction, found } = ofSignatures[index];
        const countIn = (array: Tested): number => array.signatures[index].found;
        const shown =
          least(
            own.flat().filter((array) => found.has(array)),
            countIn,
          ) ?? greatest(own.flat(), countIn);
        const { found: fewest, missing } = shown?.signatures[index] ?? {};
        return { kind: "signature", name, genes: genes.length, found: fewest, missing, direction, ...pool(own, found) };
      }),
    ];
  }
  return { all: among(studies), byArray: new Map(arrays.map((array) => [array, among([[array]])])) };
}

interface Pair {
  auc: number;
  panelAuc: number;
  /** Of their difference. */
  variance: number;
}

/** Each study counts once. The variance is that between the studies, unless their own variances give more. */
function pool(
  studies: Studies,
  pairs: Map<Tested, Pair>,
): Pick<Yardstick, "studies" | "auc" | "panelAuc" | "interval"> {
  const byStudy = studies.flatMap((arrays): Pair | [] => {
    const own = arrays.flatMap((array) => pairs.get(array) ?? []);
    const meanOf = (of: (pair: Pair) => number): number => mean(own, of) ?? Number.NaN;
    if (own.length === 0) return [];
    // A study's arrays may share their samples, so together they are taken to be no surer than one.
    const variance = meanOf((pair) => Math.sqrt(pair.variance)) ** 2;
    return { auc: meanOf(({ auc }) => auc), panelAuc: meanOf(({ panelAuc }) => panelAuc), variance };
  });
  const count = byStudy.length;
  if (count === 0) return { studies: 0 };
  const differences = byStudy.map(({ auc, panelAuc }) => panelAuc - auc);
  const difference = sum(differences) / count;
  const within = mean(byStudy, (pair) => pair.variance) ?? Number.NaN;
  const error = Math.sqrt(Math.max(within, variance(differences) ?? 0) / count);
  const p = 2 * normalTail(Math.abs(difference / error) || 0);
  return {
    studies: count,
    auc: mean(byStudy, ({ auc }) => auc),
    panelAuc: mean(byStudy, ({ panelAuc }) => panelAuc),
    interval: Number.isNaN(error) ? undefined : { lower: difference - Z * error, upper: difference + Z * error, p },
  };
}
