import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { DenseSolver } from "../../discriminant/kernel/dense-solver.ts";
import { UnprovenError } from "../../discriminant/kernel/evidence.ts";
import { fitSet } from "../../discriminant/kernel/fit-set.ts";
import { HighsSolver } from "../../discriminant/kernel/highs-solver.ts";
import { Simplex } from "../../discriminant/kernel/simplex.ts";
import { continueSplit, leftoverGenes } from "../../discriminant/splits/split.ts";
import { standardise } from "../../numerics/standardise.ts";
import { alon } from "../support/arrays.ts";
import { separates, split } from "./oracle.ts";
import { arrayOf, nearlyTouching, synthetic, tables } from "./tables.ts";

afterEach(() => vi.restoreAllMocks());

async function wholeSplit(array, options, found = []) {
  const { sets, finished } = await continueSplit(array, { loops: 20, ...options }, found);
  return finished ? [...found, ...sets] : wholeSplit(array, options, [...found, ...sets]);
}

async function expectValidSplit(array, kind, sets) {
  expect(new Set(sets.flat()).size).toBe(sets.flat().length);
  expect(await separates(array, leftoverGenes(array, sets))).toBe(false);
  for (const set of sets) {
    expect(set.every((gene) => array.scales[gene] > 0)).toBe(true);
    expect(fitSet(array, set).ratioSv).toBeGreaterThan(0);
  }
  for (const set of kind === "bgs" ? [...sets.slice(0, 1), ...sets.slice(1).slice(-1)] : []) {
    for (const gene of set)
      expect(
        await separates(
          array,
          set.filter((other) => other !== gene),
        ),
      ).toBe(false);
  }
}

describe.each(["sm", "bgs"])("the %s split", (kind) => {
  test("gives the sets that plain LPs on HiGHS give, whatever the budget", async () => {
    const shapes = fc.record({
      seed: fc.nat(),
      samples: fc.integer({ min: 6, max: 24 }),
      genes: fc.integer({ min: 1, max: 70 }),
      scaled: fc.boolean(),
    });
    await fc.assert(
      fc.asyncProperty(shapes, async (shape) => {
        const array = synthetic(shape);
        const expected = await split(array, kind);
        expect(await wholeSplit(array, { kind })).toEqual(expected);
        expect(await wholeSplit(array, { kind, budget: 1 })).toEqual(expected);
      }),
      { seed: 1, numRuns: 15 },
    );
  });

  test("is valid on tied data, and hardly ever needs HiGHS", async () => {
    const takeover = vi.spyOn(HighsSolver.prototype, "leastNorm");
    await fc.assert(
      fc.asyncProperty(tables(30, 150), async (table) => {
        const array = synthetic(table);
        await expectValidSplit(array, kind, await wholeSplit(array, { kind }));
      }),
      { seed: 2, numRuns: 100 },
    );
    expect(takeover.mock.calls.length).toBeLessThanOrEqual(2);
  });

  test("finds a set that barely separates, and none that barely fails to", async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.nat(),
        fc.integer({ min: 1, max: 8 }),
        fc.constantFrom(1e-4, 1e-6, 0, -1e-6),
        async (seed, genes, gap) => {
          const array = nearlyTouching({ seed, samples: 40, genes, gap });
          const sets = await wholeSplit(array, { kind });
          expect(sets.length).toBe(Number(gap > 0));
          for (const set of sets) expect(fitSet(array, set).ratioSv).toBeLessThan(0.1);
        },
      ),
      { seed: 3, numRuns: 100 },
    );
  });

  test("is valid on tied data when HiGHS has to take over every set", async () => {
    vi.spyOn(DenseSolver.prototype, "leastNorm").mockImplementation(() => {
      throw new UnprovenError("A planted fault.");
    });
    await fc.assert(
      fc.asyncProperty(tables(16, 30), async (table) => {
        const array = synthetic(table);
        await expectValidSplit(array, kind, await wholeSplit(array, { kind }));
      }),
      { seed: 4, numRuns: 25 },
    );
  });

  test.each([
    ["a wrong hyperplane", "separator", (separator) => ({ ...separator, plane: { ...separator.plane, intercept: 9 } })],
    ["a search that stops early", "descend", () => false],
  ])("survives %s from the dense solver", async (_fault, method, spoil) => {
    const array = synthetic({ seed: 5, samples: 16, genes: 80 });
    const expected = await wholeSplit(array, { kind });
    const takeover = vi.spyOn(HighsSolver.prototype, "leastNorm");
    const original = Simplex.prototype[method];
    vi.spyOn(Simplex.prototype, method).mockImplementation(function (...inputs) {
      return spoil(original.apply(this, inputs));
    });
    expect(await wholeSplit(array, { kind })).toEqual(expected);
    expect(takeover).toHaveBeenCalled();
  });

  test("takes the earliest of genes that are equal up to sign and scale", async () => {
    const [strong, weak] = [
      [1, 2, 3, 11, 12, 13],
      [1, 2, 3, 4, 5, 6],
    ];
    const columns = [weak, strong.map((value) => 5 - 0.3 * value), weak.map((value) => -value), strong, strong];
    expect(await wholeSplit(arrayOf(columns, [1, 1, 1, -1, -1, -1]), { kind })).toEqual([[1], [3], [4], [0], [2]]);
  });
});

test("Alon has 108 SMs and 168 BGSs, the smallest of 5 genes", async () => {
  const array = standardise(await alon());
  const bgss = await wholeSplit(array, { kind: "bgs" });
  expect(await wholeSplit(array, { kind: "sm" })).toHaveLength(108);
  expect(bgss).toHaveLength(168);
  expect(Math.min(...bgss.map((set) => set.length))).toBe(5);
});

test("a cap counts the sets already found, a list of genes confines the split, and loops shrink its sets", async () => {
  const array = synthetic({ seed: 6, samples: 24, genes: 300 });
  const sms = await wholeSplit(array, { kind: "sm" });
  expect(await wholeSplit(array, { kind: "sm", maxSets: 3 }, sms.slice(0, 2))).toEqual(sms.slice(0, 3));
  const [unshrunk] = await wholeSplit(array, { kind: "sm", loops: 0, maxSets: 1 });
  expect(unshrunk.length).toBeGreaterThan(sms[0].length);
  const inside = await wholeSplit(array, { kind: "bgs", genes: unshrunk });
  expect(inside.length).toBeGreaterThan(0);
  expect(unshrunk).toEqual(expect.arrayContaining(inside.flat()));
});
