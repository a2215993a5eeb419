import { difference, range } from "d3-array";
import { type Design, samplesOfClass, unitsOf } from "../../methods/statistics/design.ts";
import { cutIntoFolds } from "../../methods/statistics/folds.ts";
import { placedValues } from "../../numerics/gene-products.ts";
import { scores, selectSamples, type TwoClassArray } from "../../numerics/matrix.ts";
import { seededRandom } from "../../numerics/random.ts";
import { inInputUnits, type StandardisedArray, standardise, varyingGenes } from "../../numerics/standardise.ts";
import type { Discriminant } from "../clusters/signal-data.ts";
import { ifProven } from "../kernel/evidence.ts";
import { fitSet } from "../kernel/fit-set.ts";
import { tallSoftMargin } from "../kernel/soft-margin.ts";
import { type SplitCheckpoint, wholeSplit } from "../splits/whole-split.ts";
import { majority, VOTING_SETS } from "./vote.ts";

export interface HeldOutFold {
  heldOut: number[];
  /** The training samples' first SMs, in the input's units. Empty if those samples are not LSD. */
  sets: Discriminant[];
  /** For each held-out sample: SM 1's class and the vote's, as +1, -1, or 0 on the hyperplane. */
  first: number[];
  vote: number[];
  /** For each held-out sample, how many of `sets` put it with the other class. */
  against: number[];
}

export const HOLDOUT_FOLDS = 10;
const FALLBACK_COST = 1;

/** Each fold's held-out samples. None if a class has a single unit, whose fold could not learn that class. */
export function holdoutFolds(y: Int8Array, design: Design, seed: number): number[][] {
  const canLearn = [1, -1].every((label) => unitsOf(design, samplesOfClass(y, label)).length > 1);
  return canLearn
    ? cutIntoFolds(design, range(y.length), (sample) => y[sample], HOLDOUT_FOLDS, seededRandom(seed, "holdout"))
    : [];
}

export function trainingSamples(y: Int8Array, heldOut: readonly number[]): number[] {
  return [...difference(y.keys(), heldOut)];
}

/** Scales, chooses genes and fits on the other samples alone, and then classifies those held out. */
export async function holdOut(
  array: TwoClassArray,
  heldOut: readonly number[],
  loops: number,
  checkpoint?: SplitCheckpoint,
): Promise<HeldOutFold> {
  const kept = trainingSamples(array.y, heldOut);
  const y = Int8Array.from(kept, (sample) => array.y[sample]);
  const training = standardise({ ...selectSamples(array, kept), y }, placedValues(kept.length, array.genes));
  const found = await wholeSplit(training, { kind: "sm", loops, maxSets: VOTING_SETS }, checkpoint);
  const sets = found.flatMap((genes) => ifProven(() => ({ genes, ...fitSet(training, genes) })) ?? []);
  const voters = sets.length > 0 ? sets : [softMarginOnAllGenes(training)];
  const voterScores = voters.map((voter) => scores(array, voter.genes, voter));
  const ballots = heldOut.map((sample) => voterScores.map((ofVoter) => Math.sign(ofVoter[sample])));
  return {
    heldOut: [...heldOut],
    sets,
    first: ballots.map(([first]) => first),
    vote: ballots.map(majority),
    against: heldOut.map((sample, index) => sets.filter((_, set) => ballots[index][set] !== array.y[sample]).length),
  };
}

function softMarginOnAllGenes(training: StandardisedArray): Discriminant {
  const genes = varyingGenes(training);
  const { coefficients, intercept } = tallSoftMargin(training, FALLBACK_COST);
  return {
    genes,
    ...inInputUnits(training, genes, { coefficients: genes.map((gene) => coefficients[gene]), intercept }),
  };
}
