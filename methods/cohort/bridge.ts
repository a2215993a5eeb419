import { deviation, mean, range, variance } from "d3-array";
import { solve, Matrix as Table } from "ml-matrix";
import { geneValues, type Matrix, scores } from "../../numerics/matrix.ts";
import { correlation, dot } from "../../numerics/vectors.ts";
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
/** The landmarks' mean correlation within one class, from purity and the like, and what each unit more is worth. */
const ONE_CLASS_COHERENCE = 0.2;
const EVIDENCE_PER_COHERENCE = 10;
/** In standard errors: genes that are independent move together this much in one cohort of a hundred. */
const BEYOND_CHANCE = 2.33;
/** Bayes factors of e and of 150, as logarithms. */
const SOME_EVIDENCE = 1;
const STRONG_EVIDENCE = 5;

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
  const raw = standardisedScores(columnsOf(cohort, columns), weights);
  const { threshold, twoGroupEvidence } = placeThreshold(raw, controls);
  const showsTwoGroups = twoGroupEvidence > evidenceNeeded(raw, weights);
  const from = (origin: number): Float64Array => raw.map((score) => score - origin);

  if (controls && (controls.samples.length >= FEWEST_CONTROLS || cohort.samples >= FEWEST_BRIDGED_SAMPLES)) {
    return { scores: from(thresholdIfAllLikeControls(raw, controls) ?? threshold), placed: "controls", showsTwoGroups };
  }
  if (cohort.samples < FEWEST_BRIDGED_SAMPLES) return { scores: raw, why: "too few samples", showsTwoGroups: false };
  return input.hasBothClasses || showsBothClasses(input, showsTwoGroups)
    ? { scores: from(threshold), placed: "mixture", showsTwoGroups }
    : { scores: raw, why: "one class", showsTwoGroups: false };
}

function columnsOf(cohort: Matrix, columns: readonly number[]): Float64Array[] {
  return columns.map((column) => geneValues(cohort, column));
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
 * Tumours of varying purity look much like two overlapping classes, so a cohort is taken for one class unless it shows
 * two: by a gap in its scores, or by landmarks that rise and fall together more than they do within a class. The more
 * it lies to one side of the training's midpoint, the more it must show.
 */
function showsBothClasses(input: BridgeInput, showsTwoGroups: boolean): boolean {
  const { cohort, landmarks = [] } = input;
  const strongest = landmarks.slice(0, LANDMARKS_USED);
  const signs = strongest.map(({ difference }) => Math.sign(difference));
  const columns = strongest.map(({ column }) => column);
  const total = standardisedScores(columnsOf(cohort, columns), signs);
  const coherence = (inflation(total, signs) - 1) / (signs.length - 1);
  const fromCoherence = EVIDENCE_PER_COHERENCE * Math.max(coherence - ONE_CLASS_COHERENCE, 0);
  const forTwo = columns.length > 1 ? placeThreshold(total).twoGroupEvidence + fromCoherence : 0;

  const distance = distanceFromMidpoint(cohort, strongest);
  if (distance !== undefined) {
    const forOne = (distance ** 2 * (1 - ONE_CLASS_DISTANCE ** -2)) / 2 - Math.log(ONE_CLASS_DISTANCE);
    if (forOne > Math.max(forTwo, 0)) return false;
  }
  return showsTwoGroups || forTwo > evidenceNeeded(total, signs);
}

/** Two classes make their genes rise and fall together. Where these don't, a gap in the scores is more likely luck. */
function evidenceNeeded(total: Float64Array, weights: readonly number[]): number {
  const byChance = 1 + BEYOND_CHANCE * Math.sqrt(2 / (total.length - 1));
  return inflation(total, weights) > byChance ? SOME_EVIDENCE : STRONG_EVIDENCE;
}

/** A score's variance over what it would be if its genes were independent. */
function inflation(total: Float64Array, weights: readonly number[]): number {
  return (variance(total) ?? 0) / dot(weights, weights);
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
