import { range } from "d3-array";
import type { Matrix } from "../../numerics/matrix.ts";
import type { Assay } from "./assay-schema.ts";
import { type Preparation, sameColumn, type Transform, type TypicalValues, transformed } from "./preparation.ts";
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
 * `spare` is an earlier result, whose values may be overwritten.
 */
export function learnTransform(table: Measurements, training: readonly number[], spare?: Matrix): TransformedTable {
  const { samples, values: given, transform, firstGenes: genes = table.genes } = table;
  const counts = transform === "counts" ? learnCountReferences(table, training, table.referenceGenes) : undefined;
  const room = spare?.genes === table.genes ? spare.values : undefined;
  const { values, depths } = transformed({ transform, counts }, table, sameColumn, room);
  const rows = Int32Array.from(training);
  const enough = Float64Array.from(training, (sample) => FEWEST_READS * (depths?.[sample] ?? 1));
  const isFaint = (gene: number): boolean => {
    let wanted = Math.min(FEWEST_SAMPLES, rows.length);
    for (let row = 0; row < rows.length && wanted > 0; row++)
      if (given[gene * samples + rows[row]] >= enough[row]) wanted--;
    return wanted > 0;
  };
  const first = genes === table.genes ? values : values.subarray(0, samples * genes);
  return {
    samples,
    genes,
    values: first,
    transform,
    counts,
    depths,
    faint: counts ? range(genes).filter(isFaint) : [],
  };
}

export function genesWithGaps(table: Matrix): number[] {
  const { samples, values } = table;
  return range(table.genes).filter((gene) => {
    for (let cell = gene * samples; cell < (gene + 1) * samples; cell++) if (Number.isNaN(values[cell])) return true;
    return false;
  });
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
