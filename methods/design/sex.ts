import { greatest, groups, mean, median, range, sum } from "d3-array";
import { geneValues } from "../../numerics/matrix.ts";
import { correlation, evenlySpaced } from "../../numerics/vectors.ts";
import type { LevelledArray } from "../preparation/level-samples.ts";
import { twoSidedP } from "../statistics/distributions.ts";
import { GENES_COMPARED } from "./sample-tree.ts";

export interface SexCall {
  isMale: boolean;
  /** False where XIST or the Y genes are in between or disagree, as in a tumour that has lost a sex chromosome. */
  isClear: boolean;
  /** The table has no XIST, so that a woman can't be told from a tumour that has lost its Y. */
  mayHaveLostY?: boolean;
}

/** Those that most tissues express, in people or in mice. */
const Y_GENES = new Set("RPS4Y1 DDX3Y KDM5D EIF1AY USP9Y UTY ZFY TXLNGY NLGN4Y PRKY EIF2S3Y".split(" "));
/** The chance that markers which only hold noise agree so well. */
const BY_CHANCE = 0.001;
/** Ashman's D, the gap between two groups in their standard deviations. Cutting a flat distribution in two gives 3.5. */
const LEAST_SEPARATION = 4;
/** Sex moves few genes. Where more than this share follow the groups as closely as the markers, those are something else. */
const MOST_FOLLOWERS = 0.01;

interface Marker {
  symbol: string;
  gene: number;
  /** Standardised, and higher in men. */
  values: Float64Array;
}

export function isSexMarker(symbol: string): boolean {
  return symbol.toUpperCase() === "XIST" || Y_GENES.has(symbol.toUpperCase());
}

/**
 * Each sample's sex, if the samples fall into two groups, with a plain gap, on which two of the marker genes agree.
 * Undefined for a study of one sex: there a tumour may lose the Y genes or XIST, but it does not gain the other.
 */
export function readSex(array: LevelledArray, symbols: readonly (readonly string[])[]): SexCall[] | undefined {
  const analysed = array.bands.flat();
  const markers = analysed.flatMap((gene) => markerOf(array, gene, symbols[gene]) ?? []);
  const pairs = markers.flatMap((first) =>
    markers
      .filter((second) => first.symbol < second.symbol)
      .map((second) => ({ first, second, agreement: correlation(first.values, second.values) })),
  );
  const best = greatest(pairs, ({ agreement }) => agreement);
  if (!best || pairs.length * risingP(best.agreement, array.samples) > BY_CHANCE) return undefined;

  const rough = best.first.values.map((value, sample) => value + best.second.values[sample]);
  const { isHigh, separation } = cutInTwo(weightedSum(markers, rough));
  if (separation < LEAST_SEPARATION) return undefined;
  const sides = isHigh.map(Number);
  const fitOf = (values: ArrayLike<number>): number => correlation(values, sides);
  const least = Math.min(fitOf(best.first.values), fitOf(best.second.values));
  const others = evenlySpaced(analysed, GENES_COMPARED).filter((gene) => !markers.some((own) => own.gene === gene));
  const followers = others.filter((gene) => Math.abs(fitOf(geneValues(array, gene))) >= least);
  if (followers.length > Math.ceil(MOST_FOLLOWERS * others.length)) return undefined;

  const witnesses = groups(markers, ({ symbol }) => symbol === "XIST").map(([, own]) => weightedSum(own, sides));
  // If XIST was measured but never seen, there are no women.
  const hasXist = symbols.some((own) => own.length === 1 && own[0].toUpperCase() === "XIST");
  const isXistWitness =
    witnesses.length === 2 && risingP(correlation(witnesses[0], witnesses[1]), array.samples) <= Math.sqrt(BY_CHANCE);
  if (hasXist && !isXistWitness) return undefined;
  const places = witnesses.map((values) => placesBetween(values, isHigh));
  return isHigh.map((isMale, sample) => ({
    isMale,
    isClear: places.every((own) => (isMale ? own[sample] > 2 / 3 : own[sample] < 1 / 3)),
    ...(!hasXist && !isMale && { mayHaveLostY: true }),
  }));
}

function markerOf(array: LevelledArray, gene: number, own: readonly string[] = []): Marker | undefined {
  // A probe that also sees the gene's partner on X says little.
  if (own.length !== 1 || !isSexMarker(own[0])) return undefined;
  const symbol = own[0].toUpperCase();
  const given = geneValues(array, gene);
  const centre = mean(given) ?? 0;
  const spread = Math.sqrt(sum(given, (value) => (value - centre) ** 2)) * (symbol === "XIST" ? -1 : 1);
  return spread === 0 ? undefined : { symbol, gene, values: given.map((value) => (value - centre) / spread) };
}

/** One-sided, for a correlation. */
function risingP(agreement: number, samples: number): number {
  if (!(agreement > 0)) return 1;
  return (
    twoSidedP(agreement * Math.sqrt((samples - 2) / Math.max(1 - agreement ** 2, Number.EPSILON)), samples - 2) / 2
  );
}

/** Each marker weighs by how precisely it follows `guide`, so that a dead probe adds no noise. */
function weightedSum(markers: readonly Marker[], guide: ArrayLike<number>): Float64Array {
  const weights = markers.map(({ values }) => {
    const fit = Math.max(correlation(values, guide), 0);
    return fit / Math.max(1 - fit ** 2, Number.EPSILON);
  });
  return markers[0].values.map((_, sample) => sum(markers, ({ values }, index) => weights[index] * values[sample]));
}

/** The cut that leaves the least variance within the two groups (Otsu, 1979). The values have mean 0. */
function cutInTwo(values: Float64Array): { isHigh: boolean[]; separation: number } {
  const rising = values.toSorted();
  const size = rising.length;
  let [below, between, low] = [0, 0, 1];
  for (const count of range(1, size)) {
    below += rising[count - 1];
    const explained = (below ** 2 * size) / (count * (size - count));
    if (explained > between) [between, low] = [explained, count];
  }
  const within = Math.max(sum(values, (value) => value ** 2) - between, 0) / (size - 2);
  const squaredGap = (between * size) / (low * (size - low));
  return { isHigh: Array.from(values, (value) => value >= rising[low]), separation: Math.sqrt(squaredGap / within) };
}

/** On a scale from the lower group's median, 0, to the higher's, 1. */
function placesBetween(values: Float64Array, isHigh: readonly boolean[]): Float64Array {
  const [low, high] = [false, true].map((side) => median(values.filter((_, sample) => isHigh[sample] === side)) ?? 0);
  return values.map((value) => (value - low) / (high - low));
}
