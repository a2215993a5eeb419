export function sumOfLanes(lanes: v128): f64 {
  return f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
}

export function plusProduct(sum: v128, left: v128, right: v128): v128 {
  return f64x2.add(sum, f64x2.mul(left, right));
}

export function combine(matrix: usize, height: usize, columns: usize, weights: usize, count: usize, out: usize): void {
  const bytes = height << 3;
  let row: usize = 0;
  for (; row + 96 <= bytes; row += 96) {
    let sum0 = f64x2.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    let sum4 = sum0;
    let sum5 = sum0;
    for (let term: usize = 0; term < count; term++) {
      const cell = matrix + row + load<u32>(columns + (term << 2)) * bytes;
      const weight = v128.load64_splat(weights + (term << 3));
      sum0 = plusProduct(sum0, weight, v128.load(cell));
      sum1 = plusProduct(sum1, weight, v128.load(cell, 16));
      sum2 = plusProduct(sum2, weight, v128.load(cell, 32));
      sum3 = plusProduct(sum3, weight, v128.load(cell, 48));
      sum4 = plusProduct(sum4, weight, v128.load(cell, 64));
      sum5 = plusProduct(sum5, weight, v128.load(cell, 80));
    }
    v128.store(out + row, sum0);
    v128.store(out + row, sum1, 16);
    v128.store(out + row, sum2, 32);
    v128.store(out + row, sum3, 48);
    v128.store(out + row, sum4, 64);
    v128.store(out + row, sum5, 80);
  }
  for (; row < bytes; row += 32) {
    let sum0 = f64x2.splat(0);
    let sum1 = sum0;
    for (let term: usize = 0; term < count; term++) {
      const cell = matrix + row + load<u32>(columns + (term << 2)) * bytes;
      const weight = v128.load64_splat(weights + (term << 3));
      sum0 = plusProduct(sum0, weight, v128.load(cell));
      sum1 = plusProduct(sum1, weight, v128.load(cell, 16));
    }
    v128.store(out + row, sum0);
    v128.store(out + row, sum1, 16);
  }
}

export function dot(left: usize, right: usize, height: usize): f64 {
  const end = left + (height << 3);
  let sum0 = f64x2.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  for (; left + 64 <= end; left += 64, right += 64) {
    sum0 = plusProduct(sum0, v128.load(left), v128.load(right));
    sum1 = plusProduct(sum1, v128.load(left, 16), v128.load(right, 16));
    sum2 = plusProduct(sum2, v128.load(left, 32), v128.load(right, 32));
    sum3 = plusProduct(sum3, v128.load(left, 48), v128.load(right, 48));
  }
  if (left < end) {
    sum0 = plusProduct(sum0, v128.load(left), v128.load(right));
    sum1 = plusProduct(sum1, v128.load(left, 16), v128.load(right, 16));
  }
  return sumOfLanes(f64x2.add(f64x2.add(sum0, sum1), f64x2.add(sum2, sum3)));
}

function plusFour(sum: v128, cell: usize, low: v128, high: v128): v128 {
  return f64x2.add(sum, plusProduct(f64x2.mul(low, v128.load(cell)), high, v128.load(cell, 16)));
}

function sumsOfLanes(first: v128, second: v128): v128 {
  return f64x2.add(v128.shuffle<f64>(first, second, 0, 2), v128.shuffle<f64>(first, second, 1, 3));
}

export function dots(matrix: usize, height: usize, count: usize, vector: usize, out: usize): void {
  const bytes = height << 3;
  for (; count >= 4; count -= 4, matrix += bytes << 2, out += 32) {
    let sum0 = f64x2.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    for (let row: usize = 0; row < bytes; row += 32) {
      const low = v128.load(vector + row);
      const high = v128.load(vector + row, 16);
      sum0 = plusFour(sum0, matrix + row, low, high);
      sum1 = plusFour(sum1, matrix + row + bytes, low, high);
      sum2 = plusFour(sum2, matrix + row + bytes * 2, low, high);
      sum3 = plusFour(sum3, matrix + row + bytes * 3, low, high);
    }
    v128.store(out, sumsOfLanes(sum0, sum1));
    v128.store(out, sumsOfLanes(sum2, sum3), 16);
  }
  for (; count > 0; count--, matrix += bytes, out += 8) store<f64>(out, dot(matrix, vector, height));
}

export function dotsOf(matrix: usize, height: usize, columns: usize, count: usize, vector: usize, out: usize): void {
  for (const end = out + (count << 3); out < end; out += 8, columns += 4) {
    store<f64>(out, dot(matrix + ((load<usize>(columns) * height) << 3), vector, (height + 3) & ~3));
  }
}

export function setScaled(target: usize, height: usize, vector: usize, scale: f64): void {
  const factor = f64x2.splat(scale);
  for (let row: usize = 0; row < height << 3; row += 32) {
    v128.store(target + row, f64x2.mul(factor, v128.load(vector + row)));
    v128.store(target + row, f64x2.mul(factor, v128.load(vector + row, 16)), 16);
  }
}

function addFour(cell: usize, factor: v128, low: v128, high: v128): void {
  v128.store(cell, plusProduct(v128.load(cell), factor, low));
  v128.store(cell, plusProduct(v128.load(cell, 16), factor, high), 16);
}

export function addScaled(target: usize, height: usize, vector: usize, scale: f64): void {
  const factor = f64x2.splat(scale);
  for (let row: usize = 0; row < height << 3; row += 32) {
    addFour(target + row, factor, v128.load(vector + row), v128.load(vector + row, 16));
  }
}

export function addOuter(matrix: usize, height: usize, count: usize, vector: usize, factors: usize, scale: f64): void {
  const bytes = height << 3;
  for (; count >= 4; count -= 4, matrix += bytes << 2, factors += 32) {
    const factor0 = f64x2.splat(scale * load<f64>(factors));
    const factor1 = f64x2.splat(scale * load<f64>(factors, 8));
    const factor2 = f64x2.splat(scale * load<f64>(factors, 16));
    const factor3 = f64x2.splat(scale * load<f64>(factors, 24));
    for (let row: usize = 0; row < bytes; row += 32) {
      const low = v128.load(vector + row);
      const high = v128.load(vector + row, 16);
      addFour(matrix + row, factor0, low, high);
      addFour(matrix + row + bytes, factor1, low, high);
      addFour(matrix + row + bytes * 2, factor2, low, high);
      addFour(matrix + row + bytes * 3, factor3, low, high);
    }
  }
  for (; count > 0; count--, matrix += bytes, factors += 8)
    addScaled(matrix, height, vector, scale * load<f64>(factors));
}

export function copyRow(matrix: usize, height: usize, count: usize, row: usize, out: usize): void {
  let cell = matrix + (row << 3);
  for (const end = out + (count << 3); out < end; out += 8, cell += height << 3) store<f64>(out, load<f64>(cell));
}

export function exchange(matrix: usize, height: usize, count: usize, row: usize, column: usize, rowCells: usize): void {
  const bytes = height << 3;
  const pivots = matrix + column * bytes;
  const pivot = load<f64>(pivots + (row << 3));
  const inverse = 1 / pivot;
  // With one more in its own place, the update turns the pivot's row into -row / pivot.
  store<f64>(pivots + (row << 3), pivot + 1);
  addOuter(matrix, height, column, pivots, rowCells, -inverse);
  addOuter(pivots + bytes, height, count - column - 1, pivots, rowCells + ((column + 1) << 3), -inverse);
  setScaled(pivots, height, pivots, inverse);
  store<f64>(pivots + (row << 3), inverse);
}

export function rowLengths(matrix: usize, height: usize, count: usize, out: usize): void {
  const bytes = height << 3;
  for (let row: usize = 0; row < bytes; row += 32) {
    let sum0 = f64x2.splat(0);
    let sum1 = sum0;
    for (let cell = matrix + row, end = cell + count * bytes; cell < end; cell += bytes) {
      const low = v128.load(cell);
      const high = v128.load(cell, 16);
      sum0 = plusProduct(sum0, low, low);
      sum1 = plusProduct(sum1, high, high);
    }
    v128.store(out + row, sum0);
    v128.store(out + row, sum1, 16);
  }
}
