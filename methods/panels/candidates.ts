import { median, quickselect, range, sum } from "d3-array";
import { MOMENTS, weightedMoments } from "../../numerics/gene-products.ts";
import type { Matrix, TwoClassArray } from "../../numerics/matrix.ts";
import { perMatrix } from "../../numerics/per-matrix.ts";
import { LAST_DIGITS } from "../../numerics/standardise.ts";
import { chiSquaredP } from "../statistics/distributions.ts";

export interface CandidateRules {
  /** Each gene's symbols. Of genes that share one, only the best is a candidate. */
  symbols?: readonly (readonly string[])[];
  /** The only genes to consider. */
  among?: readonly number[];
  /** A gene whose mean is below this in both classes is hardly expressed. */
  leastLevel?: number;
  /** How much brighter the first class was before brightness was subtracted. */
  brightnessGap?: number;
  /** Where the genes of `among` are no typical ones. */
  typicalVariance?: number;
}

/** The genes from which panels are chosen, best first, with the training samples' clipped values. */
export interface Candidates {
  genes: number[];
  /** Values are clipped to these limits, and then `centres`, midway between the classes, are subtracted. */
  lower: number[];
  upper: number[];
  centres: number[];
  /** Candidate by candidate, each sample's value times the root of its weight: a dot product is a covariance. */
  columns: Float64Array[];
  /** Half of the first class's mean less the second's. */
  halfGaps: number[];
  variances: number[];
  /** A typical gene's variance within a class. */
  typicalVariance: number;
  /** The effective number of training samples. */
  size: number;
  /** A longer list of the best genes, in no order. It holds nearly all that most of these samples would choose. */
  shortlist: number[];
  /** Those of `genes` whose difference stands out from what chance gives among so many. */
  standOut: number[];
}

/** More gave no better panels, in real tables or simulated ones. */
const POOL = 120;
const SHORTLIST = 800;
const FALSE_DISCOVERY_RATE = 0.1;
/** In standard deviations, so that one wild value can't decide a sample's call. */
export const CLIP = 2;
/** Enough for a median. */
const TYPICAL_GENES = 500;
/** Relative error of a sum of squares. */
const ROUNDING = 1e-9;

/**
 * Ranks the genes of log-like values by their class difference, against their own variance plus a typical gene's: a
 * small difference that happens to be steady in these samples seldom holds in others. `weights` come from
 * `balancedWeights`; a sample of weight 0 is never read.
 */
export function findCandidates(array: TwoClassArray, weights: Float64Array, rules: CandidateRules = {}): Candidates {
  const [first, second] = [1, -1].map((label) =>
    Int32Array.from(range(array.samples).filter((sample) => weights[sample] > 0 && array.y[sample] === label)),
  );
  const moments = geneMoments(array, weights, first, second, rules);
  const { count, halfGaps, within } = moments;
  const stride = Math.ceil(count / TYPICAL_GENES) || 1;
  const typicalVariance = rules.typicalVariance ?? median(range(0, count, stride), (index) => within[index]) ?? 0;
  const merits = new Float64Array(count);
  const halfBrightnessGap = (rules.brightnessGap ?? 0) / 2;
  for (let index = 0; index < count; index++) {
    // A gene at the detection floor does not follow the brightness, so subtracting that would give it a difference.
    const gap = halfGaps[index];
    const doubt = gap * halfBrightnessGap < 0 ? Math.abs(halfBrightnessGap) * (1 + ROUNDING) : 0;
    const sure = Math.max(Math.abs(gap) - doubt, 0);
    merits[index] = sure > 0 ? (sure * sure) / (within[index] + typicalVariance + ROUNDING * gap * gap) : 0;
  }
  const training = [...first, ...second];
  const areEqual = (one: number, other: number): boolean =>
    training.every(
      (sample) => array.values[one * array.samples + sample] === array.values[other * array.samples + sample],
    );
  const shortlist = highest(merits, SHORTLIST);
  // Twice the pool leaves room for repeated genes.
  const ranked = highest(Float64Array.from(shortlist.map((index) => merits[index])), 2 * POOL)
    .map((place) => shortlist[place])
    .sort((a, b) => merits[b] - merits[a]);
  const pool = distinct(ranked, merits, moments.genes, areEqual, rules.symbols).slice(0, POOL);
  const size = 1 / sum(weights, (weight) => weight ** 2);
  // With a typical variance added to its own, a merit's variance is about twice too large.
  const squaredZ = (index: number): number => merits[index] * (size - 2) * (typicalVariance > 0 ? 2 : 1);
  const discoveries =
    1 +
    pool.findLastIndex((index, rank) => chiSquaredP(squaredZ(index), 1) * count <= FALSE_DISCOVERY_RATE * (rank + 1));
  return {
    ...clipped(array, weights, training, pool, moments),
    typicalVariance,
    shortlist: shortlist.map((index) => moments.genes[index]),
    standOut: pool.slice(0, discoveries).map((index) => moments.genes[index]),
    size,
  };
}

/** The first `count` entries describe the genes that vary and are expressed. */
interface Moments {
  count: number;
  genes: Int32Array;
  middles: Float64Array;
  halfGaps: Float64Array;
  within: Float64Array;
}

const allGenes = perMatrix(({ genes }: Matrix) => range(genes));

function geneMoments(
  array: TwoClassArray,
  weights: Float64Array,
  first: Int32Array,
  second: Int32Array,
  { among = allGenes(array), leastLevel = -Infinity }: CandidateRules,
): Moments {
  const { samples, values, y } = array;
  const listed = first.length > 0 && second.length > 0 ? among : [];
  const genes = new Int32Array(listed.length);
  const [middles, halfGaps, within] = range(3).map(() => new Float64Array(listed.length));
  const signed = weights.map((weight, sample) => weight * y[sample]);
  // Measured from one of its own values, a gene's squares lose no digits to its level.
  const sums = weightedMoments(array, listed, signed, first[0]);
  let count = 0;
  for (let index = 0; index < listed.length; index++) {
    const origin = values[listed[index] * samples + first[0]];
    const middle = sums[MOMENTS * index];
    const halfGap = sums[MOMENTS * index + 1];
    const squares = sums[MOMENTS * index + 2];
    if (!(squares > (LAST_DIGITS * origin) ** 2) || origin + middle + Math.abs(halfGap) < leastLevel) continue;
    genes[count] = listed[index];
    middles[count] = origin + middle;
    halfGaps[count] = halfGap;
    within[count++] = Math.max(squares - middle * middle - halfGap * halfGap, 0);
  }
  return { count, genes, middles, halfGaps, within };
}

/** The indexes of the `count` highest merits and any that tie with them, but none of 0. */
function highest(merits: Float64Array, count: number): number[] {
  let cutoff = Number.MIN_VALUE;
  if (merits.length > count) {
    const rank = merits.length - count;
    cutoff = Math.max(
      cutoff,
      quickselect(merits.slice(), rank, 0, merits.length - 1, (a, b) => Number(a) - Number(b))[rank],
    );
  }
  const best: number[] = [];
  for (let index = 0; index < merits.length; index++) if (merits[index] >= cutoff) best.push(index);
  return best;
}

/** Of equal columns, and of probes of one gene, the first stays. */
function distinct(
  ranked: number[],
  merits: Float64Array,
  genes: Int32Array,
  areEqual: (one: number, other: number) => boolean,
  symbols: CandidateRules["symbols"],
): number[] {
  const seen = new Set<string>();
  return ranked.filter((index, rank) => {
    const before = ranked[Math.max(rank - 1, 0)];
    const names = symbols?.[genes[index]] ?? [];
    const isCopy = rank > 0 && merits[before] === merits[index] && areEqual(genes[before], genes[index]);
    if (isCopy || names.some((name) => seen.has(name))) return false;
    for (const name of names) seen.add(name);
    return true;
  });
}

function clipped(
  { samples, values, y }: TwoClassArray,
  weights: Float64Array,
  training: number[],
  pool: number[],
  moments: Moments,
): Omit<Candidates, "typicalVariance" | "size" | "shortlist" | "standOut"> {
  const result: ReturnType<typeof clipped> = {
    genes: [],
    lower: [],
    upper: [],
    centres: [],
    columns: [],
    halfGaps: [],
    variances: [],
  };
  const height = training.length;
  const roots = Float64Array.from(training, (sample) => Math.sqrt(weights[sample]));
  const cells = new Float64Array(pool.length * height);
  for (const [place, index] of pool.entries()) {
    const gene = moments.genes[index];
    const reach = CLIP * Math.sqrt(moments.within[index] + moments.halfGaps[index] ** 2);
    const lower = moments.middles[index] - reach;
    const upper = moments.middles[index] + reach;
    const column = cells.subarray(place * height, (place + 1) * height);
    let centre = 0;
    for (let row = 0; row < height; row++) {
      column[row] = Math.min(Math.max(values[gene * samples + training[row]], lower), upper);
      centre += weights[training[row]] * column[row];
    }
    let halfGap = 0;
    let variance = 0;
    for (let row = 0; row < height; row++) {
      column[row] = (column[row] - centre) * roots[row];
      halfGap += y[training[row]] * roots[row] * column[row];
      variance += column[row] * column[row];
    }
    // A difference that rests on outliers alone.
    if (halfGap * moments.halfGaps[index] <= 0) continue;
    result.genes.push(gene);
    result.lower.push(lower);
    result.upper.push(upper);
    result.centres.push(centre);
    result.columns.push(column);
    result.halfGaps.push(halfGap);
    result.variances.push(variance);
  }
  return result;
}
