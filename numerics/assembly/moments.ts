import { plusProduct, sumOfLanes } from "./matrix";

export function weightedMoments(
  matrix: usize,
  height: usize,
  columns: usize,
  count: usize,
  weights: usize,
  products: usize,
  origin: usize,
  out: usize,
): void {
  const zero = f64x2.splat(0);
  for (const end = columns + (count << 2); columns < end; columns += 4, out += 24) {
    const gene = matrix + ((load<usize>(columns) * height) << 3);
    const level = v128.load64_splat(gene + (origin << 3));
    let sum = zero;
    let effect = zero;
    let squares = zero;
    for (let row: usize = 0; row < height << 3; row += 16) {
      const weight = v128.load(weights + row);
      // Masked and not just multiplied by 0, since a sample that is held out may have a gap.
      const value = v128.and(f64x2.sub(v128.load(gene + row), level), f64x2.ne(weight, zero));
      const weighted = f64x2.mul(weight, value);
      sum = f64x2.add(sum, weighted);
      effect = plusProduct(effect, v128.load(products + row), value);
      squares = plusProduct(squares, weighted, value);
    }
    store<f64>(out, sumOfLanes(sum));
    store<f64>(out, sumOfLanes(effect), 8);
    store<f64>(out, sumOfLanes(squares), 16);
  }
}
