import { Matrix, pseudoInverse } from "ml-matrix";
import { type Likelihood, type LikelihoodFit, maximiseLikelihood } from "../regression/maximise-likelihood.ts";
import { type Case, meanOfCase } from "./cases.ts";

export interface CoxFit extends LikelihoodFit {
  /** Twice the gain in log-likelihood over no covariate. */
  chiSquared: number;
  /** Of each parameter. */
  variances(): number[];
}

/**
 * Cox's proportional hazards, with a baseline for each block and Efron's rule for ties. `covariates` have one value a
 * sample. Give them standardised, so that no exponential overflows.
 */
export function coxRegression(blocks: readonly Case[][], covariates: readonly ArrayLike<number>[]): CoxFit {
  const likelihood = partialLikelihood(blocks, covariates);
  const at = (parameters: Float64Array): { value: number; information: Float64Array[] } => {
    const information = covariates.map(() => new Float64Array(covariates.length));
    return { value: likelihood.evaluate(parameters, new Float64Array(covariates.length), information), information };
  };
  const fit = maximiseLikelihood(likelihood);
  return {
    ...fit,
    chiSquared: Math.max(2 * (fit.logLikelihood - at(likelihood.start).value), 0),
    variances() {
      const { information } = at(fit.parameters);
      const whole = information.map((row, one) =>
        row.map((cell, other) => (other > one ? information[other][one] : cell)),
      );
      return pseudoInverse(new Matrix(whole)).diag();
    },
  };
}

function partialLikelihood(blocks: readonly Case[][], covariates: readonly ArrayLike<number>[]): Likelihood {
  const size = covariates.length;
  // Case by case: 1, its covariates, and the lower triangle of their products. A risk set needs the sums of all three.
  const width = 1 + size + (size * (size + 1)) / 2;
  const terms = blocks.map((cases) => {
    const cells = new Float64Array(cases.length * width);
    for (let row = 0, start = 0; row < cases.length; row++, start += width) {
      cells[start] = 1;
      for (let one = 0, cell = start + 1 + size; one < size; one++) {
        cells[start + 1 + one] = meanOfCase(cases[row], covariates[one]);
        for (let other = 0; other <= one; other++) cells[cell++] = cells[start + 1 + one] * cells[start + 1 + other];
      }
    }
    return cells;
  });
  const [atRisk, ofTied, means] = [0, 1, 2].map(() => new Float64Array(width));
  const logRisk = (cells: Float64Array, start: number, parameters: Float64Array): number => {
    let total = 0;
    for (let one = 0; one < size; one++) total += parameters[one] * cells[start + 1 + one];
    return total;
  };

  return {
    start: new Float64Array(size),
    evaluate(parameters, gradient, information) {
      let total = 0;
      for (const [block, cases] of blocks.entries()) {
        const cells = terms[block];
        atRisk.fill(0);
        for (let row = 0, tied = 0; row < cases.length; row++) {
          const own = logRisk(cells, row * width, parameters);
          const risk = Math.exp(own);
          for (let cell = 0; cell < width; cell++) atRisk[cell] += risk * cells[row * width + cell];
          if (cases[row].isEvent) {
            for (let cell = 0; cell < width; cell++) ofTied[cell] += risk * cells[row * width + cell];
            for (let one = 0; one < size; one++) gradient[one] += cells[row * width + 1 + one];
            total += own;
            tied++;
          }
          if (tied === 0 || cases[row + 1]?.time === cases[row].time) continue;
          for (let gone = 0; gone < tied; gone++) {
            const left = atRisk[0] - (gone / tied) * ofTied[0];
            for (let cell = 1; cell < width; cell++) means[cell] = (atRisk[cell] - (gone / tied) * ofTied[cell]) / left;
            total -= Math.log(left);
            for (let one = 0, cell = 1 + size; one < size; one++) {
              gradient[one] -= means[1 + one];
              for (let other = 0; other <= one; other++) {
                information[one][other] += means[cell++] - means[1 + one] * means[1 + other];
              }
            }
          }
          for (let cell = 0; cell < width; cell++) ofTied[cell] = 0;
          tied = 0;
        }
      }
      return total;
    },
    largestShift(step) {
      let largest = 0;
      for (const cells of terms) {
        for (let start = 0; start < cells.length; start += width) {
          largest = Math.max(largest, Math.abs(logRisk(cells, start, step)));
        }
      }
      return largest;
    },
  };
}
