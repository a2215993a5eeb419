import { range } from "d3-array";
import { expect, test } from "vitest";
import { groupPatients } from "../../discriminant/validation/patients.ts";
import { batchOverlap, classesByBatch } from "../../discriminant/verdict/batches.ts";
import { adjustFor, againstClass, againstScore, isGrouping } from "../../discriminant/verdict/traits.ts";
import { labelsOf } from "../validation/arrays.ts";

const y = labelsOf(8, 8);
const patients = groupPatients(y);
const age = [61, 55, 70, 48, 66, 59, 72, 66, 50, 44, 58, 39, 55, 47, 52, 61];
const sex = [..."MMMMMFMMFFMFFFMF"];
const scores = [1.2, 0.3, 0.9, -0.4, 1.5, 0.2, 0.7, -0.1, -0.8, 0.4, -1.1, -0.6, 0.1, -1.4, 0.5, -0.2];

test("the p-values are R's, from kruskal.test, chisq.test times 15/16, lm on ranks, and anova of two glms", () => {
  expect(againstClass(age, patients).p).toBeCloseTo(0.0154851549, 8);
  expect(againstClass(sex, patients).p).toBeCloseTo(0.01469742177, 8);
  expect(againstScore(age, patients, scores).p).toBeCloseTo(0.2142834808, 8);
  expect(adjustFor([age, sex], patients, scores).p).toBeCloseTo(0.09845395758, 5);
});

test("a patient's replicates count once, and missing values not at all", () => {
  const twice = (values) => [...values].flatMap((value) => [value, value]);
  const doubled = groupPatients([...twice(y), 1], [...twice(range(16).map(String)), "new"]);
  expect(againstClass([...twice(age), undefined], doubled)).toEqual(againstClass(age, patients));
});

test("names and constants are not compared, and nothing can be added to a column that is the class", () => {
  const columns = [age, sex, range(16).map((sample) => `S${sample}`), sex.map(() => "human")];
  expect(columns.map((column) => isGrouping(column))).toEqual([true, true, false, false]);
  expect(adjustFor([[...y].map(String)], patients, scores)).toEqual({ cases: 16 });
});

test("batch and class overlap from 0%, for an even spread, to 100%", () => {
  const overlap = (batches) => batchOverlap(classesByBatch(y, [...batches]));
  expect(["AAAABBBBAAAABBBB", "AAAAAABBAABBBBBB", "AAAABBBBCCCCCCCC"].map(overlap)).toEqual([0, 50, 100]);
});
