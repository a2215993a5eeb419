import { count, quantile, range } from "d3-array";
import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import { evenlySpaced } from "../../numerics/vectors.ts";
import type { Target } from "../outcomes/target.ts";
import { directionOf } from "../preparation/assay.ts";
import { fewReadsLevel, LIMIT_QUANTILE } from "../preparation/detection.ts";
import { genesWithGaps } from "../preparation/measurements.ts";
import type { PreparedTable, Preparer } from "../preparation/preparer.ts";
import { REFERENCE_GENES, sortedValues } from "../preparation/sample-profiles.ts";
import { BEYOND_DOUBT } from "../preparation/settle-assay.ts";
import { benjaminiHochberg } from "../statistics/benjamini-hochberg.ts";
import { associationOf } from "./association.ts";

export interface GeneGaps {
  gene: number;
  gaps: number;
  /** For whether the gaps themselves go with the outcome. */
  q: number;
}

/** For each gene that has a gap. */
export function gapEvidence(table: Matrix, target: Target): GeneGaps[] {
  const genes = genesWithGaps(table);
  const isMissing = (gene: number): Float64Array => geneValues(table, gene).map((value) => Number(Number.isNaN(value)));
  const q = benjaminiHochberg(genes.map((gene) => associationOf(target, isMissing(gene)).p));
  return genes.map((gene, place) => ({ gene, gaps: table.samples - count(geneValues(table, gene)), q: q[place] ?? 1 }));
}

/**
 * The prepared level below which values tell how well a sample was measured, where that could pass for the outcome.
 * Where one class was loaded less, it has more gaps among the faint genes, and no levelling brings those back.
 */
export function detectionLevel(
  preparer: Preparer,
  prepared: PreparedTable,
  training: readonly number[],
  target: Target,
): number {
  const { transformed, analysed, profiled, assay } = preparer;
  if (!assay.isCensored || !prepared.preparation.references) return fewReadsLevel(prepared, profiled, training);
  const genes = evenlySpaced(analysed, REFERENCE_GENES);
  const gaps = range(transformed.samples).map(
    (sample) => genes.filter((gene) => Number.isNaN(transformed.values[gene * transformed.samples + sample])).length,
  );
  if (associationOf(target, gaps).z < BEYOND_DOUBT) return -Infinity;
  // About as many values are only just detected as are missing.
  const levels = training.map(
    (sample) => sortedValues(prepared, genes, sample)[Math.min(2 * gaps[sample], genes.length >> 1)],
  );
  return quantile(levels, LIMIT_QUANTILE) ?? -Infinity;
}

/**
 * How much higher the file's genes are in the first class, all together and in prepared units. Undefined for a few
 * measurements that may each have a unit of their own.
 */
export function overallShift(preparer: Preparer, target: Target): { size: number; p: number } | undefined {
  const { assay, transformed, analysed } = preparer;
  if (assay.hasOwnUnits || analysed.length < 2) return undefined;
  const depths = transformed.counts && transformed.depths;
  const levels = preparer
    .logBrightnesses(range(transformed.samples))
    .map((level, sample) => directionOf(assay) * level + Math.log2(depths?.[sample] ?? 1));
  const { effects, p } = associationOf(target, levels);
  return { size: 2 * effects[0], p };
}
