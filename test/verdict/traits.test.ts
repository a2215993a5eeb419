import { mean, range } from "d3-array";
import { expect, test } from "vitest";
import { batchOverlap, classesByBatch } from "../../methods/design/batches.ts";
import { twoClasses } from "../../methods/outcomes/two-classes.ts";
import { findPanels } from "../../methods/panels/find-panels.ts";
import { panelFolds } from "../../methods/panels/folds.ts";
import { normalTail } from "../../methods/statistics/distributions.ts";
import { adjustFor, againstClass, againstScore, isGrouping } from "../../methods/verdict/traits.ts";
import { simulate } from "../replication/simulate.ts";
import { labelsOf } from "../support/arrays.ts";

const y = labelsOf(8, 8);
const age = [61, 55, 70, 48, 66, 59, 72, 66, 50, 44, 58, 39, 55, 47, 52, 61];
const sex = [..."MMMMMFMMFFMFFFMF"];
const scores = [1.2, 0.3, 0.9, -0.4, 1.5, 0.2, 0.7, -0.1, -0.8, 0.4, -1.1, -0.6, 0.1, -1.4, 0.5, -0.2];

test("the p-values are R's, from kruskal.test, chisq.test times 15/16, lm on ranks, and a third of two glms' deviance", () => {
  expect(againstClass(age, y, {}).p).toBeCloseTo(0.0154851549, 8);
  expect(againstClass(sex, y, {}).p).toBeCloseTo(0.01469742177, 8);
  expect(againstScore(age, y, {}, scores).p).toBeCloseTo(0.2142834808, 8);
  expect(adjustFor([age, sex], y, {}, scores).p).toBeCloseTo(normalTail(Math.sqrt(1.66516114 / 3)), 5);
});

test("a score that only follows the batch adds nothing", () => {
  const many = labelsOf(60, 60);
  const batches = range(120).map((sample) => (sample < 54 || sample >= 114 ? "A" : "B"));
  const ofBatch = batches.map((batch, sample) => (batch === "A" ? 1 : -1) + (sample % 2) / 10);
  const ages = range(120).map((sample) => 50 + (sample % 3));
  expect(adjustFor([ages], many, {}, ofBatch).p).toBeLessThan(1e-6);
  expect(adjustFor([ages], many, { blocks: batches }, ofBatch).p).toBeCloseTo(0.5, 2);
  expect(adjustFor([batches], many, { blocks: batches }, ofBatch).p).toBeCloseTo(0.5, 2);
});

test("only batches with values in both classes have cases to adjust", () => {
  const ofOneClass = age.map((value, sample) => (y[sample] > 0 ? value : undefined));
  expect(adjustFor([ofOneClass], y, {}, scores)).toEqual({ cases: 0 });
  const batches = [..."AAAABBBBBBBBCCCC"];
  expect(adjustFor([batches], y, { blocks: batches }, scores)).toEqual({ cases: 8, p: expect.any(Number) });
});

test("on noise, the panel's held-out scores seldom seem to add anything", () => {
  const pValues = range(60).map((seed) => {
    const array = simulate(seed + 1, { genes: 60, signal: 0 });
    const { repeats } = findPanels(array, twoClasses(array.y), {
      panels: 1,
      size: 10,
      folds: panelFolds(twoClasses(array.y), {}, seed).slice(0, 2),
    });
    const heldOut = range(40).map((sample) => mean(repeats, ({ byPanel }) => byPanel[0][sample]));
    return adjustFor([range(40).map((sample) => sample % 7)], array.y, {}, heldOut).p;
  });
  expect(pValues.filter((p) => p <= 0.05).length).toBeLessThanOrEqual(4);
});

test("a patient's replicates count once, and missing values not at all", () => {
  const twice = (values) => [...values].flatMap((value) => [value, value]);
  const doubled = [[...twice(y), 1], { units: [...twice(range(16).map(String)), "new"] }];
  expect(againstClass([...twice(age), undefined], ...doubled)).toEqual(againstClass(age, y, {}));
});

test("names and constants are not compared, and nothing can be added to a column that is the class", () => {
  const columns = [age, sex, range(16).map((sample) => `S${sample}`), sex.map(() => "human")];
  expect(columns.map((column) => isGrouping(column))).toEqual([true, true, false, false]);
  expect(adjustFor([[...y].map(String)], y, {}, scores)).toEqual({ cases: 16 });
});

test("batch and class overlap from 0%, for an even spread, to 100%", () => {
  const overlap = (batches) => batchOverlap(classesByBatch(y, [...batches]));
  expect(["AAAABBBBAAAABBBB", "AAAAAABBAABBBBBB", "AAAABBBBCCCCCCCC"].map(overlap)).toEqual([0, 50, 100]);
});
