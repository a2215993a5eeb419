import { difference, extent, range } from "d3-array";
import {
  FEWEST_READS,
  FEWEST_SAMPLES,
  genesWithGaps,
  learnFills,
  learnTransform,
  type Measurements,
  type TransformedTable,
} from "../methods/preparation/measurements.ts";
import { filled, sameColumn, type Transform } from "../methods/preparation/preparation.ts";
import { placedValues } from "../numerics/gene-products.ts";
import { geneValues, type Matrix, selectSamples } from "../numerics/matrix.ts";
import { InputError } from "./input-error.ts";
import { count, list, quote } from "./wording.ts";

export interface ValueSelection extends Pick<Measurements, "transform" | "referenceGenes"> {
  impute?: "median" | "splits";
  samples: number[];
  sampleIds: string[];
  genes: number;
}

export interface SelectedValues extends TransformedTable {
  missingGenes: number;
  notes: string[];
}

/** A copy of an array's part of the dataset. */
export function selectMeasurements(dataset: Omit<Matrix, "genes">, selection: ValueSelection): Measurements {
  const { samples, transform, referenceGenes, genes: firstGenes } = selection;
  const impute = selection.impute === "median" ? "median" : undefined;
  const genes =
    transform === "counts" || transform === "log-cpm" ? dataset.values.length / dataset.samples : firstGenes;
  const matrix = selectSamples({ ...dataset, genes }, samples, placedValues(samples.length, genes));
  return { ...matrix, transform, impute, referenceGenes, firstGenes };
}

/**
 * An array's numbers as the splits take them: transformed, but not levelled, and blind to labels. No NaN remains: a gene
 * that is left out is constant 0, so that it joins no set and the other genes keep their positions.
 *
 * With `training`, those samples alone decide which genes are left out and what fills a gap, so that nothing is learned
 * from a test sample. Without imputation, a test sample's gaps then stay NaN.
 */
export function selectValues(
  dataset: Omit<Matrix, "genes">,
  selection: ValueSelection,
  training: readonly number[] = range(selection.samples.length),
): SelectedValues {
  const { sampleIds, transform, impute } = selection;
  const given = selectMeasurements(dataset, selection);
  if (transform) refuseNegative(given, sampleIds, transform);
  refuseBlank(given, sampleIds);
  const table = learnTransform(given, training);
  const notes = transformNotes(table, sampleIds);
  const incomplete = genesWithGaps(table).filter(
    (gene) => impute || training.some((sample) => Number.isNaN(table.values[gene * table.samples + sample])),
  );
  const fills = impute && learnFills(table, incomplete, training);
  const leftOut = [...difference(incomplete, fills?.genes ?? [])];
  const result = { ...table, values: filled({ fills }, table, sameColumn).values };
  for (const gene of [...leftOut, ...table.faint]) geneValues(result, gene).fill(0);
  if (leftOut.length > 0)
    notes.push(`Left out of the splits and models for missing values: ${count(leftOut.length, "gene")}.`);
  if (fills && impute === "median")
    notes.push(`Missing values in ${count(fills.genes.length, "gene")} were filled with the gene's median.`);
  return { ...result, missingGenes: leftOut.length, notes };
}

export function refuseNegative(
  { samples, values }: Omit<Matrix, "genes">,
  ids: readonly string[],
  transform: Transform,
): void {
  let cell = 0;
  while (cell < values.length && !(values[cell] < 0)) cell++;
  if (cell === values.length) return;
  const place = `sample ${quote(ids[cell % samples])} has ${values[cell]} at gene ${Math.floor(cell / samples) + 1}`;
  throw new InputError(`${transform} needs values of 0 or more, but ${place}. Are they logarithms already?`);
}

/** Throws if the transform left a sample, or every gene, without values. */
function transformNotes({ transform, depths = [], faint, genes }: TransformedTable, ids: readonly string[]): string[] {
  if (!transform) return [];
  const empty = ids.filter((_, sample) => depths[sample] === 0);
  if (empty.length > 0) {
    throw new InputError(
      `Normalising needs counts in every sample, and there are none in ${list(empty)}. Use --exclude.`,
    );
  }
  if (transform !== "counts") {
    const formula = transform === "log2" ? "log2(x + 1)" : "log2(counts per million + 1)";
    return [`The values were transformed to ${formula}; coefficients apply to that scale.`];
  }
  const rule = `fewer than ${FEWEST_SAMPLES} samples with ${FEWEST_READS} reads`;
  if (faint.length === genes) {
    throw new InputError(`Every gene has ${rule}. If these are not read counts, use --transform none.`);
  }
  const [least, greatest] = extent(depths).map((factor) => factor?.toFixed(2));
  return [
    `The values are read counts, so they became log2(count / size factor + 1), with size factors from ${least} to ` +
      `${greatest}; coefficients apply to that scale. --transform none keeps them as they are.`,
    ...(faint.length > 0 ? [`Left out for having ${rule}: ${count(faint.length, "gene")}.`] : []),
  ];
}

function refuseBlank({ samples, values }: Matrix, ids: readonly string[]): void {
  const blank = ids.filter((_, sample) => {
    for (let cell = sample; cell < values.length; cell += samples) if (!Number.isNaN(values[cell])) return false;
    return true;
  });
  if (blank.length === samples) throw new InputError("These samples have no values at all.");
  if (blank.length > 0) throw new InputError(`There are no values at all for ${list(blank)}. Use --exclude.`);
}

const SAMPLES_NAMED = 5;

/** A note, if the splits would lose most genes to gaps. */
export function mostlyMissing(dataset: Omit<Matrix, "genes">, selection: ValueSelection): string | undefined {
  if (selection.impute || !dataset.values.includes(Number.NaN)) return undefined;
  const { sampleIds: ids, genes } = selection;
  const { samples, values } = selectSamples({ ...dataset, genes }, selection.samples);
  const incomplete = genesWithGaps({ samples, genes, values }).length;
  if (incomplete <= genes / 2) return undefined;
  const gaps = ids.map((id) => ({ id, missing: 0 }));
  for (let cell = 0; cell < values.length; cell++) if (Number.isNaN(values[cell])) gaps[cell % samples].missing++;
  const worst = gaps
    .filter(({ missing }) => missing > 0)
    .sort((first, second) => second.missing - first.missing)
    .map(({ id, missing }) => `${quote(id)} (${count(missing)})`);
  return (
    `${count(incomplete)} of ${count(genes, "gene")} have a missing value, so the splits and models fill each with its ` +
    `gene's median. The samples that lack most: ${list(worst.slice(0, SAMPLES_NAMED), String)}; --exclude leaves one out.`
  );
}
