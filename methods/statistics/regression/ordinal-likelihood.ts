import { type ClassLabels, classSizes } from "./class-labels.ts";
import type { Likelihood } from "./maximise-likelihood.ts";

/**
 * Proportional odds (McCullagh, 1980): logit P(class <= k) = threshold_k - b · x. The parameters are b and then the
 * thresholds. Every class must have a sample.
 */
export function ordinalLikelihood(columns: readonly Float64Array[], outcome: ClassLabels): Likelihood {
  const { labels } = outcome;
  const slopes = columns.length;
  const last = outcome.classes - 1;

  const start = new Float64Array(slopes + last);
  let below = 0;
  for (const [label, size] of classSizes(outcome).slice(0, last).entries()) {
    below += size;
    start[slopes + label] = Math.log(below / (labels.length - below));
  }

  function score(sample: number, parameters: Float64Array): number {
    let sum = 0;
    for (let column = 0; column < slopes; column++) sum += parameters[column] * columns[column][sample];
    return sum;
  }

  return {
    start,
    // With s the logistic function, P(class) = s(upper) - s(lower) = s(upper) s(-lower) (1 - exp(lower - upper)).
    // The product never cancels, however far a separated fit runs, and each factor is differentiated alone.
    evaluate(parameters, gradient, information) {
      let logLikelihood = 0;
      const addSide = (sample: number, threshold: number, sign: number, sampleScore: number): void => {
        const margin = sign * (parameters[threshold] - sampleScore);
        const tail = Math.exp(-Math.abs(margin));
        logLikelihood += Math.min(margin, 0) - Math.log1p(tail);
        const slope = (sign * (margin > 0 ? tail : 1)) / (1 + tail);
        const curvature = tail / (1 + tail) ** 2;
        gradient[threshold] += slope;
        information[threshold][threshold] += curvature;
        for (let column = 0; column < slopes; column++) {
          const value = columns[column][sample];
          gradient[column] -= slope * value;
          information[threshold][column] -= curvature * value;
          for (let inner = 0; inner <= column; inner++) {
            information[column][inner] += curvature * value * columns[inner][sample];
          }
        }
      };
      for (let sample = 0; sample < labels.length; sample++) {
        const label = labels[sample];
        const upper = slopes + label;
        const sampleScore = score(sample, parameters);
        if (label < last) addSide(sample, upper, 1, sampleScore);
        if (label > 0) addSide(sample, upper - 1, -1, sampleScore);
        if (label === 0 || label === last) continue;
        const gap = parameters[upper] - parameters[upper - 1];
        if (!(gap > 0)) return Number.NEGATIVE_INFINITY;
        const slope = 1 / Math.expm1(gap);
        const curvature = slope * (1 + slope);
        logLikelihood -= Math.log1p(slope);
        gradient[upper] += slope;
        gradient[upper - 1] -= slope;
        information[upper][upper] += curvature;
        information[upper - 1][upper - 1] += curvature;
        information[upper][upper - 1] -= curvature;
      }
      return logLikelihood;
    },
    largestShift(step) {
      let largest = 0;
      for (const [sample, label] of labels.entries()) {
        const shift = score(sample, step);
        if (label < last) largest = Math.max(largest, Math.abs(step[slopes + label] - shift));
        if (label > 0) largest = Math.max(largest, Math.abs(step[slopes + label - 1] - shift));
      }
      return largest;
    },
  };
}
