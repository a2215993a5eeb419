import fc from "fast-check";
import { expect, test } from "vitest";
import { likelihoodRatioP } from "../../methods/statistics/distributions.ts";
import { logisticRegression } from "../../methods/statistics/regression/logistic-regression.ts";
import { maximiseLikelihood } from "../../methods/statistics/regression/maximise-likelihood.ts";
import { multinomialLikelihood } from "../../methods/statistics/regression/multinomial-likelihood.ts";
import { ordinalLikelihood } from "../../methods/statistics/regression/ordinal-likelihood.ts";
import { geneValues, scores } from "../../numerics/matrix.ts";
import { standardise } from "../../numerics/standardise.ts";
import { exampleArray } from "../compare/example-array.ts";
import { exampleTable } from "../consensus/tables.ts";
import { countErrors } from "../support/count-errors.ts";
import statsmodels from "./fixtures/statsmodels.json";

const likelihoods = { ordinal: ordinalLikelihood, multinomial: multinomialLikelihood };

function fit(kind, table, features) {
  const standardised = standardise(table);
  const columns = features.map((feature) => geneValues(standardised, feature));
  return maximiseLikelihood(likelihoods[kind](columns, table));
}

test.each(statsmodels.fits)("$kind regression on $table $features equals statsmodels'", (expected) => {
  const table = exampleTable(`${expected.table}.csv`);
  const found = fit(expected.kind, table, expected.features);
  expect(found).toMatchObject({ converged: true, separation: "none" });
  expect([...found.parameters]).toEqual(expected.parameters.map((value) => expect.closeTo(value, 5)));
  expect(found.logLikelihood).toBeCloseTo(expected.logLikelihood, 8);
  const empty = fit(expected.kind, table, []);
  const p = likelihoodRatioP(
    found.logLikelihood - empty.logLikelihood,
    found.parameters.length - empty.parameters.length,
  );
  expect(p / expected.p).toBeCloseTo(1, 5);
});

test("setosa's separation is quasi-complete, and leaves the likelihood of the other two species", () => {
  const all = fit("multinomial", exampleTable("iris.csv"), [0, 1, 2, 3]);
  const overlapping = logisticRegression(standardise(exampleArray("iris.csv", ["versicolor", "virginica"])));
  expect(all).toMatchObject({ separation: "quasi-complete", converged: false });
  expect(overlapping).toMatchObject({ separation: "none", converged: true });
  expect(all.logLikelihood).toBeCloseTo(overlapping.logLikelihood, 6);
});

test("a completely separated fit makes no error", () => {
  const array = standardise(exampleArray("swiss_banknote.csv", ["counterfeit", "genuine"]));
  const { plane, separation } = logisticRegression(array);
  expect(separation).toBe("complete");
  expect(countErrors(array.y, scores(array, [0, 1, 2, 3, 4, 5], plane))).toBe(0);
});

test.each(Object.keys(likelihoods))("%s regression gains nothing from a repeated or constant feature", (kind) => {
  const iris = exampleTable("iris.csv");
  geneValues(iris, 1).fill(7);
  const found = fit(kind, iris, [0, 0, 1]);
  expect(found.converged).toBe(true);
  expect(found.logLikelihood).toBeCloseTo(fit(kind, iris, [0]).logLikelihood, 8);
});

test.each(Object.keys(likelihoods))("%s regression on one feature reports separation as the ranges do", (kind) => {
  const group = fc.array(fc.integer({ min: 0, max: 5 }), { minLength: 1, maxLength: 8 });
  const property = fc.property(group, group, fc.integer({ min: -5, max: 5 }), (first, unshifted, shift) => {
    const second = unshifted.map((value) => value + shift);
    const values = Float64Array.from([...first, ...second]);
    fc.pre(new Set(values).size > 1);
    const labels = Int32Array.from(values, (_, sample) => (sample < first.length ? 0 : 1));
    const gap = Math.max(Math.min(...second) - Math.max(...first), Math.min(...first) - Math.max(...second));
    const { separation } = fit(kind, { samples: values.length, genes: 1, values, labels, classes: 2 }, [0]);
    expect(separation).toBe(gap > 0 ? "complete" : gap === 0 ? "quasi-complete" : "none");
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
