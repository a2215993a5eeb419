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
/** A study with a smaller share of the others' genes is a targeted panel beside whole arrays. */
const NARROW_STUDY = 0.1;

export interface PanelSize {
  largest: number;
  /** Fill the panel even with genes that may be chance finds. */
  isFixed?: boolean;
}

export interface PanelRules extends PanelSize {
  /** The genes that may be chosen. */
  candidates: readonly number[];
}

/** The genes that at least two of a contrast's studies measure, and half of them. Labels have no part in this. */
export function widelyMeasured(studies: readonly Study[], genes: number): number[] {
  return range(genes).filter((gene) => studiesWith(studies, gene) >= Math.max(2, studies.length / 2));
}

function studiesWith(studies: readonly Study[], gene: number): number {
  let count = 0;
  for (const study of studies) if (study.some(({ columnOf }) => columnOf[gene] >= 0)) count++;
  return count;
}

interface Weighted {
  array: StudyArray;
  weight: number;
}

/**
 * The panel that the `studies` agree on, for z-scores. Its genes are the contrast's, and only those that `target`
 * measures, if there is one: nothing else of the target is read.
 */
export function jointPanel(studies: readonly Study[], rules: PanelRules, target?: Pick<StudyArray, "columnOf">): Panel {
  const arrays = studies.flatMap((study): Weighted[] => {
    const weight = 1 / (1 / (max(study, balancedSize) ?? 0) + 1 / SATURATING_SIZE);
    return study.map((array) => ({ array, weight: (weight * balancedSize(array)) / sum(study, balancedSize) }));
  });
  if (arrays.length === 0) return NO_PANEL;
  const total = sum(arrays, ({ weight }) => weight);
  const genes = openGenes(studies, rules.candidates, target);
  const gaps = pooledGaps(arrays, total / studies.length, genes);
  const strongest = strongestGenes(gaps);
  const pool = rules.isFixed ? strongest : withoutChanceFinds(strongest, studies, genes.length);
  const columns = pool.map((gene) => stackedColumn(arrays, total, gene));
  const candidates = {
    genes: pool,
    shortlist: pool,
    standOut: () => [],
    lower: pool.map(() => -CLIP),
    upper: pool.map(() => CLIP),
    centres: pool.map(() => 0),
    columns,
    effects: [pool.map((gene) => gaps[gene])],
    variances: columns.map((column) => Math.max(dot(column, column), 1)),
    typicalVariance: RIDGE,
    size: 1,
  };
  return growPanels(candidates, rules.largest).at(-1) ?? NO_PANEL;
}

/**
 * One study's artefact looks like the strongest of genes, so two of the `studies` must measure a gene. That gives way
 * only where a narrow study would otherwise confine a test to its few genes.
 */
function openGenes(
  studies: readonly Study[],
  candidates: readonly number[],
  target?: Pick<StudyArray, "columnOf">,
): number[] {
  const once = candidates.filter((gene) => (!target || target.columnOf[gene] >= 0) && studiesWith(studies, gene) > 0);
  const twice = once.filter((gene) => studiesWith(studies, gene) > 1);
  return twice.length > (target ? NARROW_STUDY * once.length : 0) ? twice : once;
}

/**
 * Each gene's mean over the studies that measure it, and one imagined study that found nothing. A gene seen twice thus
 * needs a larger difference than one seen five times. It is 0 for all but `genes`.
 */
function pooledGaps(arrays: readonly Weighted[], imaginedWeight: number, genes: readonly number[]): Float64Array {
  const gaps = new Float64Array(arrays[0].array.columnOf.length);
  const weights = gaps.slice().fill(imaginedWeight);
  for (const { array, weight } of arrays) {
    const { columnOf, halfGaps } = array;
    for (const gene of genes) {
      if (columnOf[gene] < 0) continue;
      gaps[gene] += weight * halfGaps[columnOf[gene]];
      weights[gene] += weight;
    }
  }
  for (const gene of genes) gaps[gene] /= weights[gene];
  return gaps;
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
