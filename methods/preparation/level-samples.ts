import { quantile, range } from "d3-array";
import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import { dot, sum } from "../../numerics/vectors.ts";
import { fewReadsLevel, LIMIT_QUANTILE } from "./detection.ts";
import type { Measurements } from "./measurements.ts";
import { Preparer } from "./preparer.ts";
import { FEW_GENES, varyingGenes } from "./sample-profiles.ts";

/** An array on a log-like scale with every gene centred, and unless it is targeted, without what a sample's genes share. */
export interface LevelledArray extends Matrix {
  /** The genes that vary, in bands of similar level. The values of the others mean nothing. */
  bands: number[][];
  /** False for a few columns, which may each have a unit of their own. */
  isWholeArray: boolean;
  /** From 0 to 1: how well its genes can tell that one sample is noisier than another. */
  trustInSpreads: number;
  /** Each sample's size factor, or else its brightness. */
  depths: number[];
}

/** Enough that a few changed genes don't move their band. */
const BAND_GENES = 100;
const MOST_BANDS = 30;
/**
 * Levels are the genes' own if this share of them lie two of their standard deviations from the middle one. In centred
 * values or log ratios they don't: there a class difference is what moves a level, and bands would gather and remove it.
 */
const DISTINCT_LEVELS = 0.15;
/** The genes at each end of a band get no more leverage than the next ones, or they would fit themselves. */
const BAND_ENDS = 0.05;
/**
 * The line still runs on to those genes, by up to this many widths of the band. In log2(x + 1) the faintest hardly vary,
 * so the least misfit would stand out.
 */
const LINE_REACH = 1;
/** A sample has a floor if this share of its genes sit at its least value, unless it has few values, as genotypes do. */
const ON_FLOOR = 0.005;
const MANY_VALUES = 20;
/** A gene must be this far above the floor, in doublings, in three samples: nearer, it shows mostly who was measured well. */
const CLEAR_OF_FLOOR = 2;
const FEWEST_CLEAR = 3;

/**
 * The test's further step after the preparation, since it adds up small differences over all genes.
 *
 * Depth and brightness move faint genes differently from bright ones, because of background, floors and counting noise.
 * So each sample loses a straight line in each band of genes: a piecewise form of loess normalisation, without labels.
 */
export function levelSamples(input: Measurements): LevelledArray {
  const preparer = new Preparer(input);
  const prepared = preparer.whole();
  const { samples, genes, values, analysed } = prepared;
  const { transformed, profiles } = preparer;
  const [isWholeArray, isLevelled] = [analysed.length >= FEW_GENES, preparer.levelsOn === "all genes"];
  const depths = (transformed.counts && transformed.depths) ?? profiles.map(({ brightness }) => brightness);
  const matrix = { samples, genes, values: values === transformed.values ? values.slice() : values };
  const varying = isLevelled
    ? raiseToCommonFloor(matrix, analysed)
    : raiseTo(fewReadsLevel(prepared, preparer.profiled, range(samples)), matrix, analysed);
  const levels = centreGenes(matrix, varying);
  varying.sort((first, second) => levels[first] - levels[second]);
  const middle = levels[varying[varying.length >> 1]];
  const distinct = varying.filter((gene) => {
    const column = geneValues(matrix, gene);
    return Math.abs(levels[gene] - middle) > 2 * Math.sqrt(dot(column, column) / samples);
  });
  const hasLevels = distinct.length >= DISTINCT_LEVELS * varying.length;
  if (!hasLevels) levels.fill(0);
  const count = hasLevels ? Math.max(1, Math.min(MOST_BANDS, Math.floor(varying.length / BAND_GENES))) : 1;
  const edge = (band: number): number => Math.floor((band * varying.length) / count);
  const bands = range(count).map((band) => varying.slice(edge(band), edge(band + 1)));
  if (isLevelled) for (const band of bands) removeLines(matrix, band, levels);
  const trustInSpreads = preparer.assay.hasOwnUnits ? 0 : Math.min(1, analysed.length / FEW_GENES);
  return { ...matrix, bands, isWholeArray, trustInSpreads, depths };
}

/** In place. Returns each gene's level before. */
function centreGenes(matrix: Matrix, genes: readonly number[]): Float64Array {
  const levels = new Float64Array(matrix.genes);
  for (let place = 0; place < genes.length; place++) {
    const column = geneValues(matrix, genes[place]);
    const level = sum(column) / column.length;
    for (let sample = 0; sample < column.length; sample++) column[sample] -= level;
    levels[genes[place]] = level;
  }
  return levels;
}

/** Each sample's least value, how many genes have it, and the next one above. */
function lowestValues({ samples, values }: Matrix, genes: readonly number[]) {
  const least = new Float64Array(samples).fill(Infinity);
  const next = least.slice();
  const onFloor = new Int32Array(samples);
  for (let place = 0; place < genes.length; place++) {
    for (let sample = 0, cell = genes[place] * samples; sample < samples; sample++, cell++) {
      const value = values[cell];
      if (value === least[sample]) onFloor[sample]++;
      else if (value < least[sample]) {
        next[sample] = least[sample];
        least[sample] = value;
        onFloor[sample] = 1;
      } else if (value < next[sample]) next[sample] = value;
    }
  }
  return { least, next, onFloor };
}

/**
 * A dim or shallow sample loses faint genes to the floor that a bright one still measures. Once they are equally
 * bright, all are therefore cut off where the dimmer ones stop measuring.
 */
function raiseToCommonFloor(matrix: Matrix, genes: number[]): number[] {
  const { samples, values } = matrix;
  const { least, next, onFloor } = lowestValues(matrix, genes);
  const hasManyValues = (sample: number): boolean => {
    const seen = new Set<number>();
    return genes.some((gene) => seen.add(values[gene * samples + sample]).size >= MANY_VALUES);
  };
  const floored = range(samples).filter(
    (sample) => onFloor[sample] > 1 + ON_FLOOR * genes.length && hasManyValues(sample),
  );
  if (floored.length === 0) return genes;

  // The floor biased the brightness that was taken out. The brightest third of the genes don't feel it.
  const bright = genes
    .map((gene) => ({ gene, total: sum(geneValues(matrix, gene)) }))
    .sort((first, second) => second.total - first.total)
    .slice(0, genes.length / 3);
  const offsets = new Float64Array(samples);
  for (const { gene } of bright) {
    for (let sample = 0; sample < samples; sample++) offsets[sample] += values[gene * samples + sample] / bright.length;
  }
  const limits = range(samples).map((sample) => next[sample] - offsets[sample]);
  const floor = quantile(limits, LIMIT_QUANTILE) ?? -Infinity;
  for (const gene of genes) {
    for (let sample = 0, cell = gene * samples; sample < samples; sample++, cell++) {
      values[cell] = values[cell] > least[sample] ? values[cell] - offsets[sample] : floor;
    }
  }
  return raiseTo(floor, matrix, genes);
}

/** In place. Returns the genes that stay clear of the floor. */
function raiseTo(floor: number, matrix: Matrix, genes: readonly number[]): number[] {
  if (floor === -Infinity) return [...genes];
  const { values } = matrix;
  for (let cell = 0; cell < values.length; cell++) if (values[cell] < floor) values[cell] = floor;
  const clear = genes.filter((gene) => {
    let seen = 0;
    return geneValues(matrix, gene).some((value) => value >= floor + CLEAR_OF_FLOOR && ++seen === FEWEST_CLEAR);
  });
  // Values on a narrow scale, such as shares from 0 to 1, are never that far above their floor.
  return clear.length >= FEW_GENES ? clear : varyingGenes(matrix, genes);
}

function removeLines({ samples, values }: Matrix, band: readonly number[], levels: Float64Array): void {
  const end = Math.floor(BAND_ENDS * band.length);
  const [least, greatest] = [levels[band[end]], levels[band[band.length - 1 - end]]];
  const offsetsWithin = (margin: number): number[] => {
    const within = band.map((gene) => Math.max(least - margin, Math.min(greatest + margin, levels[gene])));
    const middle = sum(within) / band.length;
    return within.map((level) => level - middle);
  };
  const offsets = offsetsWithin(0);
  const reached = offsetsWithin(LINE_REACH * (greatest - least));
  const spread = dot(offsets, reached) || Infinity;
  const heights = new Float64Array(samples);
  const slopes = new Float64Array(samples);
  for (let place = 0; place < band.length; place++) {
    const leverage = offsets[place] / spread;
    for (let sample = 0, cell = band[place] * samples; sample < samples; sample++, cell++) {
      heights[sample] += values[cell];
      slopes[sample] += values[cell] * leverage;
    }
  }
  for (let sample = 0; sample < samples; sample++) heights[sample] /= band.length;
  for (let place = 0; place < band.length; place++) {
    const offset = reached[place];
    for (let sample = 0, cell = band[place] * samples; sample < samples; sample++, cell++) {
      values[cell] -= heights[sample] + slopes[sample] * offset;
    }
  }
}
