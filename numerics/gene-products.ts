import type { Matrix } from "./matrix.ts";
import { DOUBLE_BYTES, padded, type Workspace, workspace } from "./simd.ts";

type Room = Workspace<ReturnType<typeof layout>>;

export const MOMENTS = 3;

const rooms = new WeakMap<Float64Array, Room>();

/** A gene's values are not padded, so the loops read a little into the next gene's, and past the last one's. */
function layout(samples: number, genes: number) {
  return {
    values: ["f64", samples * genes + padded(1)],
    bySample: ["f64", padded(samples)],
    products: ["f64", padded(samples)],
    byGene: ["f64", MOMENTS * genes],
    listed: ["i32", genes],
  } as const;
}

/** Zeroed values for a matrix, where the SIMD loops can reach them without a copy. */
export function placedValues(samples: number, genes: number): Float64Array {
  const room = workspace(layout(samples, genes));
  const values = room.values.subarray(0, samples * genes);
  rooms.set(values, room);
  return values;
}

/** In place, on a stretch of `placedValues`. It is NaN for all but positive, finite numbers. */
export function takeLog2(placed: Float64Array, start = 0, end = placed.length): void {
  const room = rooms.get(placed);
  if (!room) throw new TypeError("These values are out of the loops' reach.");
  room.loops.takeLog2(room.values.offset + start * DOUBLE_BYTES, end - start);
}

/** With `genes` listed. Values from anywhere else are copied, once. */
function roomOf({ samples, genes: width, values }: Matrix, genes: readonly number[]): Room {
  let room = rooms.get(values);
  if (!room) {
    room = workspace(layout(samples, width));
    room.values.set(values);
    rooms.set(values, room);
  }
  const { listed } = room;
  for (let column = 0; column < genes.length; column++) listed[column] = genes[column];
  return room;
}

/** Σ weight · x over some samples, for each of `genes`. The next call on this matrix overwrites the result. */
export function weightedSums(
  matrix: Matrix,
  genes: readonly number[],
  samples: readonly number[],
  weights: readonly number[],
): Float64Array {
  const { loops, values, bySample, byGene, listed } = roomOf(matrix, genes);
  bySample.fill(0);
  for (let term = 0; term < samples.length; term++) bySample[samples[term]] += weights[term];
  loops.dotsOf(values.offset, matrix.samples, listed.offset, genes.length, bySample.offset, byGene.offset);
  return byGene;
}

/**
 * For each of `genes` in turn Σ weight · d, Σ weight · target · d and Σ weight · d², where d is a value less that of the
 * sample `origin`. Samples of weight 0 have no part in them. The next call on this matrix overwrites the result.
 */
export function weightedMoments(
  matrix: Matrix,
  genes: readonly number[],
  weights: Float64Array,
  target: Float64Array,
  origin: number,
): Float64Array {
  const { loops, values, bySample, products, byGene, listed } = roomOf(matrix, genes);
  bySample.fill(0).set(weights);
  products.set(weights.map((weight, sample) => weight && weight * target[sample]));
  loops.weightedMoments(
    values.offset,
    matrix.samples,
    listed.offset,
    genes.length,
    bySample.offset,
    products.offset,
    origin,
    byGene.offset,
  );
  return byGene;
}

/** Σ coefficient · x over some genes, for each sample. The next call on this matrix overwrites the result. */
export function combination(matrix: Matrix, genes: readonly number[], coefficients: ArrayLike<number>): Float64Array {
  const { loops, values, bySample, byGene, listed } = roomOf(matrix, genes);
  for (let column = 0; column < genes.length; column++) byGene[column] = coefficients[column];
  loops.combine(values.offset, matrix.samples, listed.offset, byGene.offset, genes.length, bySample.offset);
  return bySample;
}
