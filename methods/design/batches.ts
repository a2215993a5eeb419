import { groups, min, range, sum } from "d3-array";

/** Three samples of each of two classes. */
export const SMALLEST_MIXED_BLOCK = 6;

export interface BatchRow<Batch> {
  batch: Batch;
  /** Its samples of class 1 and of class 2. */
  sizes: [number, number];
}

export function classesByBatch<Batch>(y: Int8Array, batches: readonly Batch[]): BatchRow<Batch>[] {
  return groups(range(y.length), (sample) => batches[sample]).map(([batch, samples]) => {
    const first = samples.filter((sample) => y[sample] > 0).length;
    return { batch, sizes: [first, samples.length - first] };
  });
}

/**
 * How far batch and class go together, in percent: 0 if both classes are spread over the batches alike, and 100 if no
 * batch holds both. It is the share of a class that would have to change batch for the two to match.
 */
export function batchOverlap(rows: readonly { sizes: readonly number[] }[]): number {
  const totals = rows[0].sizes.map((_, label) => sum(rows, ({ sizes }) => sizes[label]));
  return 100 * (1 - sum(rows, ({ sizes }) => min(sizes, (size, label) => size / totals[label])));
}

/** A sample or two of another class may only have the wrong label. */
export function holdsSeveralClasses(
  samples: readonly number[],
  labels: readonly number[],
  fewest = SMALLEST_MIXED_BLOCK / 2,
): boolean {
  return groups(samples, (sample) => labels[sample]).filter(([, own]) => own.length >= fewest).length > 1;
}
