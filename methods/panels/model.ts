import { range } from "d3-array";
import { inverse, Matrix as SmallMatrix } from "ml-matrix";
import * as z from "zod";
import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import { sum } from "../../numerics/vectors.ts";
import { trainingSummarySchema } from "../cohort/training-summary.ts";
import { applyRecipe, brightnessOf } from "../preparation/prepare.ts";
import type { FoundPanels, TestedPanel } from "./find-panels.ts";

const estimate = z.object({ value: z.number(), lower: z.number(), upper: z.number() });
export const performanceSchema = z.object({
  balancedError: estimate,
  error: estimate,
  sensitivity: estimate,
  specificity: estimate,
  auc: estimate,
});
/** `gene` is one of `distinctIds`, and `position` its place in the training table, from 1. */
const measured = {
  gene: z.string(),
  position: z.int().optional(),
  symbol: z.string(),
  lower: z.number(),
  upper: z.number(),
  centre: z.number(),
};
/** Genes that scale a whole sample, each with its usual value in training. */
const referenceGenes = z
  .object({ genes: z.array(z.string()), typical: z.array(z.number()) })
  .refine(({ genes, typical }) => genes.length === typical.length, "needs one typical value for each gene");

export const preparationSchema = z.object({
  /** What was done to the file's values first. `counts` has its reference genes in the field of that name. */
  transform: z.enum(["counts", "log2", "log-cpm"]).optional(),
  counts: referenceGenes.optional(),
  /** These four are a `Recipe`'s. */
  scale: z.enum(["log", "linear"]),
  softening: z.number().nonnegative(),
  brightness: z.number(),
  lowerTrim: z.number().min(0).max(0.9).optional(),
  /** If present, a sample's own brightness is used: the trimmed mean of these genes. */
  references: referenceGenes.optional(),
});

export const namedPanelSchema = z.object({
  genes: z
    .array(
      z.object({
        ...measured,
        coefficient: z.number(),
        standIns: z.array(z.object({ ...measured, correlation: z.number(), slope: z.number() })),
      }),
    )
    .min(1),
  covariance: z.array(z.array(z.number())),
  logOddsPerScore: z.number().optional(),
  heldOut: performanceSchema.optional(),
});

/** `panel.json`: all that is needed to score a sample. A positive score means the first class. */
export const panelModelSchema = z.object({
  format: z.literal("matryoshka-panel"),
  version: z.literal(1),
  /** Where it was trained, and the verdict there. */
  array: z.string().optional(),
  verdict: z.string().optional(),
  classes: z.tuple([z.string(), z.string()]),
  preparation: preparationSchema,
  /** A joint panel: each gene is standardised within the new cohort, and the threshold is placed there. */
  standardised: z.boolean().optional(),
  ...namedPanelSchema.shape,
  training: trainingSummarySchema.optional(),
});

type Measured = z.infer<z.ZodObject<typeof measured>>;
export type PanelModel = z.infer<typeof panelModelSchema>;
export type Preparation = z.infer<typeof preparationSchema>;
/** A `TestedPanel` with its genes by name. */
export type NamedPanel = z.infer<typeof namedPanelSchema>;

export interface GeneNames {
  ids: readonly string[];
  /** As shown: one text a gene. */
  symbols?: readonly string[];
}

export function namePanel(panel: TestedPanel, { ids, symbols }: GeneNames): NamedPanel {
  const named = (gene: number): Pick<Measured, "gene" | "position" | "symbol"> => ({
    gene: ids[gene],
    position: gene + 1,
    symbol: symbols?.[gene] ?? "",
  });
  const { covariance, logOddsPerScore, heldOut } = panel;
  const genes = panel.genes.map((gene, place) => ({
    ...named(gene),
    coefficient: panel.coefficients[place],
    lower: panel.lower[place],
    upper: panel.upper[place],
    centre: panel.centres[place],
    standIns: panel.standIns[place].map((standIn) => ({ ...standIn, ...named(standIn.gene) })),
  }));
  return { genes, covariance, logOddsPerScore, heldOut };
}

/** `training` holds the values that the panels were found in. */
export function namePreparation(
  { recipe, references }: Pick<FoundPanels, "recipe" | "references">,
  training: Matrix,
  ids: readonly string[],
): Preparation {
  const { perSample, ...rest } = recipe;
  if (!perSample) return rest;
  const typical = references.map((gene) => sum(geneValues(training, gene)) / training.samples);
  return { ...rest, references: { genes: references.map((gene) => ids[gene]), typical } };
}

export function panelModel(
  about: Pick<PanelModel, "array" | "verdict" | "classes" | "preparation" | "training">,
  panel: NamedPanel,
): PanelModel {
  const { preparation, training, ...origin } = about;
  return { format: "matryoshka-panel", version: 1, ...origin, ...panel, preparation, training };
}

/** Where a table holds a gene, by the model's id. */
export type ColumnOf = (gene: string) => number | undefined;

/** With fewer of the reference genes, a sample's brightness would be a worse guess than the training samples' usual one. */
const LEAST_REFERENCE_SHARE = 0.25;

/**
 * New samples' values, after any `transform`, on the model's scale. Each sample is prepared from its own values alone.
 * `assumesBrightness` says that the model wants a sample's brightness but the table lacks the genes to tell it.
 */
export function prepareNewSamples(
  { references, ...recipe }: Preparation,
  table: Matrix,
  columnOf: ColumnOf,
): Matrix & { assumesBrightness: boolean } {
  let assumesBrightness = false;
  const brightnessOfSample = ({ genes, typical }: NonNullable<typeof references>): number[] => {
    const columns = genes.map(columnOf);
    const ofAll = brightnessOf(typical, recipe.lowerTrim);
    return range(table.samples).map((sample) => {
      const values = columns.map((column) =>
        column === undefined ? Number.NaN : table.values[column * table.samples + sample],
      );
      const present = range(values.length).filter((index) => !Number.isNaN(values[index]));
      if (present.length < LEAST_REFERENCE_SHARE * genes.length) {
        assumesBrightness = true;
        return recipe.brightness;
      }
      const own = brightnessOf(
        present.map((index) => values[index]),
        recipe.lowerTrim,
      );
      // The absent genes may be brighter or fainter than the rest.
      const ofPresent = brightnessOf(
        present.map((index) => typical[index]),
        recipe.lowerTrim,
      );
      return recipe.scale === "log" ? own + (ofAll - ofPresent) : own * (ofAll / ofPresent);
    });
  };
  const brightness = references && brightnessOfSample(references);
  return { ...applyRecipe(table, { ...recipe, perSample: references !== undefined }, brightness), assumesBrightness };
}

/** One sample's score from its prepared values. NaN if a gene has none. */
export function scoreSample({ genes }: Pick<NamedPanel, "genes">, preparedValueOf: (gene: string) => number): number {
  return sum(
    genes.map(
      ({ gene, coefficient, lower, upper, centre }) =>
        coefficient * (Math.min(Math.max(preparedValueOf(gene), lower), upper) - centre),
    ),
  );
}

/** The probability of the first class, if both were equally likely beforehand. */
export function probabilityOf(
  { logOddsPerScore }: Pick<NamedPanel, "logOddsPerScore">,
  score: number,
): number | undefined {
  return logOddsPerScore === undefined ? undefined : 1 / (1 + Math.exp(-logOddsPerScore * score));
}

/**
 * The panel for a table that lacks some of its genes. A missing gene gives way to its best stand-in that is present;
 * without one, the others are refitted. The held-out figures are not the new panel's, so it has none. Undefined if no
 * gene is left.
 */
export function withGenesPresent(
  panel: NamedPanel,
  isPresent: (gene: string) => boolean,
): { panel: NamedPanel; replaced: { gene: string; by: string }[]; dropped: string[] } | undefined {
  if (panel.genes.every(({ gene }) => isPresent(gene))) return { panel, replaced: [], dropped: [] };
  const replaced: { gene: string; by: string }[] = [];
  const dropped: string[] = [];
  const kept = panel.genes.flatMap((own, place): { place: number; slope: number; measured: Measured }[] => {
    if (isPresent(own.gene)) return [{ place, slope: 1, measured: own }];
    const standIn = own.standIns.find(({ gene }) => isPresent(gene) && !replaced.some(({ by }) => by === gene));
    if (standIn) replaced.push({ gene: own.gene, by: standIn.gene });
    else dropped.push(own.gene);
    return standIn ? [{ place, slope: standIn.slope, measured: standIn }] : [];
  });
  if (kept.length === 0) return undefined;
  // The ridge solution is the covariance's inverse times the class differences, which can thus be had back from it.
  const places = kept.map(({ place }) => place);
  const covariance = new SmallMatrix(panel.covariance);
  const gaps = covariance.mmul(SmallMatrix.columnVector(panel.genes.map(({ coefficient }) => coefficient)));
  const refitted = inverse(covariance.selection(places, places))
    .mmul(gaps.selection(places, [0]))
    .to1DArray();
  const genes = kept.map(({ slope, measured: { gene, symbol, lower, upper, centre } }, index) => ({
    gene,
    symbol,
    lower,
    upper,
    centre,
    coefficient: refitted[index] * slope,
    standIns: [],
  }));
  const scaled = kept.map((row) =>
    kept.map((column) => panel.covariance[row.place][column.place] / (row.slope * column.slope)),
  );
  return { panel: { genes, covariance: scaled, logOddsPerScore: panel.logOddsPerScore }, replaced, dropped };
}
