import { range } from "d3-array";
import * as z from "zod";
import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import { sum } from "../../numerics/vectors.ts";
import { applyRecipe, brightnessOf, type Recipe } from "./prepare.ts";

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

export type Preparation = z.infer<typeof preparationSchema>;

/** `training` holds the values that the panels were found in. */
export function namePreparation(
  { recipe, references }: { recipe: Recipe; references: number[] },
  training: Matrix,
  ids: readonly string[],
): Preparation {
  const { perSample, ...rest } = recipe;
  if (!perSample) return rest;
  const typical = references.map((gene) => sum(geneValues(training, gene)) / training.samples);
  return { ...rest, references: { genes: references.map((gene) => ids[gene]), typical } };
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
