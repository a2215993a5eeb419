import { expect, test, vi } from "vitest";
import { HighsSolver } from "../../discriminant/kernel/highs-solver.ts";
import { Tableau } from "../../discriminant/kernel/tableau.ts";
import { drawTrainingSamples } from "../../discriminant/method1/draws.ts";
import { Method1 } from "../../discriminant/method1/method1.ts";
import { checkLsd } from "../../discriminant/splits/check-lsd.ts";
import { geneSets, isType1 } from "../../discriminant/splits/gene-sets.ts";
import { seededRandom } from "../../numerics/random.ts";
import { allGenes, arrayOf, margins, normal, synthetic } from "./tables.ts";

const labels = Array.from({ length: 30 }, (_, sample) => (sample % 2 ? 1 : -1));
const noise = (random, length = labels.length) => Array.from({ length }, () => normal(random));

/** Each makes the next gene's values from a generator and the genes so far. */
const AWKWARD = {
  "genes that differ from the sixth digit on": (random, earlier) =>
    earlier.length % 4
      ? earlier.at(-1).map((value) => value + normal(random) / 10 ** (6 + random.below(7)))
      : noise(random),
  "samples of both classes that differ in the sixth digit": (random) => {
    const values = noise(random);
    return values.with(1, values[0] + 1e-6 * normal(random)).with(5, values[3] + 1e-9 * normal(random));
  },
  "mixtures of four genes, rounded to five decimals": (random, earlier) => {
    if (earlier.length < 4) return noise(random);
    const weights = noise(random, 4);
    return labels.map(
      (_, sample) => +weights.reduce((sum, weight, gene) => sum + weight * earlier[gene][sample], 0).toFixed(5),
    );
  },
  "one sample ten million times the others": (random) => noise(random).with(0, 1e7 * normal(random)),
  "counts that are mostly zero": (random) => labels.map(() => (random.below(15) ? 0 : 1 + random.below(2))),
  "values near 1e9": (random) => noise(random).map((value) => 1e9 + value),
  "values near 1e200 and 1e-200": (random, earlier) =>
    noise(random).map((value) => value * (earlier.length % 2 ? 1e200 : 1e-200)),
};

test.each(Object.keys(AWKWARD))("a table with %s is split, almost without HiGHS", async (name) => {
  const takeover = vi.spyOn(HighsSolver.prototype, "leastNorm").mockClear();
  const random = seededRandom(1);
  const columns = [];
  while (columns.length < 400) columns.push(AWKWARD[name](random, columns));
  const array = arrayOf(columns, labels);
  const draws = drawTrainingSamples(array.y, 2, 1);
  for (const kind of ["sm", "bgs"]) {
    const sets = (await geneSets(array, { kind, loops: 20 })).filter(isType1);
    expect(sets.length).toBeGreaterThan(10);
    for (const set of sets) {
      expect(Math.min(...margins(array.input, array.y, set.genes, set))).toBeCloseTo(1, 2);
      expect(new Method1(array, set.genes).errors(draws).trainErrors).toEqual([0, 0]);
    }
  }
  expect(takeover.mock.calls.length).toBeLessThanOrEqual(2);
});

test("a gene that varies only by rounding is constant", async () => {
  const array = arrayOf([labels.map((label) => (label > 0 ? 0.3 : 0.1 + 0.2))], labels);
  expect(array.scales[0]).toBe(0);
  expect((await checkLsd(array)).separable).toBe(false);
});

test("a tall table that overlaps is settled in a few pivots", async () => {
  const pivot = vi.spyOn(Tableau.prototype, "pivot");
  const array = synthetic({ seed: 1, samples: 5000, genes: 6 });
  expect((await checkLsd(array, allGenes(array))).separable).toBe(false);
  expect(pivot.mock.calls.length).toBeLessThan(50);
});
