import { likelihoodRatioP } from "../../methods/statistics/distributions.ts";
import type { ClassLabels } from "../../methods/statistics/regression/class-labels.ts";
import {
  type Likelihood,
  maximiseLikelihood,
  scoreStatistic,
} from "../../methods/statistics/regression/maximise-likelihood.ts";
import { multinomialLikelihood } from "../../methods/statistics/regression/multinomial-likelihood.ts";
import { ordinalLikelihood } from "../../methods/statistics/regression/ordinal-likelihood.ts";

interface Feature {
  column: Float64Array;
}

export interface RegressionModel<Member extends Feature> {
  features: Member[];
  parameters: Float64Array;
  logLikelihood: number;
}

/** Logistic regression of one outcome on any features, ordinal or multinomial. */
export interface Regression {
  fit<Member extends Feature>(features: Member[]): RegressionModel<Member>;
  /** The score statistic for adding a feature to a model. It costs one iteration of a fit. */
  score(model: RegressionModel<Feature>, candidate: Feature): number;
  /** The p of a gain in log-likelihood from one more feature. */
  p(gain: number): number;
}

/** Far below any difference that matters to a test at 5%, and it spares separated fits half of their iterations. */
export const LIKELIHOOD_TOLERANCE = 1e-4;

export function regressionOn({ labels }: ClassLabels, ordered: boolean): Regression {
  // A fold can lack a class whose samples all come from one patient.
  const present = [...new Set(labels)].sort((first, second) => first - second);
  const outcome = { labels: labels.map((label) => present.indexOf(label)), classes: present.length };
  const slopesAFeature = ordered ? 1 : outcome.classes - 1;
  const likelihood = (features: Feature[]): Likelihood => {
    const columns = features.map(({ column }) => column);
    return (ordered ? ordinalLikelihood : multinomialLikelihood)(columns, outcome);
  };
  return {
    fit(features) {
      const { parameters, logLikelihood } = maximiseLikelihood(likelihood(features), LIKELIHOOD_TOLERANCE);
      return { features, parameters, logLikelihood };
    },
    score({ features, parameters }, candidate) {
      // The candidate goes first, so each block of parameters gains a leading 0.
      const block = parameters.length / slopesAFeature;
      const widened = new Float64Array(parameters.length + slopesAFeature);
      for (let slope = 0; slope < slopesAFeature; slope++) {
        widened.set(parameters.subarray(slope * block, (slope + 1) * block), slope * (block + 1) + 1);
      }
      return scoreStatistic(likelihood([candidate, ...features]), widened);
    },
    p: (gain) => likelihoodRatioP(gain, slopesAFeature),
  };
}
