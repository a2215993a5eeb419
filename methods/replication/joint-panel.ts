import { max, quickselect, range, sum } from "d3-array";
import { dot } from "../../numerics/vectors.ts";
import { placeThreshold } from "../cohort/place-threshold.ts";
import { standardisedScores } from "../cohort/standardised-scores.ts";
import { CLIP } from "../panels/candidates.ts";
import { growPanels, NO_PANEL, type Panel } from "../panels/select.ts";
import { benjaminiHochberg } from "../statistics/benjamini-hochberg.ts";
import { normalTail } from "../statistics/distributions.ts";
import { type ScorePerformance, scorePerformance } from "../statistics/performance.ts";
import { balancedSize, centred, type Study, type StudyArray, valuesOf } from "./study-array.ts";

/** Studies differ by about as much as samples of this size would by chance, so a larger study gains little weight. */
const SATURATING_SIZE = 40;
/**
 * In genes' variances. How genes vary together belongs to a platform and a cohort, so weights that exploit it do worse
 * in the next study. This much leaves just enough to pass over a near copy of a chosen gene.
 */
const RIDGE = 7;
const POOL = 100;
/** Genes past this false discovery rate would only dilute a few real ones. */
const FALSE_DISCOVERY_RATE = 0.25;

export interface PanelSize {
  largest: number;
  /** Fill the panel even with genes that may be chance finds. */
  isFixed?: boolean;
}

interface Weighted {
  array: StudyArray;
  weight: number;
}

/**
 * The panel that the `studies` agree on, for z-scores. Its genes are the contrast's, and only those that `target`
 * measures, if there is one: nothing else of the target is read.
 */
export function jointPanel(studies: readonly Study[], size: PanelSize, target?: Pick<StudyArray, "columnOf">): Panel {
  const arrays = studies.flatMap((study): Weighted[] => {
    const weight = 1 / (1 / (max(study, balancedSize) ?? 0) + 1 / SATURATING_SIZE);
    return study.map((array) => ({ array, weight: (weight * balancedSize(array)) / sum(study, balancedSize) }));
  });
  if (arrays.length === 0) return NO_PANEL;
  const total = sum(arrays, ({ weight }) => weight);
  const { gaps, tested } = pooledGaps(arrays, total / studies.length, target);
  const strongest = strongestGenes(gaps);
  const pool = size.isFixed ? strongest : withoutChanceFinds(strongest, studies, tested);
  const columns = pool.map((gene) => stackedColumn(arrays, total, gene));
  const candidates = {
    genes: pool,
    shortlist: pool,
    standOut: [],
    lower: pool.map(() => -CLIP),
    upper: pool.map(() => CLIP),
    centres: pool.map(() => 0),
    columns,
    effects: [pool.map((gene) => gaps[gene])],
    variances: columns.map((column) => Math.max(dot(column, column), 1)),
    typicalVariance: RIDGE,
    size: 1,
  };
  return growPanels(candidates, size.largest).at(-1) ?? NO_PANEL;
}

/**
 * Each gene's mean over the studies that measure it, and one imagined study that found nothing. A gene seen once thus
 * needs a larger difference than one seen five times, but a platform that lacks it does not rule it out.
 */
function pooledGaps(
  arrays: readonly Weighted[],
  imaginedWeight: number,
  target?: Pick<StudyArray, "columnOf">,
): { gaps: Float64Array; tested: number } {
  const genes = arrays[0].array.columnOf.length;
  const gaps = new Float64Array(genes);
  const weights = new Float64Array(genes);
  for (const { array, weight } of arrays) {
    const { columnOf, halfGaps } = array;
    for (let gene = 0; gene < genes; gene++) {
      if (columnOf[gene] < 0 || (target && target.columnOf[gene] < 0)) continue;
      gaps[gene] += weight * halfGaps[columnOf[gene]];
      weights[gene] += weight;
    }
  }
  let tested = 0;
  for (let gene = 0; gene < genes; gene++) {
    gaps[gene] /= weights[gene] + imaginedWeight;
    if (weights[gene] > 0) tested++;
  }
  return { gaps, tested };
}

function strongestGenes(gaps: Float64Array): number[] {
  const strengths = gaps.map(Math.abs);
  const rank = Math.max(gaps.length - POOL, 0);
  quickselect(strengths, rank);
  const cutoff = Math.max(strengths[rank], Number.MIN_VALUE);
  const genes: number[] = [];
  for (let gene = 0; gene < gaps.length; gene++) if (Math.abs(gaps[gene]) >= cutoff) genes.push(gene);
  return genes.sort((a, b) => Math.abs(gaps[b]) - Math.abs(gaps[a])).slice(0, POOL);
}

/** Where no gene passes, many weak ones are still the best guess. */
function withoutChanceFinds(genes: readonly number[], studies: readonly Study[], tested: number): number[] {
  const pValues = genes.map((gene) => 2 * normalTail(Math.abs(combinedZ(studies, gene))));
  const qValues = benjaminiHochberg(pValues, tested);
  const passed = genes.filter((_, index) => (qValues[index] ?? 1) <= FALSE_DISCOVERY_RATE);
  return passed.length > 0 ? passed : [...genes];
}

/** Stouffer's, from Fisher's transform of each study's correlation with the class. */
function combinedZ(studies: readonly Study[], gene: number): number {
  let [total, precision] = [0, 0];
  for (const study of studies) {
    const arrays = study.filter(({ columnOf }) => columnOf[gene] >= 0);
    for (const array of arrays) {
      const { differences, firstVariances, secondVariances } = array.moments;
      const column = array.columnOf[gene];
      const within = Math.sqrt((firstVariances[column] + secondVariances[column]) / 2);
      const weight = Math.max(balancedSize(array) - 3, 1) / arrays.length;
      total += weight * (Math.asinh(differences[column] / 2 / (within || Number.EPSILON)) || 0);
      precision += weight;
    }
  }
  return total / Math.sqrt(precision);
}

/** Every sample's centred value times the root of its weight, and 0 where the gene was not measured. */
function stackedColumn(arrays: readonly Weighted[], total: number, gene: number): Float64Array {
  const stacked = new Float64Array(sum(arrays, ({ array }) => array.samples));
  let start = 0;
  for (const { array, weight } of arrays) {
    const column = array.columnOf[gene];
    for (let sample = 0; sample < array.samples && column >= 0; sample++) {
      stacked[start + sample] = centred(array, column, sample) * Math.sqrt((array.weights[sample] * weight) / total);
    }
    start += array.samples;
  }
  return stacked;
}

/** Genes of the contrast, each with its weight per standard deviation. */
export type GeneScore = Pick<Panel, "genes" | "coefficients">;

/** Before any threshold. A gene that the array lacks is left out. */
export function rawScores(
  { genes, coefficients }: GeneScore,
  array: StudyArray,
): { scores: Float64Array; found: number } {
  const places = range(genes.length).filter((place) => array.columnOf[genes[place]] >= 0);
  const scores = standardisedScores(
    places.map((place) => valuesOf(array, array.columnOf[genes[place]])),
    places.map((place) => coefficients[place]),
  );
  return { scores, found: places.length };
}

export interface Trial extends ScorePerformance {
  /** How many of the genes the array has. */
  found: number;
  /** Positive calls the first class. */
  scores: Float64Array;
}

/** The array's labels are read only once every sample has its call. Undefined if it has none of the genes. */
export function tryScore(score: GeneScore, array: StudyArray): Trial | undefined {
  const { scores: raw, found } = rawScores(score, array);
  if (found === 0) return undefined;
  const { threshold } = placeThreshold(raw);
  // A score of exactly 0 would be wrong under either label.
  const scores = raw.map((value) => value - threshold || -Number.MIN_VALUE);
  return { found, scores, ...scorePerformance(array.y, [scores], array.design) };
}
