import { bisectLeft, median, range } from "d3-array";
import { placedValues } from "../../numerics/gene-products.ts";
import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import { evenlySpaced, sum } from "../../numerics/vectors.ts";

/**
 * How a sample's values reach the log-like scale on which panels are fitted, with s its brightness:
 * x - s for `log` values, and asinh(x / (softening · s)) / ln 2 for `linear` ones, which is log2 for all but the faintest.
 */
export interface Recipe {
  scale: "log" | "linear";
  /** Linear values below this share of the brightness are mostly background, which a true logarithm would blow up. */
  softening: number;
  /** The s of a sample whose own is not used. */
  brightness: number;
  /** Whether each sample's own brightness is used. */
  perSample: boolean;
  /** The share of the lowest values that are left out of it, where that is not the usual one. */
  lowerTrim?: number;
}

/** What each sample's own values say about it, so that a fold can choose its recipe from its training samples alone. */
export interface SampleProfiles {
  /** The genes that were looked at: evenly spaced, whatever their values. */
  references: number[];
  brightness: Float64Array;
  /** The same from the high values alone. */
  highBrightness: Float64Array;
  /** Whether many values are the least one. Their logarithms can't follow the brightness down. */
  hasFloor: boolean[];
  /** The usual size of a negative value, as a share of the brightness: where there are any, they show the noise. */
  background: number[];
  isLinear: boolean[];
  /** Whether the sample has no negative value, and zeros: the mark of sequencing, with its unexpressed genes. */
  hasZeroFloor: boolean[];
}

/** Enough to put a sample's brightness within a twentieth of a gene's spread. */
const REFERENCE_GENES = 1000;
/** Fewer columns are measurements of their own, as in iris or a qPCR panel: what they share may be the signal. */
export const WHOLE_ARRAY_GENES = 50;
/** Cut from each end, so that a few huge genes can't move the brightness. */
const TRIM = 0.05;
const TRIM_ABOVE_FLOOR = 0.75;
/** About 1 FPKM. */
const LEAST_SOFTENING = 1 / 8;
/** No logarithm of an expression level is this high. */
const HIGHEST_LOGARITHM = 50;
/** The 90th to 99th percentile, over the 50th to 90th: 0.8 for a normal, 2.5 for a log-normal. */
const HEAVY_TAIL = 2;

export function brightnessOf(values: ArrayLike<number>, lowerTrim?: number): number {
  return trimmedMean(Float64Array.from(values).sort(), lowerTrim);
}

function trimmedMean(sorted: Float64Array, lowerTrim = TRIM): number {
  const kept = sorted.subarray(Math.floor(sorted.length * lowerTrim), sorted.length - Math.floor(sorted.length * TRIM));
  return sum(kept) / kept.length;
}

/** `hasBlanks` says that a column of zeros stands for a gene that was left out, which new samples may well have. */
export function profileSamples(matrix: Matrix, hasBlanks = false): SampleProfiles {
  const { samples, genes, values } = matrix;
  const usable = range(genes).filter((gene) => !hasBlanks || geneValues(matrix, gene).some((value) => value !== 0));
  const references = evenlySpaced(usable, REFERENCE_GENES);
  const count = references.length;
  const profiles: SampleProfiles = {
    references,
    brightness: new Float64Array(samples),
    highBrightness: new Float64Array(samples),
    hasFloor: [],
    background: [],
    isLinear: [],
    hasZeroFloor: [],
  };
  const sorted = new Float64Array(count);
  for (let sample = 0; sample < samples; sample++) {
    for (let index = 0; index < count; index++) sorted[index] = values[references[index] * samples + sample];
    sorted.sort();
    const [low, middle, high, top] = [0.01, 0.5, 0.9, 0.99].map((share) => sorted[Math.round(share * (count - 1))]);
    const isSkewed = top > HIGHEST_LOGARITHM && top - middle > 2 * (middle - low);
    const isHeavyTailed =
      genes >= WHOLE_ARRAY_GENES && low >= 0 && middle > 0 && top - high > HEAVY_TAIL * (high - middle);
    profiles.brightness[sample] = trimmedMean(sorted);
    profiles.highBrightness[sample] = trimmedMean(sorted, TRIM_ABOVE_FLOOR);
    profiles.hasFloor.push(sorted[Math.ceil(count * TRIM)] === sorted[0]);
    profiles.background.push(-Math.min(sorted[bisectLeft(sorted, 0) >> 1], 0) / profiles.brightness[sample] || 0);
    profiles.isLinear.push(profiles.brightness[sample] > 0 && (isSkewed || isHeavyTailed));
    profiles.hasZeroFloor.push(sorted[0] === 0);
  }
  return profiles;
}

export function holdsForMost(flags: readonly boolean[], samples: readonly number[]): boolean {
  return samples.filter((sample) => flags[sample]).length > samples.length / 2;
}

/** The recipe for these samples, without labels. Only a whole array has a brightness of its own. */
export function chooseRecipe(profiles: SampleProfiles, samples: readonly number[], perSample: boolean): Recipe {
  const scale = holdsForMost(profiles.isLinear, samples) ? "linear" : "log";
  const lowerTrim = scale === "log" && holdsForMost(profiles.hasFloor, samples) ? TRIM_ABOVE_FLOOR : undefined;
  const typical = median(samples, (sample) => ownBrightness(profiles, { lowerTrim })[sample]) ?? 0;
  const background = median(samples, (sample) => profiles.background[sample]) ?? 0;
  const softening = scale === "log" ? 0 : nearestPowerOfTwo(Math.max(background, LEAST_SOFTENING));
  return perSample && profiles.references.length >= WHOLE_ARRAY_GENES
    ? { scale, softening, brightness: typical, perSample, ...(lowerTrim && { lowerTrim }) }
    : { scale, softening, brightness: scale === "log" ? 0 : nearestPowerOfTwo(typical), perSample: false };
}

export function ownBrightness(profiles: SampleProfiles, { lowerTrim }: Pick<Recipe, "lowerTrim">): Float64Array {
  return lowerTrim ? profiles.highBrightness : profiles.brightness;
}

/** So that nearly all folds arrive at the same prepared values, and can share them. */
function nearestPowerOfTwo(value: number): number {
  return 2 ** Math.round(Math.log2(value));
}

/** A sample's s. `own` is its brightness, if that was measured. */
function brightnessUnder(recipe: Recipe, own?: number): number {
  if (own === undefined || !recipe.perSample) return recipe.brightness;
  // A sample with next to no signal has no brightness to divide by.
  return recipe.scale === "log" || own > 0 ? own : 1;
}

export function preparedValue(value: number, { scale, softening }: Recipe, brightness: number): number {
  if (scale === "log") return value - brightness;
  // Math.asinh takes three times as long.
  const size = Math.abs(value / (softening * brightness));
  const logarithm = Math.log(size + Math.sqrt(size * size + 1)) * Math.LOG2E;
  return value < 0 ? -logarithm : logarithm;
}

/** The matrix itself where the recipe changes nothing. `brightness` holds each sample's own. */
export function applyRecipe(matrix: Matrix, recipe: Recipe, brightness?: ArrayLike<number>): Matrix {
  const { samples, genes, values: given } = matrix;
  if (recipe.scale === "log" && !recipe.perSample && recipe.brightness === 0) return matrix;
  const levels = Float64Array.from({ length: samples }, (_, sample) => brightnessUnder(recipe, brightness?.[sample]));
  const values = placedValues(samples, genes);
  for (let gene = 0, cell = 0; gene < genes; gene++) {
    for (let sample = 0; sample < samples; sample++, cell++) {
      values[cell] = preparedValue(given[cell], recipe, levels[sample]);
    }
  }
  return { samples, genes, values };
}

/** Any values on a log-like scale, without labels, and with each sample's brightness taken out unless told not to. */
export function onLogScale(matrix: Matrix, { perSample = true, hasBlanks = false } = {}): Matrix & { recipe: Recipe } {
  const profiles = profileSamples(matrix, hasBlanks);
  const recipe = chooseRecipe(profiles, range(matrix.samples), perSample);
  return { ...applyRecipe(matrix, recipe, ownBrightness(profiles, recipe)), recipe };
}
