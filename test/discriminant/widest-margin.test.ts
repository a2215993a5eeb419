import fc from "fast-check";
import { expect, test } from "vitest";
import { fitSet } from "../../discriminant/kernel/fit-set.ts";
import { widestMargin } from "../../discriminant/kernel/widest-margin.ts";
import { drawTrainingSamples } from "../../discriminant/method1/draws.ts";
import { Method1 } from "../../discriminant/method1/method1.ts";
import { leastAlong, separates } from "./oracle.ts";
import { allGenes, arrayOf, margins, nearlyTouching, synthetic, tables } from "./tables.ts";

const drawn = (counts) => [...counts.keys()].filter((sample) => counts[sample] > 0);

test("a subset of samples gets its widest margin, or a minimal conflict", async () => {
  const answers = new Set();
  await fc.assert(
    fc.asyncProperty(fc.oneof(tables(60, 12), tables(30, 60)), async (table) => {
      const array = synthetic(table);
      const genes = allGenes(array);
      const samples = drawn(drawTrainingSamples(array.y, 3, table.seed)[0]);
      const result = widestMargin(array, genes, samples);
      answers.add(result.separable);
      if (result.separable) {
        const { coefficients } = result.plane;
        const all = margins(array, array.y, genes, result.plane);
        expect(Math.min(...samples.map((sample) => all[sample]))).toBeCloseTo(1, 7);
        expect((await leastAlong(array, genes, coefficients, samples)) / Math.hypot(...coefficients) ** 2).toBeCloseTo(
          1,
          5,
        );
        return;
      }
      expect(samples).toEqual(expect.arrayContaining(result.conflict));
      expect(await separates(array, genes, result.conflict)).toBe(false);
      for (const spared of result.conflict) {
        expect(
          await separates(
            array,
            genes,
            result.conflict.filter((sample) => sample !== spared),
          ),
        ).toBe(true);
      }
    }),
    { seed: 1, numRuns: 250 },
  );
  expect(answers.size).toBe(2);
});

test.each([1e-4, 1e-8, 0, -1e-8])("classes that are %d apart", (gap) => {
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 10 }), (seed, genes) => {
      const array = nearlyTouching({ seed, samples: 50, genes, gap });
      expect(widestMargin(array, allGenes(array)).separable).toBe(gap > 0);
      if (gap > 0)
        expect(new Method1(array, allGenes(array)).errors(drawTrainingSamples(array.y, 5, 1)).trainErrors).toEqual([
          0, 0, 0, 0, 0,
        ]);
    }),
    { seed: 2, numRuns: 100 },
  );
});

test("a set's discriminant and RatioSV, worked by hand", () => {
  const fit = fitSet(arrayOf([[100, 110, 120, 140, 150, 200]], [-1, -1, -1, 1, 1, 1]), [0]);
  expect(fit.coefficients[0]).toBeCloseTo(0.1, 12);
  expect(fit.intercept).toBeCloseTo(-13, 10);
  expect(fit.ratioSv).toBeCloseTo(20, 10);
});

test("genes that do not separate have no discriminant", () => {
  expect(() => fitSet(arrayOf([[1, 3, 2, 4]], [1, 1, -1, -1]), [0])).toThrow(/positions 1 do not separate/);
});

test("Method1's warm starts give what fitting each draw from scratch gives", () => {
  fc.assert(
    fc.property(fc.oneof(tables(30, 30), tables(150, 100), tables(12, 600)), (table) => {
      const array = synthetic(table);
      const genes = allGenes(array).filter((gene) => array.scales[gene] > 0);
      fc.pre(widestMargin(array, genes).separable);
      const draws = drawTrainingSamples(array.y, 4, table.seed);
      const { trainErrors, testErrors, planes } = new Method1(array, genes).fits(draws);
      for (const [fold, counts] of draws.entries()) {
        const expected = margins(array, array.y, genes, widestMargin(array, genes, drawn(counts)).plane);
        const actual = margins(array.input, array.y, genes, planes[fold]);
        const worst = Math.max(
          ...actual.map((margin, sample) => Math.abs(margin - expected[sample]) / (1 + Math.abs(margin))),
        );
        expect(worst).toBeLessThan(1e-6);
        expect([trainErrors[fold], testErrors[fold]]).toEqual([0, expected.filter((margin) => margin < 1e-7).length]);
      }
    }),
    { seed: 3, numRuns: 150 },
  );
});

test.each([0.1, 1 / 3, 7, 1e-6])("a sample on the hyperplane is an error, in units of %d", (unit) => {
  const values = [0, 1, 2, 3, 4, 9].map((value) => value * unit);
  for (const middle of [1, -1]) {
    const { testErrors } = new Method1(arrayOf([values], [1, 1, middle, -1, -1, -1]), [0]).errors([[1, 2, 0, 1, 1, 1]]);
    expect(testErrors).toEqual([1]);
  }
});

test("draws use every sample once for each fold, keep the class sizes, and follow the seed", () => {
  const y = Int8Array.from([1, -1, -1, 1, 1, -1, -1, -1]);
  const draws = drawTrainingSamples(y, 10, 1);
  expect(Array.from(y, (_, sample) => draws.reduce((sum, counts) => sum + counts[sample], 0))).toEqual(
    new Array(8).fill(10),
  );
  for (const counts of draws) expect(counts.reduce((sum, count, sample) => sum + count * y[sample], 0)).toBe(-2);
  expect(drawTrainingSamples(y, 10, 1)).toEqual(draws);
  expect(drawTrainingSamples(y, 10, 2)).not.toEqual(draws);
});
