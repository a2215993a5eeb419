import { mean, range, sum } from "d3-array";
import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import { sum as total, without } from "../../numerics/vectors.ts";
import type { Outcome } from "../outcomes/outcome.ts";
import type { Target } from "../outcomes/target.ts";
import { directionOf, doublingsPerUnit } from "../preparation/assay.ts";
import { tiedAtFloor } from "../preparation/detection.ts";
import type { Measurements } from "../preparation/measurements.ts";
import type { PreparedTable } from "../preparation/preparer.ts";
import { benjaminiHochberg } from "../statistics/benjamini-hochberg.ts";
import type { Design } from "../statistics/design.ts";
import { Learner } from "./learner.ts";
import { detectionLevel, type GeneGaps, gapEvidence } from "./table-evidence.ts";

/** The first six have one entry a gene. */
export interface GeneEvidence {
  /** The mean of the values as given, after any transform. */
  level: number[];
  /** The first class less the second, or another outcome's effect: in doublings if the assay's base is known. */
  logFoldChange: number[];
  /** The chance that a sample of the first class has a higher value than one of the second from its batch. Two classes only. */
  auc: number[];
  t: number[];
  p: number[];
  q: number[];
  /** Of several classes, the one whose difference from the rest `logFoldChange` is. */
  marks?: number[];
  /** The genes that were not analysed: constant, hardly measured, or reference genes. Their entries mean nothing. */
  skipped?: number[];
  /** The genes that go the other way in the file, before levelling. */
  reversed?: number[];
  gaps?: GeneGaps[];
}

/** What speaks for each gene by itself, with the samples prepared as for the panel. */
export function geneEvidence(table: Measurements, outcome: Outcome, design: Design = {}): GeneEvidence {
  const all = range(table.samples);
  const { preparer, prepared } = new Learner(table, outcome, design).prepare(all);
  const { transformed, analysed, assay } = preparer;
  const target = outcome.target(design, all);
  const tied = tiedAtFloor(transformed, prepared, detectionLevel(preparer, prepared, all, target));
  const doublings = doublingsPerUnit(assay) ?? 1;
  const inDoublings = doublings === 1 ? tied : { ...tied, values: tied.values.map((value) => value * doublings) };
  const { effect, auc = [], t, p, marks } = outcome.testGenes(inDoublings, design, analysed);
  const genes = range(transformed.genes);
  const tested = new Set(analysed);
  const level = genes.map((gene) => {
    const values = geneValues(transformed, gene);
    // The plain sum is several times as fast, and most genes have no gap.
    return total(values) / values.length || (mean(values) ?? 0);
  });
  return {
    level,
    logFoldChange: Array.from(effect),
    auc: Array.from(auc),
    marks,
    t: Array.from(t),
    p: Array.from(p),
    q: benjaminiHochberg(genes.map((gene) => (tested.has(gene) ? p[gene] : undefined))).map((q) => q ?? 1),
    skipped: without(genes, analysed),
    reversed: reversedGenes(transformed, level, { ...prepared, values: tied.values }, target),
    gaps: gapEvidence(transformed, target),
  };
}

function reversedGenes(
  given: Matrix,
  level: number[],
  prepared: PreparedTable,
  { weights, columns }: Target,
): number[] {
  const { references, assay } = prepared.preparation;
  if (!references) return [];
  const effectOf = (values: Float64Array, column: Float64Array, usual = 0): number => {
    let effect = 0;
    for (let sample = 0; sample < values.length; sample++)
      effect += weights[sample] * column[sample] * (values[sample] - usual) || 0;
    return effect;
  };
  return prepared.analysed.filter((gene) => {
    const [before, after] = [geneValues(given, gene), geneValues(prepared, gene)];
    return (
      directionOf(assay) * sum(columns, (column) => effectOf(before, column, level[gene]) * effectOf(after, column)) < 0
    );
  });
}
