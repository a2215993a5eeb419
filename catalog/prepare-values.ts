import { extent, range } from "d3-array";
import { looksLikeCounts } from "../methods/preparation/looks-like-counts.ts";
import {
  type CountsRecipe,
  FEWEST_READS,
  FEWEST_SAMPLES,
  learnCountsRecipe,
  normaliseCounts,
  sizeFactors,
} from "../methods/preparation/size-factors.ts";
import type { Entry } from "./entry.ts";
import { InputError } from "./input-error.ts";
import { count, list, quote } from "./wording.ts";

interface Values {
  samples: number;
  genes: number;
  /** Gene by gene. */
  values: Float64Array;
}

export interface Preparation extends Pick<Entry, "impute"> {
  transform?: "log2" | "log-cpm" | "counts";
  /** Indexes among the samples: see `prepareValues`. */
  training?: readonly number[];
}

export interface Prepared {
  missingGenes: number;
  notes: string[];
  /** For the transform `counts`. */
  counts?: { recipe: CountsRecipe; sizeFactors: number[] };
}

/** Decided on the whole table, so that all of its pairings are treated alike. */
export function chooseTransform(table: Values, asked: Entry["transform"]): Preparation["transform"] {
  if (asked) return asked === "none" ? undefined : asked;
  return looksLikeCounts(table) ? "counts" : undefined;
}

/**
 * Makes one array's values ready for screening, in place and blind to labels. Afterwards no NaN remains: a gene that
 * is left out is constant 0, so that it joins no set and the other genes keep their positions.
 *
 * With `training`, those samples alone decide which genes are left out and what fills a gap, so that nothing is learned
 * from a test sample. Without imputation, a test sample's gaps then stay NaN.
 */
export function prepareValues(
  matrix: Values,
  sampleIds: readonly string[],
  { transform, impute, training }: Preparation,
): Prepared {
  const notes: string[] = [];
  const learnable = (gene: Float64Array): Float64Array =>
    training ? Float64Array.from(training, (sample) => gene[sample]) : gene;
  const incomplete = incompleteGenes(matrix).filter((gene) => impute || learnable(gene).some(Number.isNaN));
  if (!impute && incomplete.length > matrix.genes / 2) throw mostlyMissing(matrix, sampleIds, incomplete.length);

  const counts = transform === "counts" ? prepareCounts(matrix, sampleIds, notes, training) : undefined;
  if (transform === "log2" || transform === "log-cpm") notes.push(applyTransform(matrix, sampleIds, transform));

  const leftOut = impute ? incomplete.filter((gene) => !imputeMedian(gene, learnable(gene))) : incomplete;
  for (const gene of leftOut) gene.fill(0);
  if (leftOut.length === matrix.genes) throw new InputError("These samples have no values at all.");
  const imputed = incomplete.length - leftOut.length;
  if (imputed > 0) notes.push(`Missing values in ${count(imputed, "gene")} were filled with the gene's median.`);
  if (leftOut.length > 0) notes.push(`Left out for missing values: ${count(leftOut.length, "gene")}.`);
  return { missingGenes: leftOut.length, notes, counts };
}

function prepareCounts(
  matrix: Values,
  ids: readonly string[],
  notes: string[],
  training: readonly number[] = range(matrix.samples),
): Prepared["counts"] {
  refuseNegative(matrix, ids, "counts");
  const recipe = learnCountsRecipe(matrix, training);
  const factors = sizeFactors(matrix, recipe);
  refuseEmpty(ids, factors, "Normalising");
  const faint = normaliseCounts(matrix, factors, training);
  const rule = `fewer than ${FEWEST_SAMPLES} samples with ${FEWEST_READS} reads`;
  if (faint === matrix.genes) {
    throw new InputError(`Every gene has ${rule}. If these are not read counts, use --transform none.`);
  }
  const [least, greatest] = extent(factors).map((factor) => factor?.toFixed(2));
  notes.push(
    `The values are read counts, so they became log2(count / size factor + 1), with size factors from ${least} to ` +
      `${greatest}; coefficients apply to that scale. --transform none keeps them as they are.`,
  );
  if (faint > 0) notes.push(`Left out for having ${rule}: ${count(faint, "gene")}.`);
  return { recipe, sizeFactors: factors };
}

function refuseNegative({ samples, values }: Omit<Values, "genes">, ids: readonly string[], transform: string): void {
  let cell = 0;
  while (cell < values.length && !(values[cell] < 0)) cell++;
  if (cell === values.length) return;
  const place = `sample ${quote(ids[cell % samples])} has ${values[cell]} at gene ${Math.floor(cell / samples) + 1}`;
  throw new InputError(`${transform} needs values of 0 or more, but ${place}. Are they logarithms already?`);
}

function refuseEmpty(ids: readonly string[], depths: ArrayLike<number>, purpose: string): void {
  const empty = ids.filter((_, sample) => depths[sample] === 0);
  if (empty.length === 0) return;
  throw new InputError(`${purpose} needs counts in every sample, and there are none in ${list(empty)}. Use --exclude.`);
}

function incompleteGenes({ samples, genes, values }: Values): Float64Array[] {
  const incomplete = [];
  for (let gene = 0; gene < genes; gene++) {
    const end = (gene + 1) * samples;
    let cell = gene * samples;
    while (cell < end && !Number.isNaN(values[cell])) cell++;
    if (cell < end) incomplete.push(values.subarray(end - samples, end));
  }
  return incomplete;
}

function mostlyMissing({ samples, genes, values }: Values, ids: readonly string[], incomplete: number): InputError {
  const gaps = ids.map((id) => ({ id, missing: 0 }));
  for (let cell = 0; cell < values.length; cell++) if (Number.isNaN(values[cell])) gaps[cell % samples].missing++;
  const worst = gaps
    .filter(({ missing }) => missing > 0)
    .sort((first, second) => second.missing - first.missing)
    .map(({ id, missing }) => `${quote(id)} (${count(missing)})`);
  return new InputError(
    `${count(incomplete)} of ${count(genes, "gene")} have a missing value and would be left out. ` +
      `The samples that lack most: ${list(worst, String)}. Exclude such samples (--exclude), ` +
      "or fill each gap with its gene's median, blind to labels (--impute median).",
  );
}

/** False if the gene has no value to take a median of. */
function imputeMedian(gene: Float64Array, learnable: Float64Array): boolean {
  const known = learnable.filter((value) => !Number.isNaN(value)).sort();
  if (known.length === 0) return false;
  const median = (known[(known.length - 1) >> 1] + known[known.length >> 1]) / 2;
  for (let sample = 0; sample < gene.length; sample++) if (Number.isNaN(gene[sample])) gene[sample] = median;
  return true;
}

/** Each sample is transformed from its own values alone, so nothing passes from a test sample to a training sample. */
export function applyTransform(
  { samples, values }: Omit<Values, "genes">,
  ids: readonly string[],
  transform: "log2" | "log-cpm",
): string {
  refuseNegative({ samples, values }, ids, transform);
  const totals = new Float64Array(samples);
  for (let cell = 0; cell < values.length; cell++) totals[cell % samples] += values[cell] || 0;
  if (transform === "log-cpm") refuseEmpty(ids, totals, transform);
  const scales = totals.map((total) => (transform === "log-cpm" ? 1e6 / total : 1));
  for (let cell = 0; cell < values.length; cell++) values[cell] = Math.log2(values[cell] * scales[cell % samples] + 1);
  const formula = transform === "log2" ? "log2(x + 1)" : "log2(counts per million + 1)";
  return `The values were transformed to ${formula}; coefficients apply to that scale.`;
}
