import { mean, range } from "d3-array";
import { expect, test } from "vitest";
import { batchOverlap, classesByBatch } from "../../methods/design/batches.ts";
import { prepareWhole } from "../../methods/preparation/preparer.ts";
import { adjustFor, crossValidatedScores } from "../../methods/verdict/adjustment.ts";
import { againstClass, againstScore, isGrouping } from "../../methods/verdict/traits.ts";
import { simulate } from "../replication/simulate.ts";
import { labelsOf } from "../support/arrays.ts";

const y = labelsOf(8, 8);
const age = [61, 55, 70, 48, 66, 59, 72, 66, 50, 44, 58, 39, 55, 47, 52, 61];
const sex = [..."MMMMMFMMFFMFFFMF"];
const scores = [1.2, 0.3, 0.9, -0.4, 1.5, 0.2, 0.7, -0.1, -0.8, 0.4, -1.1, -0.6, 0.1, -1.4, 0.5, -0.2];

test("the p-values are R's, from kruskal.test, chisq.test times 15/16, and lm on ranks", () => {
  expect(againstClass(age, y, {}).p).toBeCloseTo(0.0154851549, 8);
  expect(againstClass(sex, y, {}).p).toBeCloseTo(0.01469742177, 8);
  expect(againstScore(age, y, {}, scores).p).toBeCloseTo(0.2142834808, 8);
});

test("a score that only follows the batch adds nothing", () => {
  const many = labelsOf(30, 30);
  const batches = range(60).map((sample) => (sample < 26 || sample >= 56 ? "A" : "B"));
  const ofBatch = () => batches.map((batch, sample) => (batch === "A" ? 1 : -1) + (sample % 2) / 10);
  const ages = range(60).map((sample) => 50 + (sample % 3));
  expect(adjustFor([ages], many, {}, ofBatch).p).toBe(1 / 200);
  expect(adjustFor([ages], many, { blocks: batches }, ofBatch).p).toBeGreaterThan(0.2);
});

test("only batches with values in both classes have cases to adjust", () => {
  const ofOneClass = age.map((value, sample) => (y[sample] > 0 ? value : undefined));
  expect(adjustFor([ofOneClass], y, {}, () => scores)).toEqual({ cases: 0 });
  const batches = [..."AAAABBBBBBBBCCCC"];
  expect(adjustFor([batches], y, { blocks: batches }, () => scores)).toEqual({ cases: 8, p: expect.any(Number) });
});

test("the shuffles keep the classes' tie to the column, their sizes, and the labels of samples without a value", () => {
  const shuffles = [];
  adjustFor([age.with(0, undefined)], y, {}, (labels) => {
    shuffles.push(labels);
    return Array.from(labels, (label, sample) => (shuffles.length === 1 ? label : scores[15 - sample]));
  });
  const gapIn = (labels) => mean(age.slice(1), (own, place) => (own - mean(age)) * labels[place + 1]);
  expect(new Set(shuffles.map(String)).size).toBeGreaterThan(50);
  expect(mean(shuffles, gapIn) / gapIn(y)).toBeCloseTo(1, 0.6);
  expect(new Set(shuffles.map((labels) => `${labels[0]} ${mean(labels)}`))).toEqual(new Set(["1 0"]));
});

test("on noise the panel seldom seems to add anything, and with a signal it does", () => {
  const pOf = (seed, signal) => {
    const array = simulate(seed, { genes: 30, signal });
    const prepared = prepareWhole(array);
    const scoresFor = (labels) => crossValidatedScores(prepared, labels, {}, 3);
    return adjustFor([range(40).map((sample) => sample % 7)], array.y, {}, scoresFor).p;
  };
  expect(mean(range(1, 9), (seed) => pOf(seed, 0))).toBeGreaterThan(0.25);
  expect(pOf(1, 10)).toBeLessThan(0.05);
});

test("a patient's replicates count once, and missing values not at all", () => {
  const twice = (values) => [...values].flatMap((value) => [value, value]);
  const doubled = [[...twice(y), 1], { units: [...twice(range(16).map(String)), "new"] }];
  expect(againstClass([...twice(age), undefined], ...doubled)).toEqual(againstClass(age, y, {}));
});

test("names and constants are not compared, and nothing can be added to a column that is the class", () => {
  const columns = [age, sex, range(16).map((sample) => `S${sample}`), sex.map(() => "human")];
  expect(columns.map((column) => isGrouping(column))).toEqual([true, true, false, false]);
  expect(adjustFor([[...y].map(String)], y, {}, () => scores)).toEqual({ cases: 16 });
});

test("batch and class overlap from 0%, for an even spread, to 100%", () => {
  const overlap = (batches) => batchOverlap(classesByBatch(y, [...batches]));
  expect(["AAAABBBBAAAABBBB", "AAAAAABBAABBBBBB", "AAAABBBBCCCCCCCC"].map(overlap)).toEqual([0, 50, 100]);
});
