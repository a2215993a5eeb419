/** Six sums of four genes each: with more, V8 runs out of registers and the pass takes half as long again. */
const BLOCK: usize = 24;

function plusPairs(sum: v128, pairs: v128, weights: v128): v128 {
  return i32x4.add(sum, i32x4.dot_i16x8_s(pairs, weights));
}

function storeSizes(out: usize, low: v128, high: v128): v128 {
  const lowSizes = i32x4.abs(low);
  const highSizes = i32x4.abs(high);
  v128.store(out, lowSizes);
  v128.store(out, highSizes, 16);
  return i32x4.max_s(lowSizes, highSizes);
}

export function scoreBlocks(
  cell: usize,
  pairs: usize,
  blocks: usize,
  weights: usize,
  scores: usize,
  peaks: usize,
): void {
  for (; blocks > 0; blocks--, scores += BLOCK << 2, peaks += 16) {
    let sum0 = i32x4.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    let sum4 = sum0;
    let sum5 = sum0;
    for (let pair = weights; pair < weights + (pairs << 2); pair += 4, cell += BLOCK << 2) {
      const weight = v128.load32_splat(pair);
      sum0 = plusPairs(sum0, v128.load(cell), weight);
      sum1 = plusPairs(sum1, v128.load(cell, 16), weight);
      sum2 = plusPairs(sum2, v128.load(cell, 32), weight);
      sum3 = plusPairs(sum3, v128.load(cell, 48), weight);
      sum4 = plusPairs(sum4, v128.load(cell, 64), weight);
      sum5 = plusPairs(sum5, v128.load(cell, 80), weight);
    }
    const low = i32x4.max_s(storeSizes(scores, sum0, sum1), storeSizes(scores + 32, sum2, sum3));
    v128.store(peaks, i32x4.max_s(low, storeSizes(scores + 64, sum4, sum5)));
  }
}

export function countAtLeast(values: usize, count: usize, cutoff: i32): i32 {
  const below = i32x4.splat(cutoff - 1);
  const end = values + (count << 2);
  let counts = i32x4.splat(0);
  for (; values + 16 <= end; values += 16) counts = i32x4.sub(counts, i32x4.gt_s(v128.load(values), below));
  let total = i32x4.extract_lane(counts, 0) + i32x4.extract_lane(counts, 1);
  total += i32x4.extract_lane(counts, 2) + i32x4.extract_lane(counts, 3);
  for (; values < end; values += 4) total += i32(load<i32>(values) >= cutoff);
  return total;
}

export function collectAtLeast(
  scores: usize,
  peaks: usize,
  blocks: usize,
  cutoff: i32,
  slots: usize,
  kept: usize,
): i32 {
  const below = i32x4.splat(cutoff - 1);
  let length: usize = 0;
  for (let block: usize = 0; block < blocks; block++) {
    for (let lanes = i32x4.bitmask(i32x4.gt_s(v128.load(peaks + (block << 4)), below)); lanes; lanes &= lanes - 1) {
      for (let slot = block * BLOCK + ctz(lanes); slot < (block + 1) * BLOCK; slot += 4) {
        const score = load<i32>(scores + (slot << 2));
        store<i32>(slots + (length << 2), slot);
        store<i32>(kept + (length << 2), score);
        length += usize(score >= cutoff);
      }
    }
  }
  return i32(length);
}
