import { group, range } from "d3-array";
import { balancedSpreads, type ClassMoments, classMoments, clipped } from "../cohort/class-moments.ts";
import type { Measurements } from "../preparation/measurements.ts";
import { Preparer, prepareWhole } from "../preparation/preparer.ts";
import { probeMeans } from "../preparation/probe-means.ts";
import {
  balancedWeights,
  comparableDesign,
  type Design,
  designOf,
  effectiveSize,
  samplesOfClass,
} from "../statistics/design.ts";

/** One array of a contrast, on a log-like scale, with one column a gene. A contrast holds all of its arrays at once. */
export interface StudyValues {
  samples: number;
  genes: number;
  /** Gene by gene. Single precision halves the memory, and no array is measured to seven digits. */
  values: Float32Array;
  /** +1 is the same class in every array of the contrast. */
  y: Int8Array;
  design: Design;
  /** Each column's gene, by a name that is the same in all studies. */
  keys: string[];
  sampleIds?: string[];
}

/** Labels have no part in this. A constant column, or one without a key, is left out. */
export function studyValues(
  array: Measurements & { y: Int8Array },
  keys: readonly string[],
  design: Design = {},
): StudyValues {
  const preparer = new Preparer(array);
  const { transformed, analysed, assay } = preparer;
  const probesOf = group(
    analysed.filter((column) => keys[column]),
    (column) => keys[column],
  );
  const probes = [...probesOf.values()];
  // As in a new cohort, a gene's probes are averaged before levelling, unless that needs the reference genes' columns.
  const { samples, genes, values } = array.referenceGenes
    ? probeMeans(preparer.whole(), probes)
    : prepareWhole({
        ...probeMeans(transformed, probes),
        assay: array.transform ? { ...assay, kind: "log2" } : assay,
        impute: "median",
      });
  return { samples, genes, values: Float32Array.from(values), y: array.y, design, keys: [...probesOf.keys()] };
}

export function withoutSamples(array: StudyValues, dropped: ReadonlySet<number>): StudyValues {
  if (dropped.size === 0) return array;
  const kept = range(array.samples).filter((sample) => !dropped.has(sample));
  const values = new Float32Array(kept.length * array.genes);
  for (let gene = 0, cell = 0; gene < array.genes; gene++) {
    for (const sample of kept) values[cell++] = array.values[gene * array.samples + sample];
  }
  const y = Int8Array.from(kept, (sample) => array.y[sample]);
  const sampleIds = array.sampleIds?.filter((_, sample) => !dropped.has(sample));
  return { ...array, samples: kept.length, values, y, sampleIds, design: designOf(array.design, kept) };
}

export function valuesOf({ samples, values }: StudyValues, column: number): Float32Array {
  return values.subarray(column * samples, (column + 1) * samples);
}

/** An array with each column's class difference. */
export interface StudyArray extends StudyValues {
  /** Each of the contrast's genes' column, or -1. */
  columnOf: Int32Array;
  weights: Float64Array;
  /** How many independent samples each class is worth. */
  sizes: [number, number];
  moments: ClassMoments;
  spreads: Float64Array;
  /** The mean of y times the `centred` column, from -1 to 1: nearly the gene's correlation with the class. */
  halfGaps: Float64Array;
}

export function withClassMoments(array: StudyValues, columnOf: Int32Array): StudyArray {
  const { samples, values, y } = array;
  const design = comparableDesign(y, array.design);
  const weights = balancedWeights(y, design);
  const [first, second] = [1, -1].map((label) => effectiveSize(weights, design, samplesOfClass(y, label)));
  const moments = classMoments(array, weights);
  const spreads = balancedSpreads(moments);
  const halfGaps = spreads.map((spread, column) => {
    let total = 0;
    for (let sample = 0; sample < samples && spread > 0; sample++) {
      const value = (values[column * samples + sample] - moments.midpoints[column]) / spread;
      total += weights[sample] * y[sample] * clipped(value);
    }
    return total;
  });
  return { ...array, design, columnOf, weights, sizes: [first, second], moments, spreads, halfGaps };
}

/** A value from midway between the classes, so that studies with different mixes of classes can be stacked. */
export function centred({ samples, values, moments, spreads }: StudyArray, column: number, sample: number): number {
  return clipped((values[column * samples + sample] - moments.midpoints[column]) / spreads[column]) || 0;
}

/** The size of a study with equal classes that would be as precise. */
export function balancedSize({ sizes: [first, second] }: Pick<StudyArray, "sizes">): number {
  return 4 / (1 / first + 1 / second);
}

/** The arrays of one study. They may share samples, so they are trained on, or left out, together. */
export type Study = readonly StudyArray[];
