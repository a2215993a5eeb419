import { maxIndex, median, range } from "d3-array";
import { GrowingCholesky } from "../../numerics/growing-cholesky.ts";
import { dot } from "../../numerics/vectors.ts";
import type { Design } from "../statistics/design.ts";
import { sampleProducts } from "../statistics/inner-products.ts";
import { zScores } from "./standardised-scores.ts";

/** A table on a log-like scale, without gaps. */
export interface KeyedTable {
  samples: number;
  genes: number;
  values: Float32Array | Float64Array;
  /** Each column's gene, by a name that is the same in both tables. */
  keys: readonly string[];
  design: Design;
  sampleIds?: readonly string[];
}

/** A sample of one table that is also in another. */
export interface SharedSample {
  first: number;
  second: number;
  /** Of what sets each apart from the samples most like it in its own table. Absent where their ids tell. */
  correlation?: number;
}
type Pair = Required<SharedSample>;

/** Enough to measure a correlation to ±0.03. The genes that vary most are the ones least blurred by noise. */
const FINGERPRINT_GENES = 1500;
/** With fewer genes in common, only near copies can be told from two patients who match by chance. */
export const FEWEST_FINGERPRINT_GENES = 40;
const FEWEST_COPY_GENES = 4;
const NEIGHBOURS = 5;
/** How many of the other table's most similar samples each sample is tried against. */
const CANDIDATES = 3;
/** Different patients of one class and subtype stay well below this once their neighbours are allowed for. */
const LEAST_CORRELATION = 0.55;
/** In standard errors: one pair in ten thousand million gets there by chance. */
const BEYOND_CHANCE = 6.5;
/** One or two pairs may stand out for a rare subtype that each table has once. */
const FEWEST_OUTLYING = 3;
/** The chance that two tables with few genes in common have a pair that passes for copies. */
const BY_CHANCE = 0.001;
/** A neighbour with less of its variance left adds nothing to those before it. */
const LEAST_PIVOT = 1e-6;
const MAD_TO_DEVIATION = 1.4826;
/** GEO gives a sample one accession, whichever series list it. */
const ACCESSION = /^GSM\d+$/i;

/** A table with its columns by gene, those that vary most first. */
export type Fingerprinted = KeyedTable & { ranked: Map<string, number> };

export function fingerprinted(table: KeyedTable): Fingerprinted {
  const { samples, values } = table;
  const variances = range(table.genes).map((column) => {
    let [total, squares] = [0, 0];
    for (let cell = column * samples; cell < (column + 1) * samples; cell++) {
      total += values[cell];
      squares += values[cell] ** 2;
    }
    return squares - total ** 2 / samples;
  });
  const order = range(table.genes).sort((a, b) => variances[b] - variances[a]);
  return { ...table, ranked: new Map(order.map((column) => [table.keys[column], column])) };
}

/** The samples that two tables share, whatever their scales, found without labels. */
export function sharedSamples(first: Fingerprinted, second: Fingerprinted): SharedSample[] {
  const keys = fingerprintGenes(first, second);
  const isNarrow = keys.length < FEWEST_FINGERPRINT_GENES;
  const search = isNarrow ? nearCopies : remeasured;
  // A sample that was processed with each study matches as z-scores; one pasted from the other table, as it stands.
  const views = isNarrow && isCoarse(first, keys) ? [] : [zScores, (column: ArrayLike<number>) => column];
  const byValues = views
    .flatMap((view) => search(first, second, sampleCorrelations(first, second, keys, view), keys.length))
    .sort((a, b) => b.correlation - a.correlation);
  const isEqual = (pair: SharedSample) => (key: string) =>
    columnOf(first, key)[pair.first] === columnOf(second, key)[pair.second];
  const byId = namesakes(first, second).filter(
    (pair) => ACCESSION.test(first.sampleIds?.[pair.first] ?? "") || (keys.length > 1 && keys.every(isEqual(pair))),
  );
  const found = [...byValues, ...byId].sort((a, b) => a.first - b.first || a.second - b.second);
  return found.filter(
    (pair, index) => pair.first !== found[index - 1]?.first || pair.second !== found[index - 1].second,
  );
}

/** In a table of a few grades or symptoms, two patients may well have the same row. */
function isCoarse(table: Fingerprinted, keys: readonly string[]): boolean {
  const distinct = median(keys, (key) => new Set(Array.from(columnOf(table, key))).size) ?? 0;
  return keys.length < FEWEST_COPY_GENES || distinct < table.samples / 2;
}

function namesakes({ sampleIds: ids = [] }: KeyedTable, { sampleIds: others = [] }: KeyedTable): SharedSample[] {
  const places = new Map(others.map((id, sample) => [id, sample]));
  return ids.flatMap((id, first) => {
    const second = places.get(id);
    return second === undefined ? [] : { first, second };
  });
}

/**
 * Two patients are alike through their class, subtype or batch, which their neighbours in their own studies have too.
 * Only two measurements of one patient are still alike when those neighbours are partialled out. Noisy ones are less so,
 * but several of them stand out from all other pairs (compare Waldron et al., 2016).
 */
function remeasured(first: KeyedTable, second: KeyedTable, correlate: Correlate, genes: number): Pair[] {
  const pairs = likeliestPairs(first, second, correlate);
  const byChance = Math.tanh(BEYOND_CHANCE / Math.sqrt(genes - 2 * NEIGHBOURS - 3));
  const usual = median(pairs, ({ correlation }) => correlation) ?? 0;
  const spread = MAD_TO_DEVIATION * (median(pairs, ({ correlation }) => Math.abs(correlation - usual)) ?? 0);
  const above = (limit: number): Pair[] => pairs.filter(({ correlation }) => correlation >= Math.max(limit, byChance));
  const outlying = above(Math.min(usual + BEYOND_CHANCE * spread, LEAST_CORRELATION));
  return outlying.length >= FEWEST_OUTLYING ? outlying : above(LEAST_CORRELATION);
}

/**
 * In d dimensions, the nearest sample is r times as far as the next with a chance of r^d; half of the genes are taken to
 * repeat others. Ids such as S1 prove nothing, unless far more namesakes are each other's nearest than chance explains.
 */
function nearCopies(first: KeyedTable, second: KeyedTable, correlate: Correlate, genes: number): Pair[] {
  // Centring and scaling a sample cost two dimensions.
  const dimensions = (genes - 2) / 2;
  const pairOf = (one: number, other: number): Pair => ({
    first: one,
    second: other,
    correlation: correlate(one, first.samples + other),
  });
  const nearest = range(second.samples).map((sample) => {
    const correlations = range(first.samples).map((one) => correlate(one, first.samples + sample));
    const best = maxIndex(correlations);
    return [best, maxIndex(correlations.with(best, Number.NEGATIVE_INFINITY))].map((one) => pairOf(one, sample));
  });
  const named = namesakes(first, second);
  const hits = named.filter((pair) => nearest[pair.second][0].first === pair.first).length;
  // Two classes in the same order give two hits on average, and this many once in five thousand times.
  if (hits >= 3 * FEWEST_OUTLYING) return named.map((pair) => pairOf(pair.first, pair.second));
  const distance = ({ correlation }: Pair): number => Math.sqrt(Math.max(1 - correlation, LEAST_PIVOT));
  return nearest
    .filter(([best, next]) => (distance(best) / distance(next)) ** dimensions <= BY_CHANCE / second.samples)
    .map(([best]) => best);
}

function likeliestPairs(first: KeyedTable, second: KeyedTable, correlate: Correlate): Pair[] {
  const closest = (sample: number, among: number[], count: number): number[] =>
    among.toSorted((a, b) => correlate(sample, b) - correlate(sample, a)).slice(0, count);

  const sides = [range(first.samples), range(first.samples, first.samples + second.samples)];
  const neighbours = [first, second].flatMap(({ design: { units }, samples }, side) =>
    sides[side].map((sample, own) => {
      // A patient's other samples would explain the fingerprint away. So would all the rest of a tiny table.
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

/** Each table in turn gives its most varying gene that the other has too. */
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

/** Between any two samples of both tables, the first table's first, over the genes as `view` gives them. */
function sampleCorrelations(
  first: Fingerprinted,
  second: Fingerprinted,
  keys: readonly string[],
  view: (column: ArrayLike<number>) => ArrayLike<number>,
): Correlate {
  const samples = first.samples + second.samples;
  const values = new Float64Array(samples * keys.length);
  for (const [gene, key] of keys.entries()) {
    values.set(view(columnOf(first, key)), gene * samples);
    values.set(view(columnOf(second, key)), gene * samples + first.samples);
  }
  for (let sample = 0; sample < samples; sample++) {
    let total = 0;
    for (let cell = sample; cell < values.length; cell += samples) total += values[cell];
    for (let cell = sample; cell < values.length; cell += samples) values[cell] -= total / keys.length;
  }
  // A narrow table may have more samples than their products would fit in memory.
  const all =
    keys.length < FEWEST_FINGERPRINT_GENES ? undefined : sampleProducts({ samples, genes: keys.length, values });
  const product = (a: number, b: number): number => {
    if (all) return all.values[a * samples + b];
    let total = 0;
    for (let start = 0; start < values.length; start += samples) total += values[start + a] * values[start + b];
    return total;
  };
  const lengths = range(samples).map((sample) => Math.sqrt(product(sample, sample)) || 1);
  return (a, b) => product(a, b) / (lengths[a] * lengths[b]);
}

function columnOf({ samples, values, ranked }: Fingerprinted, key: string): ArrayLike<number> {
  const column = ranked.get(key) ?? 0;
  return values.subarray(column * samples, (column + 1) * samples);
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
