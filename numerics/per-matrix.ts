import type { Matrix } from "./matrix.ts";

/** Remembers what `derive` makes of a matrix's values for as long as they live, whatever labels go with them. */
export function perMatrix<Source extends Matrix, Derived>(
  derive: (matrix: Source) => Derived,
): (matrix: Source) => Derived {
  const known = new WeakMap<Float64Array, Derived>();
  return (matrix) => {
    const derived = known.get(matrix.values) ?? derive(matrix);
    known.set(matrix.values, derived);
    return derived;
  };
}
