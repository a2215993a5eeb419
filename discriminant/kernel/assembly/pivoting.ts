import { dot } from "./matrix";

/** Where the larger lane of `best` stands among `scores`, or -1 if it is 0. */
function placeOfBest(scores: usize, best: v128): i32 {
  const score = max(f64x2.extract_lane(best, 0), f64x2.extract_lane(best, 1));
  if (!(score > 0)) return -1;
  let place = 0;
  while (load<f64>(scores + (place << 3)) !== score) place++;
  return place;
}

export function outlierLengths(
  matrix: usize,
  height: usize,
  sampled: usize,
  count: usize,
  bounded: usize,
  gap: usize,
  tolerance: f64,
): void {
  for (let place = bounded; place < bounded + (count << 3); place += 8, matrix += height << 3) {
    const value = load<f64>(place);
    const isOutside =
      i32(load<f64>(place + gap) - value > tolerance) | i32(value - load<f64>(place + gap * 2) > tolerance);
    if (isOutside) store<f64>(place + gap * 3, dot(matrix, matrix, sampled));
  }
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
    const values = v128.load(place);
    const excess = f64x2.pmax(f64x2.sub(v128.load(place + gap), values), f64x2.sub(values, v128.load(place + gap * 2)));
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
