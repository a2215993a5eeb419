import { range } from "d3-array";
import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import { sum } from "../../numerics/vectors.ts";
import type { Outcome } from "../outcomes/outcome.ts";
import { varyingGenes } from "../preparation/sample-profiles.ts";
import { benjaminiHochberg } from "../statistics/benjamini-hochberg.ts";
import type { Design } from "../statistics/design.ts";

/** One entry a gene. */
export interface GeneEvidence {
  /** The mean of the values as given. */
  level: number[];
  /** The first class less the second, on the prepared scale, or another outcome's effect. */
  logFoldChange: number[];
  /** The chance that a sample of the first class has a higher value than one of the second from its batch. Two classes only. */
  auc: number[];
  t: number[];
  p: number[];
  q: number[];
}

/** What speaks for each gene by itself. `prepared` holds the array's values on a log-like scale. */
export function geneEvidence(array: Matrix, prepared: Matrix, outcome: Outcome, design: Design = {}): GeneEvidence {
  // A constant gene would differ once brightness is taken out, so it is not tested.
  const varying = varyingGenes(array);
  const { effect, auc = [], t, p } = outcome.testGenes(prepared, design, varying);
  const level = range(array.genes).map((gene) => sum(geneValues(array, gene)) / array.samples);
  const tested = new Set(varying);
  const q = benjaminiHochberg(level.map((_, gene) => (tested.has(gene) ? p[gene] : undefined))).map((own) => own ?? 1);
  return { level, logFoldChange: Array.from(effect), auc: Array.from(auc), t: Array.from(t), p: Array.from(p), q };
}

/**
 * In place. A value at the table's detection floor says only "this or less", and taking out brightness would turn such
 * values into a difference. So a gene's values count as equal up to the highest of them.
 */
export function tieAtFloor(given: Matrix, prepared: Matrix): void {
  let floor = Infinity;
  for (let cell = 0; cell < given.values.length; cell++) if (given.values[cell] < floor) floor = given.values[cell];
  for (let gene = 0; gene < given.genes; gene++) {
    const [own, values] = [geneValues(given, gene), geneValues(prepared, gene)];
    let limit = -Infinity;
    for (let sample = 0; sample < own.length; sample++)
      if (own[sample] === floor) limit = Math.max(limit, values[sample]);
    for (let sample = 0; sample < own.length; sample++) if (values[sample] < limit) values[sample] = limit;
  }
}
