import { range } from "d3-array";
import type { Matrix } from "../../numerics/matrix.ts";
import { without } from "../../numerics/vectors.ts";
import type { Assay } from "./assay-schema.ts";
import {
  logOverDepths,
  type Preparation,
  sameColumn,
  sampleDepths,
  type Transform,
  type TypicalValues,
} from "./preparation.ts";
import { learnCountReferences } from "./size-factors.ts";

/** An array's values as its file holds them, with NaN for a gap, and what is to be done with them. */
export interface Measurements extends Matrix {
  /** Without it, the values are taken for what they look like. */
  assay?: Assay;
  transform?: Transform;
  impute?: "median";
  /** The columns of the housekeeping genes, which alone then tell a sample's depth or brightness. */
  referenceGenes?: number[];
  /** Only this many of the first genes are analysed. A sample's depth still comes from them all. */
  firstGenes?: number;
}

export interface TransformedTable extends Matrix, Pick<Preparation<number>, "transform" | "counts"> {
  /** Each sample's size factor or total, where the transform needs one. */
  depths?: number[];
  /** Genes with almost no reads. */
  faint: number[];
}

/** A gene is kept if `FEWEST_SAMPLES`, the size of the smallest class, have this many normalised reads. */
export const FEWEST_READS = 10;
export const FEWEST_SAMPLES = 3;

/**
 * Every sample under the transform that the `training` samples give. Without one, the values are the table's own.
 * The values of a `spent` result are overwritten in place of new ones, but those of faint genes are then left as they are.
 */
export function learnTransform(table: Measurements, training: readonly number[], spent?: Matrix): TransformedTable {
  const { samples, transform, firstGenes: genes = table.genes } = table;
  const first = {
    samples,
    genes,
    values: genes === table.genes ? table.values : table.values.subarray(0, samples * genes),
  };
  if (!transform) return { ...first, faint: [] };
  const counts = transform === "counts" ? learnCountReferences(table, training, table.referenceGenes) : undefined;
  const { depths } = sampleDepths({ transform, counts }, table, sameColumn);
  const faint = counts ? faintGenes(first, training, depths) : [];
  const values = logOverDepths(transform, first, depths, spent && without(range(genes), faint), spent?.values);
  return { samples, genes, values, transform, counts, depths, faint };
}

function faintGenes({ samples, genes, values }: Matrix, training: readonly number[], depths: number[]): number[] {
  const rows = new Int32Array(training);
  const enough = new Float64Array(training.map((sample) => FEWEST_READS * depths[sample]));
  const faint: number[] = [];
  for (let gene = 0; gene < genes; gene++) {
    let wanted = Math.min(FEWEST_SAMPLES, rows.length);
    for (let row = 0; row < rows.length && wanted > 0; row++)
      wanted -= +(values[gene * samples + rows[row]] >= enough[row]);
    if (wanted > 0) faint.push(gene);
  }
  return faint;
}

export function genesWithGaps(table: Matrix): number[] {
  const { samples, values } = table;
  const genes: number[] = [];
  for (let gene = 0; gene < table.genes; gene++) {
    const end = (gene + 1) * samples;
    let cell = gene * samples;
    while (cell < end && !Number.isNaN(values[cell])) cell++;
    if (cell < end) genes.push(gene);
  }
  return genes;
}

/**
 * Each gene's median over the `training` samples, or its least value less `belowLeast`. A gene that they all lack is not
 * listed.
 */
export function learnFills(
  table: Matrix,
  genes: readonly number[],
  training: readonly number[],
  belowLeast?: number,
): Preparation<number>["fills"] {
  const fills: TypicalValues<number> = { genes: [], typical: [] };
  const room = new Float64Array(training.length);
  for (const gene of genes) {
    let present = 0;
    for (const sample of training) {
      room[present] = table.values[gene * table.samples + sample];
      if (!Number.isNaN(room[present])) present++;
    }
    if (present === 0) continue;
    const known = room.subarray(0, present).sort();
    fills.genes.push(gene);
    fills.typical.push(
      belowLeast === undefined ? (known[(present - 1) >> 1] + known[present >> 1]) / 2 : known[0] - belowLeast,
    );
  }
  return fills.genes.length > 0 ? fills : undefined;
}
