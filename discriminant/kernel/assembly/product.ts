import { addScaled, plusProduct } from "./matrix";

/** The bytes from one column's factors to the next: 32 doubles. */
const GAP: usize = 256;

export function subtractProduct(
  matrix: usize,
  height: usize,
  count: usize,
  panel: usize,
  depth: usize,
  factors: usize,
): void {
  const bytes = height << 3;
  for (; count >= 4; count -= 4, matrix += bytes << 2, factors += GAP << 2) {
    for (let row: usize = 0; row < bytes; row += 32) subtractTile(matrix + row, bytes, panel + row, depth, factors);
  }
  for (; count > 0; count--, matrix += bytes, factors += GAP) {
    for (let term: usize = 0; term < depth; term++) {
      addScaled(matrix, height, panel + term * bytes, -load<f64>(factors + (term << 3)));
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
  for (const end = factors + (depth << 3); factors < end; factors += 8, panel += bytes) {
    const low = v128.load(panel);
    const high = v128.load(panel, 16);
    let factor = v128.load64_splat(factors);
    low0 = plusProduct(low0, factor, low);
    high0 = plusProduct(high0, factor, high);
    factor = v128.load64_splat(factors, GAP);
    low1 = plusProduct(low1, factor, low);
    high1 = plusProduct(high1, factor, high);
    factor = v128.load64_splat(factors, GAP * 2);
    low2 = plusProduct(low2, factor, low);
    high2 = plusProduct(high2, factor, high);
    factor = v128.load64_splat(factors, GAP * 3);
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
