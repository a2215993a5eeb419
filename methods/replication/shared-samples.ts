import { range } from "d3-array";
import { GrowingCholesky } from "../../numerics/growing-cholesky.ts";
import { dot } from "../../numerics/vectors.ts";
import { zScores } from "../cohort/standardised-scores.ts";
import { sampleProducts } from "../statistics/inner-products.ts";
import { type StudyValues, valuesOf } from "./study-array.ts";

/** A sample of one array that is also in another. */
export interface SharedSample {
  first: number;
  second: number;
  /** Of what sets each apart from the samples most like it in its own array. */
  correlation: number;
}

/** Enough to measure a correlation to ±0.03. The genes that vary most are the ones least blurred by noise. */
const FINGERPRINT_GENES = 1500;
/** With fewer genes in common, two patients can match by chance. */
export const FEWEST_FINGERPRINT_GENES = 40;
const NEIGHBOURS = 5;
/** How many of the other array's most similar samples each sample is tried against. */
const CANDIDATES = 3;
/** Different patients of one class and subtype stay well below this once their neighbours are allowed for. */
const LEAST_CORRELATION = 0.55;
/** In standard errors: one pair in ten thousand million gets there by chance. */
const BEYOND_CHANCE = 6.5;
/** A neighbour with less of its variance left adds nothing to those before it. */
const LEAST_PIVOT = 1e-6;

/** An array's columns by gene, with those that vary most first. */
export function byVariance(array: StudyValues): Map<string, number> {
  const { samples, values } = array;
  const variances = range(array.genes).map((column) => {
    let [total, squares] = [0, 0];
    for (let cell = column * samples; cell < (column + 1) * samples; cell++) {
      total += values[cell];
      squares += values[cell] ** 2;
    }
    return squares - total ** 2 / samples;
  });
  const order = range(array.genes).sort((a, b) => variances[b] - variances[a]);
  return new Map(order.map((column) => [array.keys[column], column]));
}

export type Fingerprinted = StudyValues & { ranked: Map<string, number> };

/**
 * The samples that two arrays share, whatever their scales, found without labels. Two patients are alike through their
 * class, subtype or batch, which their neighbours in their own studies have too. Only a sample and its copy are still
 * alike when those neighbours are partialled out.
 */
export function sharedSamples(first: Fingerprinted, second: Fingerprinted): SharedSample[] {
  const keys = fingerprintGenes(first, second);
  if (keys.length < FEWEST_FINGERPRINT_GENES) return [];
  const least = Math.max(LEAST_CORRELATION, Math.tanh(BEYOND_CHANCE / Math.sqrt(keys.length - 2 * NEIGHBOURS - 3)));
  // A sample that was processed with each study matches as z-scores; one pasted from the other table, as it stands.
  const found = [(array: StudyValues, column: number) => zScores(valuesOf(array, column)), valuesOf]
    .flatMap((view) => likeliestPairs(first, second, sampleCorrelations(first, second, keys, view)))
    .filter(({ correlation }) => correlation >= least)
    .sort((a, b) => a.first - b.first || a.second - b.second || b.correlation - a.correlation);
  return found.filter(
    (pair, index) => pair.first !== found[index - 1]?.first || pair.second !== found[index - 1].second,
  );
}

function likeliestPairs(first: StudyValues, second: StudyValues, correlate: Correlate): SharedSample[] {
  const closest = (sample: number, among: number[], count: number): number[] =>
    among.toSorted((a, b) => correlate(sample, b) - correlate(sample, a)).slice(0, count);

  const sides = [range(first.samples), range(first.samples, first.samples + second.samples)];
  const neighbours = [first, second].flatMap(({ design: { units }, samples }, side) =>
    sides[side].map((sample, own) => {
      // A patient's other samples would explain the fingerprint away. So would all the rest of a tiny array.
      const others = sides[side].filter((_, other) => other !== own && !(units?.[own] && units[own] === units[other]));
      return closest(sample, others, Math.min(NEIGHBOURS, Math.floor(samples / 2)));
    }),
  );
  const pairs = new Map<string, number[]>();
  for (const [side, samples] of sides.entries()) {
    for (const sample of samples) {
      for (const other of closest(sample, sides[1 - side], CANDIDATES)) {
        const pair = side === 0 ? [sample, other] : [other, sample];
        pairs.set(pair.join(), pair);
      }
    }
  }
  return [...pairs.values()].map(([a, b]) => ({
    first: a,
    second: b - first.samples,
    correlation: partialCorrelation(correlate, a, b, [...neighbours[a], ...neighbours[b]]),
  }));
}

/** Each array in turn gives its most varying gene that the other has too. */
function fingerprintGenes(first: Fingerprinted, second: Fingerprinted): string[] {
  const keys = new Set<string>();
  for (const [own, other, until] of [
    [first, second, FINGERPRINT_GENES / 2],
    [second, first, FINGERPRINT_GENES],
  ] as const) {
    for (const key of own.ranked.keys()) {
      if (keys.size >= until) break;
      if (other.ranked.has(key)) keys.add(key);
    }
  }
  return [...keys];
}

type Correlate = (a: number, b: number) => number;

/** Between any two samples of both arrays, the first array's first, over the genes as `view` gives them. */
function sampleCorrelations(
  first: Fingerprinted,
  second: Fingerprinted,
  keys: readonly string[],
  view: (array: StudyValues, column: number) => ArrayLike<number>,
): Correlate {
  const samples = first.samples + second.samples;
  const values = new Float64Array(samples * keys.length);
  for (const [gene, key] of keys.entries()) {
    values.set(view(first, first.ranked.get(key) ?? 0), gene * samples);
    values.set(view(second, second.ranked.get(key) ?? 0), gene * samples + first.samples);
  }
  for (let sample = 0; sample < samples; sample++) {
    let total = 0;
    for (let cell = sample; cell < values.length; cell += samples) total += values[cell];
    for (let cell = sample; cell < values.length; cell += samples) values[cell] -= total / keys.length;
  }
  const products = sampleProducts({ samples, genes: keys.length, values }).values;
  const lengths = range(samples).map((sample) => Math.sqrt(products[sample * samples + sample]) || 1);
  return (a, b) => products[a * samples + b] / (lengths[a] * lengths[b]);
}

function partialCorrelation(correlate: Correlate, a: number, b: number, given: readonly number[]): number {
  const factor = new GrowingCholesky();
  const used: number[] = [];
  const explained = (sample: number): number[] => factor.forward(used.map((other) => correlate(sample, other)));
  for (const sample of given) {
    const part = explained(sample);
    const pivot = 1 - dot(part, part);
    if (pivot < LEAST_PIVOT) continue;
    factor.append(part, pivot);
    used.push(sample);
  }
  const [ofA, ofB] = [explained(a), explained(b)];
  const left = Math.max(1 - dot(ofA, ofA), LEAST_PIVOT) * Math.max(1 - dot(ofB, ofB), LEAST_PIVOT);
  return (correlate(a, b) - dot(ofA, ofB)) / Math.sqrt(left);
}
