import { type Hyperplane, selectSamples } from "../../numerics/matrix.ts";
import { inInputUnits, type StandardisedArray, standardise } from "../../numerics/standardise.ts";
import { UnprovenError } from "../kernel/evidence.ts";
import { withHighs, withModel } from "../kernel/highs.ts";
import { dualProgram } from "../kernel/highs-solver.ts";
import { ON_THE_PLANE } from "../method1/method1.ts";
import { boundMnm, type MnmOptions } from "../mnm/bound-mnm.ts";
import { rightSamples, withUnitMargin } from "../mnm/right-samples.ts";
import { spanningGenes } from "../mnm/spanning-genes.ts";
import { checkLsd } from "../splits/check-lsd.ts";

/** `lower` is a proven bound on the errors. All hyperplanes here are over every gene, in the input's units. */
export interface IntegerFit {
  plane: Hyperplane;
  lower: number;
}

/** The separator with the least Σ|b| on standardised genes, if one is found. `lower` is 1 once none is proven to exist. */
export async function sparsestSeparator(array: StandardisedArray): Promise<Partial<IntegerFit> & { lower: number }> {
  const answer = await checkLsd(array);
  if (answer.separable) return { plane: overAllGenes(array, answer.genes, answer.plane), lower: 0 };
  return { lower: answer.separable === undefined ? 0 : 1 };
}

/** RIP. Of the many hyperplanes with the fewest errors, the one with the least Σ|b| on the samples that it keeps. */
export async function rip(array: StandardisedArray, options: MnmOptions): Promise<IntegerFit> {
  const genes = [...array.scales.keys()];
  const { lower, plane } = boundMnm(array, genes, options);
  if (plane.coefficients.every((coefficient) => coefficient === 0)) return { lower, plane };
  const kept = rightSamples(array.input, genes, plane);
  const y = Int8Array.from(kept, (sample) => array.y[sample]);
  const sparsest = await sparsestSeparator(standardise({ ...selectSamples(array.input, kept), y }));
  return { lower, plane: sparsest.plane ?? withUnitMargin(array.input, genes, plane, kept) };
}

/** Revised LP-OLDF: the least Σe with y·f(x) >= 1 - e and e >= 0. Its dual bounds each multiplier by 1. */
export async function lpOldf(array: StandardisedArray): Promise<Hyperplane> {
  const genes = spanningGenes(array);
  const program = dualProgram(array, genes, new Array(genes.length).fill(0), 1);
  const [intercept, ...coefficients] = await withHighs((highs) =>
    withModel(highs, program, (model) => {
      model.run();
      if (model.getModelStatus() !== highs.constants.modelStatus.optimal) {
        throw new UnprovenError("HiGHS found no optimum for Revised LP-OLDF.");
      }
      return Array.from(model.getSolution().rowDual, (dual) => -dual);
    }),
  );
  return overAllGenes(array, genes, inInputUnits(array, genes, { coefficients, intercept }));
}

/** Revised IPLP-OLDF: RIP in which the samples with e = 0 in the LP weigh more than all the others together. */
export function iplpOldf(array: StandardisedArray, lp: Hyperplane, options: MnmOptions): Promise<IntegerFit> {
  const counts = new Array<number>(array.samples).fill(1);
  for (const sample of rightSamples(array.input, [...array.scales.keys()], lp, 1 - ON_THE_PLANE)) {
    counts[sample] = array.samples;
  }
  return rip(array, { ...options, counts, starts: [lp.coefficients] });
}

function overAllGenes(array: StandardisedArray, genes: readonly number[], plane: Hyperplane): Hyperplane {
  const coefficients = new Array<number>(array.genes).fill(0);
  for (const [column, gene] of genes.entries()) coefficients[gene] = plane.coefficients[column];
  return { coefficients, intercept: plane.intercept };
}
