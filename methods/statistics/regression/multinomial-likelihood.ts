import { type ClassLabels, classSizes } from "./class-labels.ts";
import type { Likelihood } from "./maximise-likelihood.ts";

/**
 * ln(P(class k) / P(last class)) = b_k · x + b0_k. The parameters are b_k and then b0_k, for each class but the last.
 * Every class must have a sample.
 */
export function multinomialLikelihood(columns: readonly Float64Array[], outcome: ClassLabels): Likelihood {
  const { labels } = outcome;
  const logits = outcome.classes - 1;
  const width = columns.length + 1;
  const row = new Float64Array(width).fill(1);
  const logOdds = new Float64Array(logits);
  const probabilities = new Float64Array(logits);

  const sizes = classSizes(outcome);
  const start = new Float64Array(logits * width);
  for (let logit = 0; logit < logits; logit++) start[(logit + 1) * width - 1] = Math.log(sizes[logit] / sizes[logits]);

  function loadSample(sample: number, parameters: Float64Array): void {
    for (let column = 0; column < columns.length; column++) row[column] = columns[column][sample];
    for (let logit = 0; logit < logits; logit++) {
      let sum = 0;
      for (let column = 0; column < width; column++) sum += parameters[logit * width + column] * row[column];
      logOdds[logit] = sum;
    }
  }

  // The information is symmetric in the two logits and in the two columns, so only one of four cells is summed.
  const products = new Float64Array(pairIndex(width, 0));
  const sums = new Float64Array(pairIndex(logits, 0) * products.length);

  function addToSums(): void {
    for (let column = 0, next = 0; column < width; column++) {
      for (let inner = 0; inner <= column; inner++) products[next++] = row[column] * row[inner];
    }
    for (let logit = 0, next = 0; logit < logits; logit++) {
      for (let other = 0; other <= logit; other++) {
        const weight = probabilities[logit] * ((other === logit ? 1 : 0) - probabilities[other]);
        for (let pair = 0; pair < products.length; pair++) sums[next++] += weight * products[pair];
      }
    }
  }

  function spreadSums(information: Float64Array[]): void {
    for (let first = 0; first < start.length; first++) {
      for (let second = 0; second <= first; second++) {
        const block = pairIndex(Math.floor(first / width), Math.floor(second / width));
        information[first][second] = sums[block * products.length + pairIndex(first % width, second % width)];
      }
    }
  }

  return {
    start,
    evaluate(parameters, gradient, information) {
      let logLikelihood = 0;
      sums.fill(0);
      for (let sample = 0; sample < labels.length; sample++) {
        loadSample(sample, parameters);
        let greatest = 0;
        for (let logit = 0; logit < logits; logit++) greatest = Math.max(greatest, logOdds[logit]);
        let total = Math.exp(-greatest);
        for (let logit = 0; logit < logits; logit++) {
          probabilities[logit] = Math.exp(logOdds[logit] - greatest);
          total += probabilities[logit];
        }
        const label = labels[sample];
        logLikelihood += (label < logits ? logOdds[label] : 0) - greatest - Math.log(total);
        for (let logit = 0; logit < logits; logit++) {
          probabilities[logit] /= total;
          const residual = (logit === label ? 1 : 0) - probabilities[logit];
          for (let column = 0; column < width; column++) gradient[logit * width + column] += residual * row[column];
        }
        addToSums();
      }
      spreadSums(information);
      return logLikelihood;
    },
    largestShift(step) {
      let largest = 0;
      for (let sample = 0; sample < labels.length; sample++) {
        loadSample(sample, step);
        let [least, greatest] = [0, 0];
        for (let logit = 0; logit < logits; logit++) {
          least = Math.min(least, logOdds[logit]);
          greatest = Math.max(greatest, logOdds[logit]);
        }
        largest = Math.max(largest, greatest - least);
      }
      return largest;
    },
  };
}

/** The place of an unordered pair in a lower triangle that is stored row by row. */
function pairIndex(first: number, second: number): number {
  const greater = Math.max(first, second);
  return (greater * (greater + 1)) / 2 + Math.min(first, second);
}
