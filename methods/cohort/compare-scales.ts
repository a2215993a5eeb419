import { mean, median, min, sum } from "d3-array";
import type { Matrix } from "../../numerics/matrix.ts";

/** One gene over one table's samples, missing values left out. */
export interface GeneProfile {
  count: number;
  mean: number;
  /** With n as the divisor, so that one sample has 0. */
  deviation: number;
  least: number;
  greatest: number;
}

export interface ComparedGene {
  training: GeneProfile;
  /** Before any rescaling. */
  cohort: GeneProfile;
}

export interface ScaleComparison {
  /** The median, over genes, of how many training standard deviations lie between the two tables' means. */
  shift: number;
  /** The spread of all the cohort's values over that of all the training values. */
  spreadRatio: number;
  /** There were enough genes for the finer test. */
  wide: boolean;
  differs: boolean;
  /** It would differ, but the training samples differ as much among themselves. */
  tolerated: boolean;
}

/** Most of this many genes have nothing to do with the classes, so a different mix of classes can't move them. */
const MANY_GENES = 100;
/** A lone sample of the same population has a shift of about 0.7, and a batch of the same platform less. */
const GREATEST_SHIFT = 1.5;
const GREATEST_SPREAD_RATIO = 1.5;
const STANDARD_ERRORS = 3;
/** A few marker genes narrow or widen with the mix of classes, but not this much. A logarithm does. */
const GROSS_SPREAD_RATIO = 20;
/** Equal values spread this much by rounding, relative to the training table. */
const NO_SPREAD = 1e-7;
const FEWEST_VALUES = 10;
/** Fewer samples than this may all lie beyond the training range by chance. */
const FEWEST_SAMPLES = 5;
const GREATEST_SHARE_OUTSIDE = 0.9;

export function profileOf(values: Float64Array): GeneProfile {
  let [count, total, least, greatest] = [0, 0, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const value of values) {
    if (Number.isNaN(value)) continue;
    count++;
    total += value;
    least = Math.min(least, value);
    greatest = Math.max(greatest, value);
  }
  let squares = 0;
  for (const value of values) squares += (value - total / count) ** 2 || 0;
  return { count, mean: total / count, deviation: least < greatest ? Math.sqrt(squares / count) : 0, least, greatest };
}

/** The tables as wholes, from the genes that they share. Undefined if there are too few values to tell. */
export function compareScales(genes: ComparedGene[], training: Matrix, samples: number): ScaleComparison | undefined {
  const shared = [...genes.keys()].filter((gene) => genes[gene].training.deviation > 0 && genes[gene].cohort.count > 0);
  const pairs = shared.map((gene) => genes[gene]);
  if (pairs.length < 2 || sum(pairs, ({ cohort }) => cohort.count) < FEWEST_VALUES) return undefined;
  const shift = median(pairs, (pair) => Math.abs(pair.cohort.mean - pair.training.mean) / pair.training.deviation) ?? 0;
  const trainingSpread = spread(pairs.map((pair) => pair.training));
  const spreadRatio = spread(pairs.map((pair) => pair.cohort)) / trainingSpread;
  const factor = Math.max(spreadRatio, 1 / spreadRatio);
  // Where the training samples differ in scale among themselves, a cohort may too, and a small one by more.
  const own = sampleVariation(training, shared, genes, trainingSpread);
  if (pairs.length < MANY_GENES) {
    // A marker that soars in a few patients leaves all others narrow, and a patient with no symptom has no spread.
    const narrowest = Math.min(1 / GROSS_SPREAD_RATIO, own.leastSpreadRatio / GREATEST_SPREAD_RATIO);
    const differs = spreadRatio > GROSS_SPREAD_RATIO || (spreadRatio > NO_SPREAD && spreadRatio < narrowest);
    return { shift, spreadRatio, wide: false, differs, tolerated: false };
  }
  const luck = STANDARD_ERRORS / Math.sqrt(samples);
  const differs =
    shift > GREATEST_SHIFT + luck * own.level ||
    factor > Math.max(GREATEST_SPREAD_RATIO, Math.exp((1 + luck) * own.logSpread));
  const tolerated = !differs && (shift > GREATEST_SHIFT || factor > GREATEST_SPREAD_RATIO);
  return { shift, spreadRatio, wide: true, differs, tolerated };
}

/**
 * One gene in other units: the cohort lies far beyond the training range, or nearly all of it lies beyond. In a few
 * samples of a `wide` table whose scale is sound, a value a little beyond is more likely a gene that is switched on.
 */
export function isOffScale({ least, greatest }: GeneProfile, cohort: Float64Array, wide: boolean): boolean {
  const excesses = cohort
    .filter((value) => !Number.isNaN(value))
    .map((value) => Math.max(least - value, value - greatest));
  const few = excesses.length < FEWEST_SAMPLES;
  const outside = excesses.filter((excess) => excess > 0).length;
  if (!few && outside > GREATEST_SHARE_OUTSIDE * excesses.length) return true;
  return outside > 0 && (median(excesses) ?? 0) > (few && wide ? GROSS_SPREAD_RATIO : 1) * (greatest - least);
}

/** Root mean squares, over the training samples, of a sample's mean z-score and of its log spread ratio; and the least ratio. */
function sampleVariation(
  { samples, values }: Matrix,
  shared: number[],
  genes: ComparedGene[],
  trainingSpread: number,
): { level: number; logSpread: number; leastSpreadRatio: number } {
  const centre = mean(shared, (gene) => genes[gene].training.mean) ?? 0;
  const [levels, totals, squares] = [0, 0, 0].map(() => new Float64Array(samples));
  for (const gene of shared) {
    const { training } = genes[gene];
    for (let sample = 0; sample < samples; sample++) {
      const value = values[gene * samples + sample];
      levels[sample] += (value - training.mean) / training.deviation / shared.length;
      totals[sample] += (value - centre) / shared.length;
      squares[sample] += (value - centre) ** 2 / shared.length;
    }
  }
  const logSpreads = squares.map((square, sample) =>
    Math.log(Math.sqrt(square - totals[sample] ** 2) / trainingSpread),
  );
  const rootMeanSquare = (all: Float64Array): number =>
    Math.sqrt(mean(all.filter(Number.isFinite), (one) => one ** 2) ?? 0);
  const leastSpreadRatio = Math.exp(min(logSpreads.filter((one) => one > Math.log(NO_SPREAD))) ?? 0);
  return { level: rootMeanSquare(levels), logSpread: rootMeanSquare(logSpreads), leastSpreadRatio };
}

function spread(genes: GeneProfile[]): number {
  const centre = mean(genes, (gene) => gene.mean) ?? 0;
  return Math.sqrt(mean(genes, (gene) => (gene.mean - centre) ** 2 + gene.deviation ** 2) ?? 0);
}
