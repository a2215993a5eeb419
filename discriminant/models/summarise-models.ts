import { least } from "d3-array";
import type { TwoClassArray } from "../../numerics/matrix.ts";
import { ON_THE_PLANE } from "../method1/method1.ts";
import { coefficientIntervals, type Interval, type Method1Summary, summariseMethod1 } from "../method1/summary.ts";
import { rightSamples } from "../mnm/right-samples.ts";
import { type GeneSet, isType1 } from "../splits/gene-sets.ts";
import { Lattice } from "./subsets.ts";

export interface Model extends GeneSet, Method1Summary {
  bgs: boolean;
  best: boolean;
  foldsProven: number;
  /** Of each coefficient, and then of the intercept. */
  intervals: Interval[];
}

/** `folds` holds the same models as `fits`, fitted to each of Method1's training samples. */
export function summariseModels(input: TwoClassArray, fits: readonly GeneSet[], folds: readonly GeneSet[][]): Model[] {
  const lattice = new Lattice(fits);
  const models = fits.map((fit, index): Model => {
    const planes = folds.map((fold) => fold[index]);
    const trainErrors = planes.map(({ mnm }) => mnm);
    const testErrors = planes.map(
      (plane) => input.samples - rightSamples(input, fit.genes, plane, ON_THE_PLANE).length,
    );
    const { coefficients, intercept } = coefficientIntervals({ planes }, Math.hypot(...fit.coefficients) || 1);
    return {
      ...fit,
      ...summariseMethod1({ trainErrors, testErrors }, input.samples),
      bgs: isType1(fit) && !lattice.oneSmaller(fit.genes).some(({ model }) => isType1(model)),
      best: false,
      foldsProven: planes.filter(({ mnm, mnmLower }) => mnm === mnmLower).length,
      intervals: [...coefficients, intercept],
    };
  });
  const best = least(models, ({ m2 }) => m2);
  return models.map((model) => ({ ...model, best: model === best }));
}
