import { group, range } from "d3-array";
import { geneValues, type Matrix, type TwoClassArray } from "../../numerics/matrix.ts";
import { benjaminiHochberg } from "../statistics/benjamini-hochberg.ts";
import type { Design } from "../statistics/design.ts";
import { moderatedT } from "../statistics/moderated-t.ts";

/** One entry a gene. */
export interface GeneEvidence {
  /** The mean of the values as given. */
  level: number[];
  /** The first class less the second, on the prepared scale. */
  logFoldChange: number[];
  /** The chance that a sample of the first class has a higher value than one of the second from its batch. */
  auc: number[];
  t: number[];
  p: number[];
  q: number[];
}

/** What speaks for each gene by itself. `prepared` holds the array's values on a log-like scale. */
export function geneEvidence(array: TwoClassArray, prepared: Matrix, design: Design = {}): GeneEvidence {
  const { samples, genes, values, y } = array;
  const level: number[] = [];
  const varying: number[] = [];
  for (let gene = 0; gene < genes; gene++) {
    let total = 0;
    let varies = false;
    for (let cell = gene * samples; cell < (gene + 1) * samples; cell++) {
      total += values[cell];
      varies ||= values[cell] !== values[gene * samples];
    }
    level.push(total / samples);
    if (varies) varying.push(gene);
  }
  // A constant gene would differ once brightness is taken out, so it is not tested.
  const { difference, t, p } = moderatedT({ ...prepared, y }, design, varying);
  const q = new Array<number>(genes).fill(1);
  for (const [index, value] of benjaminiHochberg(varying.map((gene) => p[gene])).entries())
    q[varying[index]] = value ?? 1;
  return {
    level,
    logFoldChange: [...difference],
    auc: aucs({ ...prepared, y }, design, varying),
    t: [...t],
    p: [...p],
    q,
  };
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

function aucs({ samples, genes, values, y }: TwoClassArray, design: Design, among: number[]): number[] {
  const wins = new Float64Array(genes);
  let pairs = 0;
  for (const batch of group(range(samples), (sample) => design.blocks?.[sample]).values()) {
    const [first, second] = [1, -1].map((label) => batch.filter((sample) => y[sample] === label));
    // Each sample of the larger class is looked up among the smaller's sorted values.
    const [few, many] = first.length < second.length ? [first, second] : [second, first];
    const sorted = new Float64Array(few.length);
    pairs += few.length * many.length;
    for (const gene of among) {
      for (let row = 0; row < few.length; row++) sorted[row] = values[gene * samples + few[row]];
      sorted.sort();
      let lead = 0;
      for (const sample of many) {
        const value = values[gene * samples + sample];
        const below = countBelow(sorted, value, false);
        lead += below + (sorted[below] === value ? countBelow(sorted, value, true) : below) - few.length;
      }
      wins[gene] += many === first ? lead : -lead;
    }
  }
  return Array.from(wins, (lead) => 0.5 + lead / (2 * pairs || 1));
}

function countBelow(sorted: Float64Array, value: number, orEqual: boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value || (orEqual && sorted[middle] === value)) low = middle + 1;
    else high = middle;
  }
  return low;
}
