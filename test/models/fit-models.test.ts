import fc from "fast-check";
import { expect, test } from "vitest";
import { drawTrainingSamples } from "../../discriminant/method1/draws.ts";
import { Method1 } from "../../discriminant/method1/method1.ts";
import { summariseMethod1 } from "../../discriminant/method1/summary.ts";
import { fitModels } from "../../discriminant/models/fit-models.ts";
import { countSubsets, subsets } from "../../discriminant/models/subsets.ts";
import { summariseModels } from "../../discriminant/models/summarise-models.ts";
import { scores } from "../../numerics/matrix.ts";
import { standardise } from "../../numerics/standardise.ts";
import { arrayOfRows, exampleArray } from "../compare/example-array.ts";
import { bruteForceMnm, tiedTables } from "../mnm/brute-force.ts";
import { countErrors } from "../support/count-errors.ts";
import { BANKNOTE_MNM } from "./reference-mnm.ts";

const banknotes = (variables?) =>
  standardise(exampleArray("swiss_banknote.csv", ["counterfeit", "genuine"], variables));

test("subsets come by size and then by position", () => {
  expect(subsets(4, 2).map((subset) => subset.join(""))).toEqual("0 1 2 3 01 02 03 12 13 23".split(" "));
  expect([countSubsets(4, 2), countSubsets(13, 99), subsets(13, 99).length]).toEqual([10, 8191, 8191]);
});

test("every model of a tied table has the MNM of brute force, and a hyperplane with that many errors", async () => {
  await fc.assert(
    fc.asyncProperty(tiedTables([2, 3], [5, 10]), fc.boolean(), async ({ rows, labels, counts }, weighted) => {
      const input = arrayOfRows(
        rows.map((row) => row.map((value) => 130.1 + value / 10)),
        labels,
      );
      const weights = weighted ? counts : counts.map(() => 1);
      for (const fit of await fitModels(standardise(input), { maxSize: 3, budget: 1e8, counts: weights })) {
        const chosen = rows.map((row) => fit.genes.map((gene) => row[gene]));
        const mnm = bruteForceMnm(chosen, labels, weights);
        const wrong = scores(input, fit.genes, fit).map((score, row) => (score * labels[row] > 0 ? 0 : weights[row]));
        expect([fit.mnmLower, fit.mnm, wrong.reduce((sum, errors) => sum + errors)]).toEqual([mnm, mnm, mnm]);
      }
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("with too little budget the bounds hold, fall with each variable, and survive an interruption", async () => {
  const array = banknotes();
  const options = { maxSize: 6, budget: 3e4 };
  let checkpoint = [];
  const fits = await fitModels(array, options, [], async (sofar) => {
    if (sofar.length === 25) checkpoint = structuredClone(sofar);
  });
  expect(fits.some(({ mnm, mnmLower }) => mnmLower < mnm)).toBe(true);
  for (const [index, fit] of fits.entries()) {
    expect(fit.mnmLower).toBeLessThanOrEqual(BANKNOTE_MNM[index]);
    expect(fit.mnm).toBeGreaterThanOrEqual(BANKNOTE_MNM[index]);
    expect(countErrors(array.y, scores(array.input, fit.genes, fit))).toBe(fit.mnm);
    const inside = fits.filter(({ genes }) => genes.every((gene) => fit.genes.includes(gene)));
    expect(inside.every(({ mnm, mnmLower }) => mnm >= fit.mnm && mnmLower >= fit.mnmLower)).toBe(true);
  }
  expect(await fitModels(array, options, checkpoint)).toEqual(fits);
});

test("an LSD model has the M1 and M2 that screening gives it", async () => {
  const array = banknotes([3, 4, 5]);
  const draws = drawTrainingSamples(array.y, 10, 1);
  const [fits, ...folds] = await Promise.all(
    [undefined, ...draws].map((counts) => fitModels(array, { maxSize: 3, budget: 1e8, counts })),
  );
  const separating = summariseModels(array.input, fits, folds).filter(({ mnm }) => mnm === 0);
  expect(separating.map(({ bgs }) => bgs)).toEqual([true, false]);
  for (const model of separating)
    expect(model).toMatchObject(summariseMethod1(new Method1(array, model.genes).errors(draws), 200));
});
