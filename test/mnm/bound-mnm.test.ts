import fc from "fast-check";
import { expect, test } from "vitest";
import { bestThreshold } from "../../discriminant/mnm/best-threshold.ts";
import { boundMnm } from "../../discriminant/mnm/bound-mnm.ts";
import { ConeSearch } from "../../discriminant/mnm/cone-search.ts";
import { ConflictSearch } from "../../discriminant/mnm/conflict-search.ts";
import { distinctPoints } from "../../discriminant/mnm/distinct-points.ts";
import { scores } from "../../numerics/matrix.ts";
import { seededRandom } from "../../numerics/random.ts";
import { standardise } from "../../numerics/standardise.ts";
import { arrayOfRows, exampleArray } from "../compare/example-array.ts";
import { countErrors } from "../support/count-errors.ts";
import { bruteForceMnm, tiedTables } from "./brute-force.ts";

const allGenes = (array) => [...new Array(array.genes).keys()];

function checkedBounds(input, options?, genes = allGenes(input)) {
  const bounds = boundMnm(standardise(input), genes, options);
  if (!options?.counts) expect(countErrors(input.y, scores(input, genes, bounds.plane))).toBe(bounds.upper);
  return [bounds.lower, bounds.upper];
}

/** One search on its own, with no start and no help from the other. */
function mnmBy(Search, input, counts) {
  const array = standardise(input);
  const genes = allGenes(array);
  const { points, forced } = distinctPoints(array, genes, counts);
  const offer = (direction) => {
    state.cutoff = Math.min(state.cutoff, bestThreshold(array, genes, direction, counts).errors - forced);
  };
  const state = { cutoff: Infinity, work: 2e7, offer };
  offer(genes.map(() => 0));
  expect(new Search(points, state).run()).toBe(true);
  return state.cutoff + forced;
}

function noise(samples, genes) {
  const random = seededRandom(1);
  const rows = Array.from({ length: samples }, () => Array.from({ length: genes }, random.uniform));
  return { rows, labels: rows.map((_, sample) => (sample % 2 ? 1 : -1)) };
}

test("MNM equals brute force on tables full of ties, in any units", () => {
  const units = fc.constantFrom([1, 0], [0.1, 214.8], [1e-6, 0], [1e6, -3e6], [0.3, 1000.1]);
  fc.assert(
    fc.property(tiedTables([1, 3], [4, 11]), units, ({ rows, labels }, [scale, offset]) => {
      const mnm = bruteForceMnm(rows, labels);
      const scaled = rows.map((row) => row.map((value) => offset + scale * value));
      expect(checkedBounds(arrayOfRows(scaled, labels))).toEqual([mnm, mnm]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("each search equals brute force when samples count several times or not at all", () => {
  fc.assert(
    fc.property(tiedTables([1, 3], [4, 10]), ({ rows, labels, counts }) => {
      const mnm = bruteForceMnm(rows, labels, counts);
      const input = arrayOfRows(rows, labels);
      expect(checkedBounds(input, { counts })).toEqual([mnm, mnm]);
      expect([mnmBy(ConeSearch, input, counts), mnmBy(ConflictSearch, input, counts)]).toEqual([mnm, mnm]);
    }),
    { seed: 2, numRuns: 200 },
  );
});

test("the two searches agree on tied tables too large for brute force", () => {
  fc.assert(
    fc.property(tiedTables([2, 5], [20, 36], 3), ({ rows, labels, counts }) => {
      const input = arrayOfRows(rows, labels);
      expect(mnmBy(ConeSearch, input, counts)).toBe(mnmBy(ConflictSearch, input, counts));
    }),
    { seed: 3, numRuns: 100 },
  );
});

test("MNM never rises when a variable is added", () => {
  fc.assert(
    fc.property(tiedTables([2, 8], [10, 30]), ({ rows, labels }) => {
      const input = arrayOfRows(rows, labels);
      let last = Infinity;
      for (let size = 1; size <= input.genes; size++) {
        const [lower, upper] = checkedBounds(input, { budget: 1e9 }, allGenes(input).slice(0, size));
        expect(lower).toBe(upper);
        expect(upper).toBeLessThanOrEqual(last);
        last = upper;
      }
    }),
    { seed: 4, numRuns: 40 },
  );
});

test("versicolor against virginica has MNM 1", () => {
  expect(checkedBounds(exampleArray("iris.csv", ["versicolor", "virginica"]))).toEqual([1, 1]);
});

test("a wide table has one error for each sample that stands in both classes", () => {
  const { rows, labels } = noise(40, 3000);
  rows[1] = rows[0];
  expect(checkedBounds(arrayOfRows(rows, labels))).toEqual([1, 1]);
  rows[3] = rows[2];
  rows[4] = rows[5].map((value, gene) => (value + rows[7][gene]) / 2);
  expect(checkedBounds(arrayOfRows(rows, labels))).toEqual([3, 3]);
});

test.each([4, 9])("a budget that ends early gives bounds around the MNM of %i genes", (genes) => {
  const { rows, labels } = noise(50, genes);
  const input = arrayOfRows(rows, labels);
  const [mnm, proven] = checkedBounds(input, { budget: 1e9 });
  expect(proven).toBe(mnm);
  expect(boundMnm(standardise(input), allGenes(input), { lower: 1, budget: 0 }).lower).toBe(1);
  for (const budget of [0, 1e4, 3e4, 1e5, 3e5, 1e6]) {
    const [lower, upper] = checkedBounds(input, { budget });
    expect(lower).toBeGreaterThan(0);
    expect(lower).toBeLessThanOrEqual(mnm);
    expect(upper).toBeGreaterThanOrEqual(mnm);
  }
});

test("genes that the LSD check found to overlap keep an error, however narrowly they overlap", () => {
  const input = arrayOfRows([[0], [0.5], [1], [1 + 1e-10], [1.5], [2]], [1, 1, 1, -1, -1, -1]);
  expect(checkedBounds(input, { lower: 1 })).toEqual([1, 1]);
  expect(checkedBounds(input, { lower: 1, budget: 0 })).toEqual([1, 1]);
});

test("a huge outlier, which presses a variable's other values together, leaves the bounds true", () => {
  fc.assert(
    fc.property(tiedTables([1, 2], [5, 9]), ({ rows, labels }) => {
      // Any value this far out gives the same MNM, and brute force is exact only on small ones.
      const withOutlier = (outlier) => rows.with(0, rows[0].with(0, outlier));
      const mnm = bruteForceMnm(withOutlier(1000), labels);
      const [lower, upper] = checkedBounds(arrayOfRows(withOutlier(999_999_999_999), labels));
      expect(lower).toBeLessThanOrEqual(mnm);
      expect(upper).toBeGreaterThanOrEqual(mnm);
    }),
    { seed: 5, numRuns: 100 },
  );
});

test("constant and collinear variables in other units change nothing", () => {
  fc.assert(
    fc.property(tiedTables([2, 3], [4, 9]), ({ rows, labels }) => {
      const mnm = bruteForceMnm(rows, labels);
      const padded = rows.map((row) => [0.7, ...row, 214.8 + 0.1 * (row[0] + row[1]), 2.54e-9 * row[0]]);
      expect(checkedBounds(arrayOfRows(padded, labels))).toEqual([mnm, mnm]);
    }),
    { seed: 6, numRuns: 100 },
  );
});
