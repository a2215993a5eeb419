import fc from "fast-check";
import { expect, test } from "vitest";
import { softMargin, tallSoftMargin } from "../../discriminant/kernel/soft-margin.ts";
import { scores } from "../../numerics/matrix.ts";
import { seededRandom } from "../../numerics/random.ts";
import { standardise } from "../../numerics/standardise.ts";
import { arrayOfRows, exampleArray } from "./example-array.ts";
import reference from "./fixtures/scikit-learn.json" with { type: "json" };

function objective(array, plane, cost) {
  const fitted = scores(array, [...plane.coefficients.keys()], plane);
  const loss = fitted.reduce((total, score, sample) => total + Math.max(0, 1 - array.y[sample] * score), 0);
  return Math.hypot(...plane.coefficients) ** 2 / 2 + cost * loss;
}

test.each(reference.cases)("agrees with scikit-learn on $file, variables $variables", (known) => {
  const array = standardise(exampleArray(known.file, known.classes, known.variables, known.samples));
  // LIBSVM keeps inner products in single precision, which shows at a high cost.
  for (const [cost, expected, tolerance] of [
    [1, known.svm1, 1e-4],
    [10_000, known.svm10000, 2e-2],
  ]) {
    const plane = softMargin(array, cost);
    const gaps = plane.coefficients.map((value, gene) => value - expected.coefficients[gene]);
    expect(Math.hypot(...gaps, plane.intercept - expected.intercept)).toBeLessThan(
      tolerance * Math.hypot(...plane.coefficients),
    );
    expect(objective(array, plane, cost)).toBeLessThanOrEqual(objective(array, expected, cost) * (1 + 1e-9));
  }
});

test("no nearby hyperplane is better, on tall and wide tables full of ties", () => {
  const table = fc.integer({ min: 1, max: 12 }).chain((genes) =>
    fc.array(fc.array(fc.integer({ min: 0, max: 2 }), { minLength: genes, maxLength: genes }), {
      minLength: 2,
      maxLength: 40,
      size: "max",
    }),
  );
  const nudges = fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 13, maxLength: 13 });
  fc.assert(
    fc.property(table, fc.constantFrom(0.01, 1, 10_000), nudges, (rows, cost, nudge) => {
      const labels = rows.map((_, sample) => (sample % 3 ? 1 : -1));
      const array = arrayOfRows(rows, labels);
      const plane = softMargin(array, cost);
      for (const size of [1e-4, -1e-4]) {
        const coefficients = plane.coefficients.map((value, gene) => value + size * nudge[gene]);
        const nearby = objective(array, { coefficients, intercept: plane.intercept + size * nudge[12] }, cost);
        expect(objective(array, plane, cost)).toBeLessThanOrEqual(nearby * (1 + 1e-8));
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([0, 1, 9])("a tall table's quicker start leads to the same optimum (shift %i)", (shift) => {
  const random = seededRandom(shift);
  const labels = Array.from({ length: 2400 }, (_, sample) => (sample % 3 ? 1 : -1));
  const rows = labels.map((label) => [0, 1].map(() => Math.floor(6 * random.uniform()) + shift * label));
  const array = arrayOfRows(rows, labels);
  expect(objective(array, tallSoftMargin(array, 1), 1)).toBeCloseTo(objective(array, softMargin(array, 1), 1), 6);
});
