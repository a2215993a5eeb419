import { range, sum } from "d3-array";
import { MOMENTS, weightedMoments } from "../../numerics/gene-products.ts";
import type { Matrix } from "../../numerics/matrix.ts";
import { countBelow, selectMedian, selectRank, sortRising } from "../../numerics/order-statistics.ts";
import { perMatrix } from "../../numerics/per-matrix.ts";
import { LAST_DIGITS } from "../../numerics/standardise.ts";
import { clamp, dot } from "../../numerics/vectors.ts";
import type { Target } from "../outcomes/target.ts";
import { benjaminiHochberg } from "../statistics/benjamini-hochberg.ts";
import { chiSquaredP } from "../statistics/distributions.ts";

export interface CandidateRules {
  /** Each gene's symbols. Of genes that share one, only the best is a candidate. */
  symbols?: readonly (readonly string[])[];
  /** The only genes to consider. */
  among?: readonly number[];
  /** A gene whose mean is below this at every outcome is hardly expressed. */
  leastLevel?: number;
  /** The covariance of the samples' brightness, before it was subtracted, with each of the target's columns. */
  brightnessEffects?: readonly number[];
  /** Where the genes of `among` are no typical ones. */
  typicalVariance?: number;
}

/** The genes from which panels are chosen, best first, with the training samples' clipped values. */
export interface Candidates extends Pick<Target, "fit" | "ridge"> {
  genes: number[];
  /** Values are clipped to these limits, and then `centres`, their weighted means, are subtracted. */
  lower: number[];
  upper: number[];
  centres: number[];
  /** Candidate by candidate, each sample's value times the root of its weight: a dot product is a covariance. */
  columns: Float64Array[];
  /** For each of the target's columns, each candidate's covariance with it: for two classes, half their difference. */
  effects: number[][];
  variances: number[];
  /** A typical gene's variance that the outcome does not explain. */
  typicalVariance: number;
  /** The effective number of training samples. */
  size: number;
  /** A longer list of the best genes, in no order. It holds nearly all that most of these samples would choose. */
  shortlist: number[];
  /** Those of `genes` whose effect stands out from what chance gives among so many. */
  standOut(): number[];
  /** Where the target is `smoothed`: every sample's score from all genes. */
  allGenes?: Float64Array;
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
 * Ranks the genes of log-like values by their effect, against their own variance plus a typical gene's: a small effect
 * that happens to be steady in these samples seldom holds in others.
 */
export function findCandidates(array: Matrix, target: Target, rules: CandidateRules = {}): Candidates {
  const { weights, columns, size } = target;
  const training = range(array.samples).filter((sample) => weights[sample] > 0);
  const moments = geneMoments(array, target, training, rules);
  const { count, effects, explained, within } = moments;
  if (target.smoothed && count > 0) {
    const genes = [...moments.genes.subarray(0, count)];
    const smoothed = target.smoothed(array, { genes, variances: genes.map((_, one) => within[one] + explained[one]) });
    return { ...findCandidates(array, smoothed.target, rules), allGenes: smoothed.scores };
  }
  const stride = Math.ceil(count / TYPICAL_GENES) || 1;
  const typicalVariance =
    rules.typicalVariance ?? (selectMedian(new Float64Array(range(0, count, stride).map((one) => within[one]))) || 0);
  const byColumn = effects.map((own, column) => {
    const merits = new Float64Array(count);
    const ofBrightness = rules.brightnessEffects?.[column] ?? 0;
    for (let index = 0; index < count; index++) {
      // A gene at the detection floor does not follow the brightness, so subtracting that would give it an effect.
      const doubt = own[index] * ofBrightness < 0 ? Math.abs(ofBrightness) * (1 + ROUNDING) : 0;
      const sure = Math.abs(own[index]) - doubt;
      if (sure > 0) merits[index] = (sure * sure) / (within[index] + typicalVariance + ROUNDING * explained[index]);
    }
    return merits;
  });
  const merits = byColumn.length === 1 ? byColumn[0] : inTurns(byColumn);
  const areEqual = (one: number, other: number): boolean =>
    training.every(
      (sample) => array.values[one * array.samples + sample] === array.values[other * array.samples + sample],
    );
  const shortlist = highest(merits, SHORTLIST);
  // Twice the pool leaves room for repeated genes.
  const ranked = highest(merits, 2 * POOL, shortlist).sort((a, b) => merits[b] - merits[a]);
  const pool = distinct(ranked, merits, moments.genes, areEqual, rules.symbols).slice(0, POOL);
  // With a typical variance added to its own, a merit's variance is about twice too large.
  const squaredZ = (index: number): number =>
    sum(byColumn, (own) => own[index]) * (size - 2) * (typicalVariance > 0 ? 2 : 1);
  const standOut = (): number[] => {
    const degrees = Math.round(sum(columns, (column) => sum(training, (one) => weights[one] * column[one] ** 2)));
    const qValues = benjaminiHochberg(
      pool.map((index) => chiSquaredP(squaredZ(index), degrees)),
      count,
    );
    return pool.filter((_, rank) => (qValues[rank] ?? 1) <= FALSE_DISCOVERY_RATE).map((index) => moments.genes[index]);
  };
  return {
    ...clipped(array, target, training, pool, moments),
    fit: target.fit,
    ridge: target.ridge,
    typicalVariance,
    shortlist: shortlist.map((index) => moments.genes[index]),
    standOut,
    size,
  };
}

/** The first `count` entries describe the genes that vary and are expressed. */
interface Moments {
  count: number;
  genes: Int32Array;
  middles: Float64Array;
  effects: Float64Array[];
  /** The variance that the outcome explains, and the rest. */
  explained: Float64Array;
  within: Float64Array;
}

const allGenes = perMatrix(({ genes }: Matrix) => range(genes));

function geneMoments(
  array: Matrix,
  { weights, columns }: Target,
  training: readonly number[],
  { among = allGenes(array), leastLevel = -Infinity }: CandidateRules,
): Moments {
  const { samples, values } = array;
  const listed = training.length > 0 ? among : [];
  const genes = new Int32Array(listed.length);
  const [middles, explained, within, ...effects] = range(3 + columns.length).map(() => new Float64Array(listed.length));
  let sums: Float64Array = new Float64Array();
  for (const [column, own] of effects.entries()) {
    // Measured from one of its own values, a gene's squares lose no digits to its level.
    sums = weightedMoments(array, listed, weights, columns[column], training[0]);
    for (let index = 0; index < listed.length; index++) {
      own[index] = sums[MOMENTS * index + 1];
      explained[index] += own[index] * own[index];
    }
  }
  let count = 0;
  for (let index = 0; index < listed.length; index++) {
    const origin = values[listed[index] * samples + training[0]];
    const middle = sums[MOMENTS * index];
    const squares = sums[MOMENTS * index + 2];
    if (!(squares > (LAST_DIGITS * origin) ** 2) || origin + middle + Math.sqrt(explained[index]) < leastLevel)
      continue;
    genes[count] = listed[index];
    middles[count] = origin + middle;
    for (let column = 0; column < effects.length; column++) effects[column][count] = effects[column][index];
    explained[count] = explained[index];
    within[count++] = Math.max(squares - middle * middle - explained[index], 0);
  }
  return { count, genes, middles, effects, explained, within };
}

/** The indexes of the `count` highest merits and any that tie with them, but none of 0. They lie `among` these. */
function highest(merits: Float64Array, count: number, among?: readonly number[]): number[] {
  const listed = among ? new Float64Array(among.map((index) => merits[index])) : merits.slice();
  const cutoff = Math.max(listed.length > count ? selectRank(listed, listed.length - count) : 0, Number.MIN_VALUE);
  const best: number[] = [];
  for (let index = 0; index < merits.length; index++) if (merits[index] >= cutoff) best.push(index);
  return best;
}

/** Merits that take each column's best genes in turn, so that one very distinct class does not fill the pool. */
function inTurns(byColumn: readonly Float64Array[]): Float64Array {
  const turns = new Float64Array(byColumn[0].length);
  for (const merits of byColumn) {
    const best = highest(merits, SHORTLIST);
    const falling = sortRising(new Float64Array(best.map((index) => -merits[index])));
    // Equal columns keep equal merits, by which they are found.
    for (const index of best) turns[index] = Math.max(turns[index], 1 / (1 + countBelow(falling, -merits[index])));
  }
  return turns;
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
  { samples, values }: Matrix,
  { weights, columns }: Target,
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
    effects: columns.map(() => []),
    variances: [],
  };
  const height = training.length;
  const rows = new Int32Array(training);
  const shares = new Float64Array(training.map((sample) => weights[sample]));
  const roots = shares.map(Math.sqrt);
  const targets = columns.map((column) => roots.map((root, row) => root * column[rows[row]]));
  const cells = new Float64Array(pool.length * height);
  for (let place = 0; place < pool.length; place++) {
    const index = pool[place];
    const gene = moments.genes[index];
    // One class of several may lie far from the mean of all, and must not be clipped for that.
    const farthest = columns.length * moments.effects.reduce((most, own) => Math.max(most, own[index] ** 2), 0);
    const reach = CLIP * Math.sqrt(moments.within[index] + farthest);
    const lower = moments.middles[index] - reach;
    const upper = moments.middles[index] + reach;
    const column = cells.subarray(place * height, (place + 1) * height);
    let centre = 0;
    for (let row = 0; row < height; row++) {
      column[row] = clamp(values[gene * samples + rows[row]], lower, upper);
      centre += shares[row] * column[row];
    }
    for (let row = 0; row < height; row++) column[row] = (column[row] - centre) * roots[row];
    const effects = targets.map((target) => dot(target, column));
    // An effect that rests on outliers alone.
    if (!(effects.reduce((total, effect, own) => total + effect * moments.effects[own][index], 0) > 0)) continue;
    result.genes.push(gene);
    result.lower.push(lower);
    result.upper.push(upper);
    result.centres.push(centre);
    result.columns.push(column);
    for (let own = 0; own < effects.length; own++) result.effects[own].push(effects[own]);
    result.variances.push(dot(column, column));
  }
  return result;
}
