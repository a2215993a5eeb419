import { type Hyperplane, scores, type TwoClassArray } from "../../numerics/matrix.ts";

export interface CountedPlane {
  errors: number;
  plane: Hyperplane;
}

/** A gap between two scores must be this many times their rounding error, so that its middle is clear of both. */
const GAP_IN_ROUNDINGS = 8;

/**
 * The intercept with the fewest errors for a direction, or a constant score if that is as good. No counted sample is
 * left within rounding error of the hyperplane, so the count holds in whatever order the terms are added.
 * Where `least` errors are proven, a threshold with fewer only slips between hulls that count as meeting.
 */
export function bestThreshold(
  array: TwoClassArray,
  genes: readonly number[],
  coefficients: number[],
  counts: ArrayLike<number>,
  least = 0,
): CountedPlane {
  const { y } = array;
  const sampleScores = scores(array, genes, { coefficients, intercept: 0 });
  const rising: number[] = [];
  let inClass1 = 0;
  let inClass2 = 0;
  for (let sample = 0; sample < y.length; sample++) {
    if (counts[sample] > 0) rising.push(sample);
    if (y[sample] > 0) inClass1 += counts[sample];
    else inClass2 += counts[sample];
  }
  rising.sort((sample, other) => sampleScores[sample] - sampleScores[other]);

  const leastGap = GAP_IN_ROUNDINGS * (genes.length + 2) * Number.EPSILON * largestSum(array, genes, coefficients);
  let fewest = Math.min(inClass1, inClass2);
  let plane = { coefficients: genes.map(() => 0), intercept: inClass1 >= inClass2 ? 1 : -1 };
  let errors = inClass2;
  for (let rank = 1; rank < rising.length; rank++) {
    const below = rising[rank - 1];
    errors += y[below] * counts[below];
    const gap = sampleScores[rising[rank]] - sampleScores[below];
    if (errors < fewest && errors >= least && gap > leastGap) {
      fewest = errors;
      plane = { coefficients, intercept: -(sampleScores[below] + gap / 2) };
    }
  }
  return { errors: fewest, plane };
}

/** An upper bound on Σ|b·x| for any sample. */
function largestSum({ samples, values }: TwoClassArray, genes: readonly number[], coefficients: number[]): number {
  let total = 0;
  for (const [column, gene] of genes.entries()) {
    let largest = 0;
    for (let cell = gene * samples; cell < (gene + 1) * samples; cell++) {
      largest = Math.max(largest, Math.abs(values[cell]));
    }
    total += Math.abs(coefficients[column]) * largest;
  }
  return total;
}
