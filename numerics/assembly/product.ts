import { addScaled, plusProduct } from "./matrix";

export function subtractProduct(
  matrix: usize,
  height: usize,
  count: usize,
  panel: usize,
  depth: usize,
  factors: usize,
  width: usize,
  packed: usize,
): void {
  const bytes = height << 3;
  const gap = width << 3;
  if (count >= 4) pack(panel, bytes, bytes, depth, packed);
  for (; count >= 4; count -= 4, matrix += bytes << 2, factors += 32) {
    const ownFactors = packed + depth * bytes;
    pack(factors, 32, gap, depth, ownFactors);
    for (let row: usize = 0; row < bytes; row += 32) {
      subtractTile(matrix + row, bytes, packed + row * depth, depth, ownFactors);
    }
  }
  for (; count > 0; count--, matrix += bytes, factors += 8) {
    for (let term: usize = 0; term < depth; term++) {
      addScaled(matrix, height, panel + term * bytes, -load<f64>(factors + term * gap));
    }
  }
}

/** Four cells of each term in turn, which is the order in which the tiles read them. */
function pack(terms: usize, bytes: usize, gap: usize, depth: usize, packed: usize): void {
  for (let four = terms; four < terms + bytes; four += 32) {
    for (let term: usize = 0; term < depth; term++, packed += 32) {
      v128.store(packed, v128.load(four + term * gap));
      v128.store(packed, v128.load(four + term * gap, 16), 16);
    }
  }
}

/** Four rows of four columns stay in registers while the panel passes. */
function subtractTile(cell: usize, bytes: usize, panel: usize, depth: usize, factors: usize): void {
  let low0 = f64x2.splat(0);
  let high0 = low0;
  let low1 = low0;
  let high1 = low0;
  let low2 = low0;
  let high2 = low0;
  let low3 = low0;
  let high3 = low0;
  for (const end = factors + (depth << 5); factors < end; factors += 32, panel += 32) {
    const low = v128.load(panel);
    const high = v128.load(panel, 16);
    let factor = v128.load64_splat(factors);
    low0 = plusProduct(low0, factor, low);
    high0 = plusProduct(high0, factor, high);
    factor = v128.load64_splat(factors, 8);
    low1 = plusProduct(low1, factor, low);
    high1 = plusProduct(high1, factor, high);
    factor = v128.load64_splat(factors, 16);
    low2 = plusProduct(low2, factor, low);
    high2 = plusProduct(high2, factor, high);
    factor = v128.load64_splat(factors, 24);
    low3 = plusProduct(low3, factor, low);
    high3 = plusProduct(high3, factor, high);
  }
  subtractFour(cell, low0, high0);
  subtractFour(cell + bytes, low1, high1);
  subtractFour(cell + bytes * 2, low2, high2);
  subtractFour(cell + bytes * 3, low3, high3);
}

function subtractFour(cell: usize, low: v128, high: v128): void {
  v128.store(cell, f64x2.sub(v128.load(cell), low));
  v128.store(cell, f64x2.sub(v128.load(cell, 16), high), 16);
}
