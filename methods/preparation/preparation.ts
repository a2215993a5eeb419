import { range } from "d3-array";
import * as z from "zod";
import { placedValues, takeLog2 } from "../../numerics/gene-products.ts";
import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import { sortRising } from "../../numerics/order-statistics.ts";
import { directionOf } from "./assay.ts";
import { assaySchema } from "./assay-schema.ts";
import { trimmedMean } from "./sample-profiles.ts";
import { sizeFactor } from "./size-factors.ts";

/** Genes, each with its usual value in training. */
const typicalValues = z
  .object({ genes: z.array(z.string()), typical: z.array(z.number()) })
  .refine(({ genes, typical }) => genes.length === typical.length, "needs one typical value for each gene");

export interface TypicalValues<Gene> {
  genes: Gene[];
  typical: number[];
}

export const transformSchema = z.enum(["counts", "log2", "log-cpm"]);
export type Transform = z.infer<typeof transformSchema>;

/** How a file's values reach the log-like scale on which panels are fitted. The fields are in the order of their use. */
export const preparationSchema = z.object({
  /** Of the training table. For `ct`, the sign of x - s is turned, so that prepared values rise with the gene. */
  assay: assaySchema.optional(),
  /** log2(x / depth + 1). The depth is 1 for `log2`, the total in millions for `log-cpm`, or else the size factor. */
  transform: transformSchema.optional(),
  /** The genes that give a size factor. */
  counts: typicalValues.optional(),
  /** With s a sample's brightness: x - s, or asinh(x / (softening · s)) / ln 2, which is log2 but for the faintest. */
  scale: z.enum(["log", "linear"]),
  /** Linear values below this share of the brightness are mostly background, which a true logarithm would blow up. */
  softening: z.number().nonnegative(),
  /** The s of a sample whose own is not used. */
  brightness: z.number(),
  /** If present, a sample's own brightness is used: the trimmed mean of these genes. */
  references: typicalValues.optional(),
  /** The share of the lowest values that are left out of that mean, where it is not the usual one. */
  lowerTrim: z.number().min(0).max(0.9).optional(),
  /** The prepared value that stands in for a gene's gap. Any other gap stays NaN. */
  fills: typicalValues.optional(),
});

type GeneLists = "counts" | "references" | "fills";
/** It is learned with genes by their columns, and stored with their ids. */
export type Preparation<Gene = string> = Omit<z.infer<typeof preparationSchema>, GeneLists> &
  Partial<Record<GeneLists, TypicalValues<Gene>>>;

/** Where a table holds a gene. */
export type ColumnOf<Gene = string> = (gene: Gene) => number | undefined;
export const sameColumn: ColumnOf<number> = (column) => column;

export interface PreparedValues extends Matrix {
  /** The table lacks the genes that tell a sample's depth or brightness, so the training's usual one was taken. */
  assumesLevels?: boolean;
}

/** Each sample is prepared from its own values alone. The result may be the table itself, so only read it. */
export function prepare<Gene>(preparation: Preparation<Gene>, table: Matrix, columnOf: ColumnOf<Gene>): PreparedValues {
  return filled(preparation, levelled(preparation, transformed(preparation, table, columnOf), columnOf), columnOf);
}

export function namePreparation(preparation: Preparation<number>, ids: readonly string[]): Preparation {
  const { counts, references, fills, ...rest } = preparation;
  const named = (list?: TypicalValues<number>): TypicalValues<string> | undefined =>
    list && { genes: list.genes.map((gene) => ids[gene]), typical: list.typical };
  return { ...rest, counts: named(counts), references: named(references), fills: named(fills) };
}

/** A model needs only the fills of its own genes. */
export function withFillsOf(preparation: Preparation, used: ReadonlySet<string>): Preparation {
  if (!preparation.fills) return preparation;
  const { genes, typical } = preparation.fills;
  const fills = {
    genes: genes.filter((gene) => used.has(gene)),
    typical: typical.filter((_, place) => used.has(genes[place])),
  };
  return { ...preparation, fills: fills.genes.length > 0 ? fills : undefined };
}

/** A transform needs values of 0 or more. */
export function canTransform({ values }: Matrix): boolean {
  return !values.some((value) => value < 0);
}

/** With fewer of the reference genes, a sample's depth or brightness would be a worse guess than the usual one. */
const FEWEST_FOR_DEPTH = { genes: 15, share: 0.02 };
const LEAST_SHARE_FOR_BRIGHTNESS = 0.25;

/** The first step of `prepare`, and the scale of the splits. */
export function transformed<Gene>(
  preparation: Pick<Preparation<Gene>, "transform" | "counts">,
  table: PreparedValues,
  columnOf: ColumnOf<Gene>,
): PreparedValues & { depths?: number[] } {
  const { transform } = preparation;
  if (!transform) return table;
  const { depths, assumesLevels } = sampleDepths(preparation, table, columnOf);
  const values = logOverDepths(transform, table, depths);
  return { samples: table.samples, genes: table.genes, values, depths, assumesLevels };
}

/** What a transform divides each sample by. A sample without a read has a depth of 0, and gets no values. */
export function sampleDepths<Gene>(
  { transform, counts = { genes: [], typical: [] } }: Pick<Preparation<Gene>, "transform" | "counts">,
  table: Matrix,
  columnOf: ColumnOf<Gene>,
): { depths: number[]; assumesLevels: boolean } {
  const { samples, values } = table;
  const all = counts.genes.length;
  const fewest = Math.max(Math.min(FEWEST_FOR_DEPTH.genes, all / 2), FEWEST_FOR_DEPTH.share * all);
  const factors = transform === "counts" ? fromReferences(table, counts, columnOf, fewest, sizeFactor) : [];
  const depths = range(samples).map((sample) => factors[sample] ?? (transform === "log-cpm" ? 0 : 1));
  if (transform === "log-cpm")
    for (let cell = 0; cell < values.length; cell++) depths[cell % samples] += values[cell] || 0;
  return { depths, assumesLevels: factors.includes(undefined) };
}

/** The transformed values of `genes`. They are written into `out`, which must come from `placedValues`. */
export function logOverDepths(
  transform: Transform,
  { samples, genes: width, values }: Matrix,
  depths: readonly number[],
  genes: readonly number[] = range(width),
  out = placedValues(samples, width),
): Float64Array {
  const isPerMillion = transform === "log-cpm";
  const scales = Float64Array.from(depths, (depth) =>
    isPerMillion ? 1e6 / (depth || Number.NaN) : depth || Number.NaN,
  );
  for (let place = 0; place < genes.length; place++) {
    const start = genes[place] * samples;
    for (let sample = 0, cell = start; sample < samples; sample++, cell++)
      out[cell] = (isPerMillion ? values[cell] * scales[sample] : values[cell] / scales[sample]) + 1;
    takeLog2(out, start, start + samples);
  }
  return out;
}

function levelled<Gene>(
  preparation: Preparation<Gene>,
  table: PreparedValues,
  columnOf: ColumnOf<Gene>,
): PreparedValues {
  const { scale, softening, brightness, references } = preparation;
  const direction = directionOf(preparation.assay);
  if (scale === "log" && !references && brightness === 0 && direction > 0) return table;
  const { samples, genes, values: given } = table;
  const own = references ? brightnesses(table, references, preparation, columnOf) : [];
  const levels = Float64Array.from(range(samples), (sample) => own[sample] ?? brightness);
  const values = placedValues(samples, genes);
  for (let gene = 0, cell = 0; gene < genes; gene++) {
    for (let sample = 0; sample < samples; sample++, cell++) {
      values[cell] =
        scale === "log"
          ? direction * (given[cell] - levels[sample])
          : softLog2(given[cell] / (softening * levels[sample]));
    }
  }
  return { samples, genes, values, assumesLevels: table.assumesLevels || own.includes(undefined) };
}

/** asinh(x) / ln 2. Math.asinh takes three times as long. */
export function softLog2(value: number): number {
  const size = Math.abs(value);
  const logarithm = Math.log(size + Math.sqrt(size * size + 1)) * Math.LOG2E;
  return value < 0 ? -logarithm : logarithm;
}

function brightnesses<Gene>(
  table: Matrix,
  references: TypicalValues<Gene>,
  { scale, lowerTrim }: Preparation<Gene>,
  columnOf: ColumnOf<Gene>,
): (number | undefined)[] {
  const meanOf = (values: Float64Array): number => trimmedMean(sortRising(values), lowerTrim);
  const all = references.genes.length;
  const ofAll = meanOf(Float64Array.from(references.typical));
  return fromReferences(table, references, columnOf, LEAST_SHARE_FOR_BRIGHTNESS * all, (values, typical) => {
    // The absent genes may be brighter or fainter than the rest.
    const ofPresent = values.length === all ? ofAll : meanOf(typical);
    if (scale === "log") return meanOf(values) + (ofAll - ofPresent);
    const own = meanOf(values) * (ofAll / ofPresent);
    // A sample with next to no signal has no brightness to divide by.
    return own > 0 ? own : 1;
  });
}

/** For each sample, a `measure` of the reference genes that it has, unless they are fewer than `fewest`. */
function fromReferences<Gene>(
  { samples, values }: Matrix,
  { genes, typical }: TypicalValues<Gene>,
  columnOf: ColumnOf<Gene>,
  fewest: number,
  measure: (own: Float64Array, typical: Float64Array) => number,
): (number | undefined)[] {
  const columns = Int32Array.from(genes, (gene) => columnOf(gene) ?? -1);
  const [own, usual, all] = [new Float64Array(genes.length), new Float64Array(genes.length), new Float64Array(typical)];
  const measures: (number | undefined)[] = [];
  for (let sample = 0; sample < samples; sample++) {
    let present = 0;
    for (let place = 0; place < columns.length; place++) {
      if (columns[place] < 0) continue;
      own[present] = values[columns[place] * samples + sample];
      usual[present] = all[place];
      if (!Number.isNaN(own[present])) present++;
    }
    const isEnough = present > 0 && present >= fewest;
    measures.push(isEnough ? measure(own.subarray(0, present), usual.subarray(0, present)) : undefined);
  }
  return measures;
}

/** The last step of `prepare`. */
export function filled<Gene>(
  { fills }: Pick<Preparation<Gene>, "fills">,
  table: PreparedValues,
  columnOf: ColumnOf<Gene>,
): PreparedValues {
  if (!fills) return table;
  const result = { ...table, values: placedValues(table.samples, table.genes) };
  result.values.set(table.values);
  for (const [place, gene] of fills.genes.entries()) {
    const column = columnOf(gene);
    if (column === undefined) continue;
    const values = geneValues(result, column);
    for (let sample = 0; sample < values.length; sample++) {
      if (Number.isNaN(values[sample])) values[sample] = fills.typical[place];
    }
  }
  return result;
}
