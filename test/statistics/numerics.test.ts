import { median, range } from "d3-array";
import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { productsWith } from "../../numerics/column-products.ts";
import { placedValues, takeLog2 } from "../../numerics/gene-products.ts";
import { selectMedian, selectRank, sortRising } from "../../numerics/order-statistics.ts";
import { seededRandom } from "../../numerics/random.ts";
import { toDigits } from "../../numerics/rounding.ts";
import { symmetricEigen } from "../../numerics/symmetric-eigen.ts";
import { dot } from "../../numerics/vectors.ts";

const { uniform, below } = seededRandom(1, "numerics");

test("the SIMD logarithm has the bits of Math.log2", () => {
  const given = [1, 2, 1024, Math.SQRT2, 1 + 2 ** -52, Number.NaN, -1, 1e300];
  while (given.length < 200_001) given.push(1 + below(5000) / (0.2 + uniform()), 2 ** (80 * uniform() - 40));
  given.push(3);
  const values = placedValues(1, given.length);
  values.set(given);
  takeLog2(values);
  expect(given.filter((value, place) => !Object.is(values[place], Math.log2(value)))).toEqual([]);
});

test("selection and sorting agree with the built-in sort, with and without ties", () => {
  for (let trial = 0; trial < 200; trial++) {
    const kinds = [1, 2, 5, 1e9][trial % 4];
    const values = Float64Array.from(range(1 + below(60)), () => below(kinds));
    const rank = below(values.length);
    expect(selectRank(values.slice(), rank)).toBe(values.toSorted()[rank]);
    expect(sortRising(values.slice())).toEqual(values.toSorted());
    expect(selectMedian(values.slice())).toBe(median(values));
  }
});

test("rounding to digits gives the number of toPrecision's text", () => {
  const given = [0, 1, -1000, 0.1, 999.99995, 1.0000005, 12_345.5, 1e-300, 1e22, Infinity, Number.NaN];
  for (let trial = 0; trial < 20_000; trial++) given.push((uniform() - 0.5) * 10 ** (below(40) - 25), below(2e8) / 2e4);
  for (const digits of [5, 7])
    expect(given.filter((value) => !Object.is(toDigits(value, digits), Number(value.toPrecision(digits))))).toEqual([]);
});

test("the eigenvalues are ml-matrix's, and the vectors an orthonormal basis of theirs, at any rank", () => {
  const product = (size: number, rank: number) => {
    const factor = new Matrix(range(size).map(() => range(rank).map(() => uniform() - 0.5)));
    return factor.mmul(factor.transpose());
  };
  const tables = [product(1, 1), product(2, 3), product(30, 100), product(30, 4), Matrix.eye(5), Matrix.ones(40, 40)];
  for (const table of [...tables, Matrix.zeros(3, 3)]) {
    const { values, vector } = symmetricEigen(new Float64Array(table.to1DArray()), table.rows);
    const wanted = new EigenvalueDecomposition(table, { assumeSymmetric: true }).realEigenvalues.toReversed();
    for (const [place, value] of values.entries()) expect(value).toBeCloseTo(wanted[place], 11);
    const vectors = new Matrix(values.map((_, place) => [...vector(place)]));
    expect(vectors.mmul(vectors.transpose()).sub(Matrix.eye(table.rows)).norm()).toBeLessThan(1e-12);
    expect(vectors.mmul(table).sub(Matrix.diag(values).mmul(vectors)).norm()).toBeLessThan(1e-11);
  }
});

test("the products of columns owe nothing to the columns asked about before", () => {
  for (const height of [9, 50, 3, 9]) {
    const columns = range(1 + below(9)).map(() => Float64Array.from(range(height), uniform));
    for (const [place, column] of columns.entries())
      expect(productsWith(columns, 0)[place]).toBeCloseTo(dot(column, columns[0]), 12);
  }
});
