import { deviation, mean, median, range } from "d3-array";
import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import { sum } from "../../numerics/vectors.ts";
import { FEW_GENES } from "./sample-profiles.ts";
import { learnCountReferences, sizeFactor } from "./size-factors.ts";

/**
 * Salmon, RSEM and kallisto share out ambiguous reads, and the genes without any keep whole counts. Values with one
 * decimal are whole a tenth of the time.
 */
const LEAST_WHOLE_SHARE = 0.25;
const MOST_IN_GAP = 0.25;
/** Expression spans orders of magnitude, unlike scores, codes and mutations: the bright twentieth against the faint. */
const LEAST_BRIGHT_MEAN = 30;
const LEAST_RANGE = 8;
/** Counting gives a variance of at least the mean. This allows for the error of its estimate. */
const LEAST_DISPERSION = 0.6;
/** With fewer ones and twos than this, the faint genes were removed. */
const ENOUGH_SMALL = 50;
/** Zeros for each one or two, in genes that have reads. Intensities that were cut off at 0 have far more. */
const MOST_ZEROS = 10;
/** Any mixture of Poisson counts has ones² ≤ 2 · zeros · twos. This allows for chance; rounded intensities give over 7. */
const MOST_ONES = 3.5;
/** How much noisier faint genes are than bright ones, in units of counting noise. Array background gives over 5. */
const FAINT_EXCESS = { least: 0.5, most: 4 };
const CLEAR_STANDARD_ERRORS = 2.5;

interface GeneProfile {
  column: Float64Array;
  level: number;
}

/**
 * Whether the values are read counts, rather than rounded intensities, mutations or scores. Counts have zeros, ones
 * and twos in certain proportions; if the faint genes were removed, the faintest that are left still show counting noise.
 */
export function looksLikeCounts(given: Matrix): boolean {
  const { positive, whole, hasNegative } = tallyValues(given.values);
  if (hasNegative) return false;
  if (whole < LEAST_WHOLE_SHARE * positive && !hasGapBelowOne(given)) return false;
  const matrix = whole === positive ? given : { ...given, values: given.values.map(Math.round) };
  const genes = range(matrix.genes)
    .map((gene) => geneValues(matrix, gene))
    .map((column) => ({ column, level: sum(column) / column.length || (mean(column) ?? 0) }))
    .filter(({ level }) => level > 0)
    .sort((first, second) => first.level - second.level);
  const counted = genes.filter(({ level }) => level >= 1);
  if (counted.length < FEW_GENES) return false;
  const [faint, bright] = [0.05, 0.95].map((share) => counted[Math.floor(share * counted.length)].level);
  if (bright < LEAST_BRIGHT_MEAN || bright < LEAST_RANGE * faint) return false;
  const faintest = counted.slice(0, Math.ceil(counted.length / 5));
  const dispersion = median(faintest, ({ column, level }) => (deviation(column) ?? 0) ** 2 / level) ?? 0;
  if (dispersion < LEAST_DISPERSION) return false;

  const [zerosInCounted, ...small] = smallValues(counted);
  if (zerosInCounted > ENOUGH_SMALL + (MOST_ZEROS * (small[0] + small[1])) / 2) return false;
  const [zeros, ones, twos] = smallValues(genes);
  if (ones + twos >= ENOUGH_SMALL) return ones ** 2 <= MOST_ONES * (zeros + 2 * Math.sqrt(zeros) + 2) * twos;
  return showsCountingNoise(matrix, faintest, counted.slice(counted.length >> 1));
}

/** `whole` counts only positive values. */
function tallyValues(values: Float64Array): { positive: number; whole: number; hasNegative: boolean } {
  const tally = { positive: 0, whole: 0, hasNegative: false };
  for (let cell = 0; cell < values.length && !tally.hasNegative; cell++) {
    const value = values[cell];
    tally.hasNegative = value < 0;
    tally.positive += +(value > 0);
    tally.whole += +(value > 0 && Number.isInteger(value));
  }
  return tally;
}

/**
 * Counts that tximport or DESeq2 has scaled are no longer whole, but still have nothing between no read and one.
 * FPKM, TPM and intensities have at least half as many values there as around 1.
 */
function hasGapBelowOne({ values }: Matrix): boolean {
  let [zeros, inGap, ones] = [0, 0, 0];
  for (let cell = 0; cell < values.length; cell++) {
    const value = values[cell];
    if (value === 0) zeros++;
    else if (value < 0.5) inGap++;
    else if (value < 1.5) ones++;
  }
  return zeros > 0 && 2 * ones >= ENOUGH_SMALL && inGap < MOST_IN_GAP * ones;
}

/** How many zeros, ones and twos there are. */
function smallValues(genes: readonly GeneProfile[]): number[] {
  const tally = [0, 0, 0];
  for (const { column } of genes)
    for (let sample = 0; sample < column.length; sample++)
      if (column[sample] < tally.length) tally[column[sample] | 0]++;
  return tally;
}

function showsCountingNoise(matrix: Matrix, faint: readonly GeneProfile[], bright: readonly GeneProfile[]): boolean {
  const { genes, typical } = learnCountReferences(matrix, range(matrix.samples));
  const depths = range(matrix.samples).map((sample) =>
    sizeFactor(
      Float64Array.from(genes, (gene) => matrix.values[gene * matrix.samples + sample]),
      typical,
    ),
  );
  const [ofFaint, ofBright] = [faint, bright].map((genes) => {
    const variances = genes.map(({ column }) => {
      const logs = column.map((count, sample) => Math.log((count + 0.5) / depths[sample]));
      return (deviation(logs) ?? 0) ** 2;
    });
    // By medians, so that the genes that differ between classes have no say.
    const variance = median(variances) ?? 0;
    const error = (2 * (median(variances, (own) => Math.abs(own - variance)) ?? 0)) / Math.sqrt(genes.length);
    return { variance, error, counting: median(genes, ({ level }) => 1 / level) ?? 0 };
  });
  const excess = ofFaint.variance - ofBright.variance;
  const inCountingNoise = excess / (ofFaint.counting - ofBright.counting);
  const isClear = excess > CLEAR_STANDARD_ERRORS * Math.hypot(ofFaint.error, ofBright.error);
  return isClear && inCountingNoise >= FAINT_EXCESS.least && inCountingNoise <= FAINT_EXCESS.most;
}
