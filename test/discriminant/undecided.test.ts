import fc from "fast-check";
import { expect, test } from "vitest";
import { checkLsd } from "../../discriminant/splits/check-lsd.ts";
import { geneSets, isType1, isUndecided } from "../../discriminant/splits/gene-sets.ts";
import { runSteps } from "../../library/run-steps.ts";
import { screen } from "../../library/screen.ts";
import { standardise } from "../../numerics/standardise.ts";
import { margins, synthetic } from "./tables.ts";

/** A separable table, with each value changed according to its sample. */
function changed(change, seed = 1) {
  const { input } = synthetic({ seed, samples: 30, genes: 200 });
  return standardise({ ...input, values: input.values.map((value, cell) => change(value, cell % 30)) });
}

const SPOILED = {
  "one sample multiplied": (factor) => (value, sample) => (sample === 7 ? value * factor : value),
  "most samples multiplied": (factor) => (value, sample) => (sample > 3 ? value * factor : value),
  "half of the samples shifted": (factor) => (value, sample) => (sample < 15 ? value + Math.min(factor, 1e11) : value),
};

test.each(Object.keys(SPOILED))("with %s, a separable table is never called not LSD", async (name) => {
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.constantFrom(1e6, 1e8, 1e10, 1e14, 1e30), async (seed, factor) => {
      const array = changed(SPOILED[name](factor), seed);
      const result = await checkLsd(array);
      expect(result.separable).not.toBe(false);
      if (result.separable)
        expect(Math.min(...margins(array.input, array.y, result.genes, result.plane))).toBeGreaterThan(0);
    }),
    { seed: 1, numRuns: 10 },
  );
});

test.each(["sm", "bgs"])("the %s split does not claim that genes which separate are Type2", async (kind) => {
  const sets = await geneSets(changed(SPOILED["one sample multiplied"](1e8)), { kind, loops: 20 });
  const leftover = sets.filter((set) => !isType1(set));
  // Any 29 genes in general position separate 30 samples.
  expect(leftover.filter((set) => set.genes.length >= 29 && !isUndecided(set))).toEqual([]);
});

test("a table on which HiGHS gives up is undecided too", async () => {
  const { input } = synthetic({ seed: 2, samples: 260, genes: 700 });
  const values = input.values.map((value, cell) => (cell % 260 === 3 ? value * 1e10 : value));
  expect(await checkLsd(standardise({ ...input, values }))).toMatchObject({ cause: "extreme", samples: [3] });
});

test("the steps say that it is undecided, and name the sample", async () => {
  const { input, y } = changed(SPOILED["one sample multiplied"](1e10));
  const rows = Array.from(y, (_, sample) => Array.from({ length: 200 }, (_, gene) => input.values[gene * 30 + sample]));
  const { lsd, sms, leftover } = await screen({ rows, labels: Array.from(y, String) });
  expect(lsd).toEqual({ separable: undefined, cause: "extreme", samples: [7] });
  expect(sms).toEqual([]);
  expect(leftover.sm.mnmLower).toBe(0);
  const { figures } = await runSteps({ rows, labels: Array.from(y, String) }, {});
  expect(figures).toMatchObject({ mnmLower: 0, undecided: expect.stringContaining("values of row 7 dwarf") });
  expect(figures.lsd).toBeUndefined();
});
