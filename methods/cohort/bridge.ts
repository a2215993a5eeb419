import { deviation, mean, range } from "d3-array";
import { solve, Matrix as Table } from "ml-matrix";
import { geneValues, type Matrix, scores } from "../../numerics/matrix.ts";
import { correlation } from "../../numerics/vectors.ts";
import { balancedSpreads, classMoments, type LabelledValues } from "./class-moments.ts";
import type { TrainedGene } from "./judge-scale.ts";
import { type Controls, placeThreshold } from "./place-threshold.ts";
import { standardisedScores } from "./standardised-scores.ts";

/** A gene that differs much between the training's classes. Together they show which classes a cohort has. */
export interface Landmark extends TrainedGene {
  column: number;
}

export interface BridgeInput {
  /** On a log-like scale. */
  cohort: Matrix;
  /** The cohort's column for each gene of the score, and that gene's weight per standard deviation. */
  columns: readonly number[];
  weights: readonly number[];
  /** Those that the cohort has, by its columns. */
  landmarks?: readonly Landmark[];
  controls?: Controls;
  /** The user vouches that the cohort holds both classes. */
  hasBothClasses?: boolean;
}

export interface BridgedScores {
  /** Positive calls the first class, if a threshold was placed. Otherwise only their order means something. */
  scores: Float64Array;
  placed?: "mixture" | "controls";
  why?: "one class" | "too few samples";
  /** Whether the scores themselves fall into two groups. If not, a threshold rests on both classes being there. */
  showsTwoGroups: boolean;
}

/** Enough for another platform to have the number that is used. */
const LANDMARKS_KEPT = 150;
/** Weaker genes add more of the platform's quirks than of the class, and so do fewer than the least. */
const LANDMARKS_USED = 40;
const FEWEST_LANDMARKS = 25;
/** Below this, the two platforms don't agree on which genes are high, as when one gives ratios to a reference. */
const LEAST_LEVEL_CORRELATION = 0.4;
/** A cohort of both classes lies about one of its standard deviations from the midpoint, and one of one class three. */
const ONE_CLASS_DISTANCE = 3;
/** A Bayes factor of 20, as a logarithm: strong evidence by Kass and Raftery (1995). */
const STRONG_EVIDENCE = 3;
/** One class is never quite bell-shaped, and in a large cohort that alone would add up to strong evidence. */
const EVIDENCE_PER_SAMPLE = 0.06;

/** Fewer samples give no usable mean and standard deviation, and show no groups. */
export const FEWEST_BRIDGED_SAMPLES = 8;
export const FEWEST_CONTROLS = 2;
/** In standard errors or deviations: what sets a mean, or a sample, apart from the controls. */
const BEYOND_CONTROLS = 2;

/** Strongest first. */
export function learnLandmarks(training: LabelledValues, among = range(training.genes)): Landmark[] {
  const moments = classMoments(training);
  const { midpoints, differences } = moments;
  const spreads = balancedSpreads(moments);
  const strengths = spreads.map((spread, gene) => Math.abs(differences[gene]) / spread || 0);
  return among
    .filter((gene) => strengths[gene] > 0)
    .sort((a, b) => strengths[b] - strengths[a])
    .slice(0, LANDMARKS_KEPT)
    .map((column) => ({ column, level: midpoints[column], difference: differences[column], spread: spreads[column] }));
}

/** Scores a cohort from another platform, without its labels: each gene is standardised within the cohort. */
export function bridgeScores(input: BridgeInput): BridgedScores {
  const { cohort, columns, weights } = input;
  const controls = input.controls?.samples.length ? input.controls : undefined;
  const raw = standardisedScores(
    columns.map((column) => geneValues(cohort, column)),
    weights,
  );
  const { threshold, twoGroupEvidence } = placeThreshold(raw, controls);
  const showsTwoGroups = fallsIntoTwoGroups(input, twoGroupEvidence);
  const from = (origin: number): Float64Array => raw.map((score) => score - origin);

  if (controls && (controls.samples.length >= FEWEST_CONTROLS || cohort.samples >= FEWEST_BRIDGED_SAMPLES)) {
    return { scores: from(thresholdIfAllLikeControls(raw, controls) ?? threshold), placed: "controls", showsTwoGroups };
  }
  if (cohort.samples < FEWEST_BRIDGED_SAMPLES) return { scores: raw, why: "too few samples", showsTwoGroups: false };
  return input.hasBothClasses || showsTwoGroups
    ? { scores: from(threshold), placed: "mixture", showsTwoGroups }
    : { scores: raw, why: "one class", showsTwoGroups: false };
}

/** Where the other samples do not differ from the controls, only one that lies well beyond them all is called a case. */
function thresholdIfAllLikeControls(raw: Float64Array, { samples, side }: Controls): number | undefined {
  const named = new Set(samples);
  const [controls, others] = [true, false].map((wanted) => raw.filter((_, sample) => named.has(sample) === wanted));
  const centre = mean(controls) ?? 0;
  const spread = deviation(controls) ?? deviation(raw) ?? 0;
  const shift = side * (centre - (mean(others) ?? centre));
  if (shift > BEYOND_CONTROLS * spread * Math.sqrt(1 / controls.length + 1 / others.length)) return undefined;
  return centre - side * BEYOND_CONTROLS * Math.max(spread, deviation(raw) ?? 0);
}

/**
 * Tumours of varying purity or subtype look much like two classes, so a cohort is taken for one class unless the panel
 * and the landmarks together show a gap. The more it lies to one side of the training's midpoint, the more it must show.
 */
function fallsIntoTwoGroups({ cohort, landmarks = [] }: BridgeInput, ofPanel: number): boolean {
  const strongest = landmarks.slice(0, LANDMARKS_USED);
  const columns = strongest.map(({ column }) => geneValues(cohort, column));
  const signs = strongest.map(({ difference }) => Math.sign(difference));
  const ofLandmarks =
    columns.length > 1 ? placeThreshold(standardisedScores(columns, signs)).twoGroupEvidence : ofPanel;
  const distance = distanceFromMidpoint(cohort, strongest) ?? 0;
  const forOne = (distance ** 2 * (1 - ONE_CLASS_DISTANCE ** -2)) / 2 - Math.log(ONE_CLASS_DISTANCE);
  return (ofPanel + ofLandmarks) / 2 > Math.max(STRONG_EVIDENCE, EVIDENCE_PER_SAMPLE * cohort.samples, forOne);
}

/** Where the cohort lies between the training's classes, in its own standard deviations, if the levels can tell. */
function distanceFromMidpoint(cohort: Matrix, found: readonly Landmark[]): number | undefined {
  if (found.length < FEWEST_LANDMARKS) return undefined;
  const columns = found.map(({ column }) => column);
  const cohortLevels = columns.map((column) => mean(geneValues(cohort, column)) ?? 0);
  const trainingLevels = found.map(({ level }) => level);
  if (!(correlation(cohortLevels, trainingLevels) >= LEAST_LEVEL_CORRELATION)) return undefined;

  // The part of the class difference that a platform's offset and gain can't imitate.
  const platform = new Table(found.map(({ level, difference }) => [1, level, Math.abs(difference)]));
  const differences = Table.columnVector(found.map(({ difference }) => difference));
  const direction = differences.sub(platform.mmul(solve(platform, differences, true))).getColumn(0);
  const positions = scores(cohort, columns, { coefficients: direction, intercept: 0 });
  return (mean(positions) ?? 0) / (deviation(positions) ?? 1);
}
