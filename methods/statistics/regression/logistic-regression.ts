import { geneValues, type Hyperplane, type TwoClassArray } from "../../../numerics/matrix.ts";
import { type LikelihoodFit, maximiseLikelihood } from "./maximise-likelihood.ts";
import { multinomialLikelihood } from "./multinomial-likelihood.ts";

export interface LogisticFit extends Omit<LikelihoodFit, "parameters"> {
  /** The log-odds of class 1, in the units of the array given. Under complete separation it makes no error. */
  plane: Hyperplane;
}

/** Unpenalised, on all of the array's genes. Give it standardised values, so that the steps are well conditioned. */
export function logisticRegression(array: TwoClassArray): LogisticFit {
  const columns = Array.from({ length: array.genes }, (_, gene) => geneValues(array, gene));
  const labels = Int32Array.from(array.y, (sign) => (sign > 0 ? 0 : 1));
  const { parameters, ...fit } = maximiseLikelihood(multinomialLikelihood(columns, { labels, classes: 2 }));
  return { ...fit, plane: { coefficients: [...parameters.subarray(0, -1)], intercept: parameters[array.genes] } };
}
