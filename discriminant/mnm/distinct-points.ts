import type { TwoClassArray } from "../../numerics/matrix.ts";

/** Distinct samples. Getting one wrong costs its weight. */
export interface Points extends TwoClassArray {
  weights: Int32Array;
}

/**
 * Merges equal samples. Where both classes share a place, one of them is wrong there whatever the hyperplane: the
 * smaller count is `forced`, and only the surplus of the other class is left to decide.
 */
export function distinctPoints(
  array: TwoClassArray,
  genes: readonly number[],
  counts: ArrayLike<number>,
): { points: Points; forced: number } {
  const { samples, values, y } = array;
  const compare = (sample: number, other: number): number => {
    for (const gene of genes) {
      const difference = values[gene * samples + sample] - values[gene * samples + other];
      if (difference !== 0) return difference;
    }
    return 0;
  };
  const places: { sample: number; surplus: number }[] = [];
  let total = 0;
  for (const sample of [...y.keys()].sort(compare)) {
    const last = places.at(-1);
    if (last && compare(last.sample, sample) === 0) last.surplus += y[sample] * counts[sample];
    else places.push({ sample, surplus: y[sample] * counts[sample] });
    total += counts[sample];
  }
  const open = places.filter(({ surplus }) => surplus !== 0).sort((a, b) => a.sample - b.sample);
  const weights = Int32Array.from(open, ({ surplus }) => Math.abs(surplus));
  const matrix = { samples: open.length, genes: genes.length, values: new Float64Array(open.length * genes.length) };
  let cell = 0;
  for (const gene of genes) for (const { sample } of open) matrix.values[cell++] = values[gene * samples + sample];
  return {
    points: { ...matrix, y: Int8Array.from(open, ({ surplus }) => Math.sign(surplus)), weights },
    forced: weights.reduce((rest, weight) => rest - weight, total) / 2,
  };
}
