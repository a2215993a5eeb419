import type { Hyperplane, TwoClassArray } from "./matrix.ts";

/** Values this close, like 0.3 and 0.1 + 0.2, are one value: no coefficient could tell them apart beyond rounding. */
export const LAST_DIGITS = 1e-14;

/** `values` have mean 0 and sample standard deviation 1. A constant gene has scale 0 and is all zeros. */
export interface StandardisedArray extends TwoClassArray {
  input: TwoClassArray;
  means: Float64Array;
  scales: Float64Array;
}

/** `values` are the zeros that the result overwrites. */
export function standardise(
  input: TwoClassArray,
  values: Float64Array = new Float64Array(input.samples * input.genes),
): StandardisedArray {
  const { samples, genes } = input;
  const means = new Float64Array(genes);
  const scales = new Float64Array(genes);
  const given = input.values;
  for (let gene = 0; gene < genes; gene++) {
    const start = gene * samples;
    const end = start + samples;
    let sum = 0;
    let least = given[start];
    let greatest = least;
    for (let cell = start; cell < end; cell++) {
      const value = given[cell];
      sum += value;
      if (value < least) least = value;
      if (value > greatest) greatest = value;
    }
    const mean = sum / samples;
    const range = greatest - least;
    means[gene] = mean;
    if (range <= LAST_DIGITS * Math.abs(mean)) continue;
    // In units of the range, squares neither overflow nor vanish.
    let squares = 0;
    for (let cell = start; cell < end; cell++) {
      const share = (given[cell] - mean) / range;
      squares += share * share;
    }
    const scale = range * Math.sqrt(squares / (samples - 1));
    scales[gene] = scale;
    for (let cell = start; cell < end; cell++) values[cell] = (given[cell] - mean) / scale;
  }
  return { samples, genes, values, y: input.y, input, means, scales };
}

/** The steps from each distinct value to the next. */
export function valueSteps(values: Float64Array): Float64Array {
  const rising = values.toSorted();
  return rising
    .subarray(1)
    .map((value, rank) => value - rising[rank])
    .filter((step, rank) => step > LAST_DIGITS * Math.abs(rising[rank]));
}

export function varyingGenes({ scales }: StandardisedArray): number[] {
  return [...scales.keys()].filter((gene) => scales[gene] > 0);
}

/** The same hyperplane, for the values as the input holds them. */
export function inInputUnits(array: StandardisedArray, genes: readonly number[], plane: Hyperplane): Hyperplane {
  const coefficients = genes.map((gene, column) => plane.coefficients[column] / (array.scales[gene] || Infinity));
  const shift = genes.reduce((sum, gene, column) => sum + coefficients[column] * array.means[gene], 0);
  return { coefficients, intercept: plane.intercept - shift };
}
