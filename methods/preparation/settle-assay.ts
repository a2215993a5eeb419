import { max, mean, median, min, range, rank } from "d3-array";
import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import { correlation, evenlySpaced } from "../../numerics/vectors.ts";
import { directionOf } from "./assay.ts";
import type { Assay } from "./assay-schema.ts";
import { looksLikeCounts } from "./looks-like-counts.ts";
import { FEW_GENES, REFERENCE_GENES, sortedValues, varyingGenes } from "./sample-profiles.ts";

/** The largest targeted panels in common use have about 800 genes. */
export const TRANSCRIPTOME_GENES = 1000;
/** No logarithm of an expression level is this high. */
const HIGHEST_LOGARITHM = 50;
/** The 90th to 99th percentile, over the 50th to 90th: 0.8 for a normal, 2.5 for a log-normal. */
const HEAVY_TAIL = 2;
/**
 * As natural logarithms, these 1st and 99th percentiles would be 3,000 and 36,000. Scanners and sequencers stay below
 * the second, and mass spectrometers above the first. No assay spans more than a million-fold.
 */
const SURELY_LOG2 = { low: 8, top: 10.5, range: 20 };
/** qPCR runs at most 45 cycles, and a typical gene needs more than any logarithm of a transcript's level reaches. */
const CYCLES = { least: 5, typical: 18, most: 45 };
/** In standard errors. */
export const BEYOND_DOUBT = 3;

/** What is `stated` wins over what the values show. */
export function settleAssay(table: Matrix, stated: Partial<Assay> = {}): Assay {
  const genes = evenlySpaced(varyingGenes(table), REFERENCE_GENES);
  const samples = range(table.samples).map((sample) => sortedValues(table, genes, sample));
  const gapSide = sideOfGaps(table);
  const hasOwnUnits = genes.length < FEW_GENES && (stated.hasOwnUnits ?? !stated.kind);
  const kind = stated.kind ?? kindOf(table, samples, gapSide, hasOwnUnits);
  const isScaledCounts = kind !== "counts" && kind !== "ct" && showsSingleReads(samples);
  // Reads have no scale but their sample's depth, so they are levelled however few the genes.
  const fewest = kind === "counts" ? FEW_GENES : TRANSCRIPTOME_GENES;
  const isCensored =
    stated.isCensored || (kind !== "fractions" && (kind === "ct" || gapSide === -directionOf({ kind })));
  return {
    kind,
    basis: stated.basis ?? "values",
    isTargeted: stated.isTargeted ?? (kind === "fractions" || table.genes < fewest || genes.length < FEW_GENES),
    ...(hasOwnUnits && { hasOwnUnits }),
    ...(isScaledCounts && { isScaledCounts }),
    ...(isCensored && { isCensored }),
  };
}

function kindOf(table: Matrix, samples: Float64Array[], gapSide: number, hasOwnUnits: boolean): Assay["kind"] {
  if (looksLikeCounts(table)) return "counts";
  const holdsForMost = (test: (sorted: Float64Array) => boolean): boolean =>
    samples.filter(test).length > samples.length / 2;
  if (holdsForMost(looksUnlogged)) return "linear";
  if (hasOwnUnits || holdsForMost((own) => shareAt(own, 0.99) > HIGHEST_LOGARITHM)) return "other";
  if (gapSide >= 0 && couldBeCycles(table)) return gapSide > 0 || endsAtLastCycle(table) ? "ct" : "log-or-ct";
  const isLog2 = holdsForMost((own) => {
    const [low, top] = [shareAt(own, 0.01), shareAt(own, 0.99)];
    return own.length >= FEW_GENES && low < SURELY_LOG2.low && top > SURELY_LOG2.top && top - low < SURELY_LOG2.range;
  });
  return isLog2 ? "log2" : "log";
}

function shareAt(sorted: Float64Array, share: number): number {
  return sorted[Math.round(share * (sorted.length - 1))];
}

function looksUnlogged(sorted: Float64Array): boolean {
  const [low, middle, high, top] = [0.01, 0.5, 0.9, 0.99].map((share) => shareAt(sorted, share));
  const isSkewed = top > HIGHEST_LOGARITHM && top - middle > 2 * (middle - low);
  const isHeavyTailed = low >= 0 && middle > 0 && top - high > HEAVY_TAIL * (high - middle);
  return isSkewed || (sorted.length >= FEW_GENES && isHeavyTailed);
}

export function couldBeCycles({ genes, values }: Matrix): boolean {
  return (
    genes < TRANSCRIPTOME_GENES &&
    !values.some((value) => value < CYCLES.least || value > CYCLES.most) &&
    (median(values) ?? 0) > CYCLES.typical
  );
}

/** Wells that never amplified are often given the run's last cycle. */
function endsAtLastCycle({ values }: Matrix): boolean {
  const last = max(values) ?? 0;
  const timesOf = (wanted: number): number => values.filter((value) => value === wanted).length;
  return [35, 40, 45].includes(last) && timesOf(last) > BEYOND_DOUBT * Math.max(1, timesOf(last - 1));
}

/** -1 if gaps go with low values, 1 if with high ones, and otherwise 0: by Spearman's correlation over the genes. */
function sideOfGaps(table: Matrix): number {
  if (!table.values.includes(Number.NaN)) return 0;
  const columns = range(table.genes).flatMap((gene) => {
    const column = geneValues(table, gene);
    const level = mean(column);
    return level === undefined ? [] : { level, gaps: column.filter(Number.isNaN).length };
  });
  const [levels, gaps] = [rank(columns.map((own) => own.level)), rank(columns.map((own) => own.gaps))];
  const z = correlation(levels, gaps) * Math.sqrt(columns.length - 1);
  return Math.abs(z) > BEYOND_DOUBT ? Math.sign(z) : 0;
}

/** Many genes with no read and many with one, where one read is worth more in some samples than in others. */
function showsSingleReads(samples: Float64Array[]): boolean {
  const singleReads = samples.flatMap((sorted) => {
    const zeros = sorted.findIndex((value) => value > sorted[0]);
    return zeros >= BEYOND_DOUBT && sorted[zeros] === sorted[zeros + BEYOND_DOUBT - 1] ? sorted[zeros] : [];
  });
  const areUnequal = new Set(singleReads).size > singleReads.length / 2 && min(singleReads) !== max(singleReads);
  return singleReads.length >= samples.length / 4 && areUnequal;
}
