import fc from "fast-check";
import { expect, test } from "vitest";
import { checkLsd } from "../../discriminant/splits/check-lsd.ts";
import { leastCost } from "./oracle.ts";
import { allGenes, arrayOf, margins, nearlyTouching, synthetic, tables } from "./tables.ts";

function expectEvidence(array, result) {
  if (result.separable) {
    expect(Math.min(...margins(array.input, array.y, result.genes, result.plane))).toBeGreaterThan(0.99);
    return;
  }
  const weighted = (value) => result.weights.reduce((sum, weight, sample) => sum + weight * value(sample), 0);
  expect(Math.min(...result.weights)).toBeGreaterThanOrEqual(0);
  for (const label of [1, -1]) expect(weighted((sample) => Number(array.y[sample] === label))).toBeCloseTo(1, 10);
  const gaps = allGenes(array).map((gene) =>
    weighted((sample) => array.y[sample] * array.values[gene * array.samples + sample]),
  );
  expect(Math.max(...gaps.map(Math.abs))).toBeLessThanOrEqual(1e-8);
}

test("the answer and the least norm are HiGHS's, with evidence that holds", async () => {
  const answers = new Set();
  await fc.assert(
    fc.asyncProperty(fc.oneof(tables(40, 25), tables(20, 300)), async (table) => {
      const array = synthetic(table);
      const [result, expected] = [await checkLsd(array), await leastCost(array, allGenes(array))];
      answers.add(result.separable);
      expect(result.separable).toBe(expected !== undefined);
      if (expected) expect(result.norm / expected.cost).toBeCloseTo(1, 6);
      expectEvidence(array, result);
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(answers.size).toBe(2);
});

test.each([1e-3, 1e-5, 1e-7, 0, -1e-7, -1e-5])("classes that are %d apart", async (gap) => {
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.integer({ min: 1, max: 8 }), async (seed, genes) => {
      const array = nearlyTouching({ seed, samples: 40, genes, gap });
      const result = await checkLsd(array);
      // Standardising can bring the narrowest gap within the tolerance for an overlap, and the evidence then says so.
      if (gap !== 1e-7) expect(result.separable).toBe(gap > 0);
      expectEvidence(array, result);
    }),
    { seed: 2, numRuns: 40 },
  );
});

test("a wide table with one sample in both classes is not separable, and the evidence is that sample", async () => {
  const { input } = synthetic({ seed: 3, samples: 30, genes: 2000 });
  const columns = allGenes(input).map((gene) => [
    ...input.values.subarray(gene * 30, gene * 30 + 30),
    input.values[gene * 30],
  ]);
  const result = await checkLsd(arrayOf(columns, [...input.y, -input.y[0]]));
  expect(result.separable).toBe(false);
  expect(result.weights[0]).toBeCloseTo(1, 6);
  expect(result.weights[30]).toBeCloseTo(1, 6);
});

test("other labels over the same values get their own answer", async () => {
  const array = synthetic({ seed: 4, samples: 20, genes: 200 });
  await checkLsd(array);
  const relabelled = { ...array, y: array.y.toReversed() };
  const result = await checkLsd(relabelled);
  expect(result.norm).toBeCloseTo((await leastCost(relabelled, allGenes(array))).cost, 7);
  expectEvidence(relabelled, result);
});

test("only the genes named are used", async () => {
  const array = arrayOf(
    [
      [1, 2, 3, 4],
      [1, 4, 2, 3],
      [5, 5, 5, 5],
    ],
    [1, 1, -1, -1],
  );
  expect(await checkLsd(array, [1, 0])).toMatchObject({ separable: true });
  for (const genes of [[1], [2], []]) expect(await checkLsd(array, genes)).toMatchObject({ separable: false });
});
