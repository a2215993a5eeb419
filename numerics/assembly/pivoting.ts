import { dot, plusProduct, sumOfLanes } from "./matrix";

/** Where the larger lane of `best` stands among `scores`, or -1 if it is 0. */
function placeOfBest(scores: usize, best: v128): i32 {
  const score = max(f64x2.extract_lane(best, 0), f64x2.extract_lane(best, 1));
  if (!(score > 0)) return -1;
  const wanted = f64x2.splat(score);
  let place = 0;
  let hits = 0;
  for (; !hits; place += 4, scores += 32) {
    const low = i64x2.bitmask(f64x2.eq(v128.load(scores), wanted));
    hits = low | (i64x2.bitmask(f64x2.eq(v128.load(scores, 16), wanted)) << 2);
  }
  return place - 4 + ctz(hits);
}

/** How far two values are out of their bounds. */
function excessAt(place: usize, gap: usize): v128 {
  const values = v128.load(place);
  return f64x2.pmax(f64x2.sub(v128.load(place + gap), values), f64x2.sub(values, v128.load(place + gap * 2)));
}

/** The squared length of a column's first rows. */
function squaredLength(cell: usize, rows: usize): f64 {
  let sum0 = f64x2.splat(0);
  let sum1 = sum0;
  for (const end = cell + (rows << 3); cell < end; cell += 32) {
    const low = v128.load(cell);
    const high = v128.load(cell, 16);
    sum0 = plusProduct(sum0, low, low);
    sum1 = plusProduct(sum1, high, high);
  }
  return sumOfLanes(f64x2.add(sum0, sum1));
}

export function steepestOutlier(
  matrix: usize,
  height: usize,
  sampled: usize,
  count: usize,
  bounded: usize,
  gap: usize,
  tolerance: f64,
): i32 {
  // Listed first and without a branch, since which values are out of bounds is all but random.
  const outliers = bounded + gap * 3;
  const scores = bounded + gap * 4;
  let found: usize = 0;
  for (let place: usize = 0; place < count; place += 2) {
    const excess = excessAt(bounded + (place << 3), gap);
    const isOutside = i64x2.bitmask(f64x2.gt(excess, f64x2.splat(tolerance)));
    store<usize>(outliers + found, place);
    v128.store64_lane(scores + found, excess, 0);
    found += (isOutside & 1) << 3;
    store<usize>(outliers + found, place + 1);
    v128.store64_lane(scores + found, excess, 1);
    found += (isOutside & 2) << 2;
  }
  let best: u64 = 0;
  let steepest = -1;
  for (let entry: usize = 0; entry < found; entry += 8) {
    const place = load<usize>(outliers + entry);
    const excess = load<f64>(scores + entry);
    // Positive doubles are ordered as their bits are, and integers are compared without a branch.
    const score = reinterpret<u64>((excess * excess) / (1 + squaredLength(matrix + ((place * height) << 3), sampled)));
    steepest = select<i32>(i32(place), steepest, score > best);
    best = select<u64>(score, best, score > best);
  }
  return steepest;
}

export function openDots(matrix: usize, height: usize, count: usize, vector: usize, bounded: usize, gap: usize): void {
  for (let place = bounded; place < bounded + (count << 3); place += 8, matrix += height << 3) {
    const lower = load<f64>(place + gap);
    if (lower > f64.NEGATIVE_INFINITY && load<f64>(place + gap * 2) > lower)
      store<f64>(place, dot(matrix, vector, height));
  }
}

export function worstOutlier(bounded: usize, gap: usize, count: usize, tolerance: f64): i32 {
  const least = f64x2.splat(tolerance);
  const one = f64x2.splat(1);
  let best = f64x2.splat(0);
  for (let place = bounded; place < bounded + (count << 3); place += 16) {
    const excess = excessAt(place, gap);
    const steepness = f64x2.div(f64x2.mul(excess, excess), f64x2.add(one, v128.load(place + gap * 3)));
    const scores = v128.and(steepness, f64x2.gt(excess, least));
    v128.store(place + gap * 4, scores);
    best = f64x2.pmax(best, scores);
  }
  return placeOfBest(bounded + gap * 4, best);
}

export function nearestBound(
  bounded: usize,
  gap: usize,
  count: usize,
  rates: usize,
  sign: f64,
  leastRate: f64,
  slack: f64,
): i32 {
  const signs = f64x2.splat(sign);
  const least = f64x2.splat(leastRate);
  const slacks = f64x2.splat(slack);
  const zero = f64x2.splat(0);
  let best = zero;
  for (let place = bounded; place < bounded + (count << 3); place += 16, rates += 16) {
    const values = v128.load(place);
    const rate = f64x2.mul(signs, v128.load(rates));
    const speed = f64x2.pmax(rate, f64x2.sub(zero, rate));
    const above = f64x2.sub(v128.load(place + gap * 2), values);
    const room = v128.bitselect(above, f64x2.sub(values, v128.load(place + gap)), f64x2.gt(rate, zero));
    const scores = v128.and(f64x2.div(speed, f64x2.add(f64x2.pmax(room, zero), slacks)), f64x2.gt(speed, least));
    v128.store(place + gap * 4, scores);
    best = f64x2.pmax(best, scores);
  }
  return placeOfBest(bounded + gap * 4, best);
}
