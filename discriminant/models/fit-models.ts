import type { StandardisedArray } from "../../numerics/standardise.ts";
import { boundMnm } from "../mnm/bound-mnm.ts";
import type { GeneSet } from "../splits/gene-sets.ts";
import { fitModel } from "./fit-model.ts";
import { Lattice, subsets } from "./subsets.ts";

export interface ModelOptions {
  /** The most variables in a model. */
  maxSize: number;
  /** Counted work for each model. */
  budget: number;
  /** How often each sample counts: once by default. */
  counts?: readonly number[];
}

/**
 * Fits every subset of the variables, carrying on from `earlier` fits. MNM never rises when a variable is added, so
 * a model starts from the hyperplanes of the models inside it, and needs no search if one of them does as well as
 * all variables can. `onFit` gets the fits so far.
 */
export async function fitModels(
  array: StandardisedArray,
  { maxSize, budget, counts = new Array(array.samples).fill(1) }: ModelOptions,
  earlier: readonly GeneSet[] = [],
  onFit?: (fits: GeneSet[]) => Promise<void>,
): Promise<GeneSet[]> {
  const whole = boundMnm(array, [...array.scales.keys()], { budget, counts });
  const fits = [...earlier];
  const lattice = new Lattice(fits);
  for (const genes of subsets(array.genes, maxSize).slice(fits.length)) {
    const starts = lattice.oneSmaller(genes).map(({ model, place }) => model.coefficients.toSpliced(place, 0, 0));
    if (genes.length === array.genes) starts.push(whole.plane.coefficients);
    const fit = fitModel(array, genes, { budget, counts, starts, lower: whole.lower });
    fits.push(fit);
    lattice.add(fit);
    await onFit?.(fits);
  }
  for (const { genes, mnmLower } of fits.toReversed()) {
    for (const { model } of lattice.oneSmaller(genes)) model.mnmLower = Math.max(model.mnmLower, mnmLower);
  }
  return fits;
}
