import { DOUBLE_BYTES, type Loops, type Placed, padded } from "../../numerics/simd.ts";

/** Every step overshoots by this much, which breaks ties towards large pivots and keeps tied data from cycling. */
const OVERSHOOT = 1e-12;
/** Values, lower and upper bounds, lengths, and the loops' scratch. */
const ARRAYS = 5;

/** Values that should lie between bounds, with the two searches that every pivoting method makes among them. */
export class BoundedValues {
  count = 0;
  /** Places past `count` hold 0 between bounds of 0. */
  readonly values: Float64Array;
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  /** The squared length of the edge along which each value would be repaired. */
  readonly lengths: Float64Array;
  private readonly loops: Loops;
  readonly offset: number;
  readonly lengthsOffset: number;
  private readonly gap: number;

  /** The length of the workspace array that holds this many values. */
  static room(capacity: number): number {
    return ARRAYS * padded(capacity);
  }

  constructor(loops: Loops, room: Placed<Float64Array>) {
    const capacity = room.length / ARRAYS;
    this.loops = loops;
    this.offset = room.offset;
    this.gap = capacity * DOUBLE_BYTES;
    this.lengthsOffset = this.offset + 3 * this.gap;
    this.values = room.subarray(0, capacity);
    this.lower = room.subarray(capacity, 2 * capacity);
    this.upper = room.subarray(2 * capacity, 3 * capacity);
    this.lengths = room.subarray(3 * capacity, 4 * capacity);
  }

  bound(place: number, lower: number, upper: number): void {
    this.lower[place] = lower;
    this.upper[place] = upper;
  }

  resize(count: number): void {
    for (let place = count; place < this.count; place++) {
      this.values[place] = 0;
      this.bound(place, 0, 0);
    }
    this.count = count;
  }

  /** Moves the last value into this one's place. */
  remove(place: number): void {
    const last = this.count - 1;
    this.values[place] = this.values[last];
    this.bound(place, this.lower[last], this.upper[last]);
    this.resize(last);
  }

  length(): number {
    return Math.sqrt(this.loops.dot(this.offset, this.offset, padded(this.count)));
  }

  /** values += step · rates. */
  move(rates: number, step: number): void {
    this.loops.addScaled(this.offset, padded(this.count), rates, step);
  }

  /** As `worst`, where an edge is the first `sampled` rows of the value's column of a matrix. It spoils `lengths`. */
  steepest(matrix: number, height: number, sampled: number, tolerance: number): number {
    return this.loops.steepestOutlier(matrix, height, sampled, this.count, this.offset, this.gap, tolerance);
  }

  /** Each value that has a lower bound and room above it becomes its column of a matrix · vector. */
  refreshOpen(matrix: number, height: number, vector: number): void {
    this.loops.openDots(matrix, height, this.count, vector, this.offset, this.gap);
  }

  /** The value that is furthest out of bounds for the length of its edge, or -1 if none is out by `tolerance`. */
  worst(tolerance: number): number {
    return this.loops.worstOutlier(this.offset, this.gap, this.count, tolerance);
  }

  /** The first value to reach a bound when all move by sign · rates, or -1. Rates up to `leastRate` count as 0. */
  firstToBound(rates: number, sign: number, leastRate: number): number {
    return this.loops.nearestBound(this.offset, this.gap, this.count, rates, sign, leastRate, OVERSHOOT);
  }

  /** How long a value that moves at this rate takes to reach its bound. */
  timeToBound(place: number, rate: number): number {
    const room = rate > 0 ? this.upper[place] - this.values[place] : this.values[place] - this.lower[place];
    return (Math.max(room, 0) + OVERSHOOT) / Math.abs(rate);
  }
}
