import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { holdoutFolds } from "../../discriminant/holdout/hold-out.ts";
import { unitsOf } from "../../methods/statistics/design.ts";
import { exchangesOf, shuffleLabels } from "../../methods/statistics/exchanges.ts";
import { seededRandom } from "../../numerics/random.ts";
import { labelsOf } from "../support/arrays.ts";

/** Each patient is a string of its samples' classes, such as "++-". */
function design(...patients) {
  const y = Int8Array.from(patients.join(""), (sign) => (sign === "+" ? 1 : -1));
  const ids = patients.flatMap((signs, patient) => [...signs].map(() => `P${patient}`));
  return { y, units: ids, patients: unitsOf({ units: ids }, [...y.keys()]) };
}
const independent = (n1, n2) => ({ y: labelsOf(n1, n2) });
const pairs = (count) => design(...Array(count).fill("+-"));
const designs = fc
  .array(fc.constantFrom("+", "-", "+++", "--", "+-", "++--", "+--"), { minLength: 2, maxLength: 25 })
  .map((patients) => design(...patients));

test("samples with no patient id are not one patient", () => {
  expect(unitsOf({ units: ["", "1", "", "1"] }, [0, 1, 2, 3])).toEqual([[0], [1, 3], [2]]);
});

describe("shuffles", () => {
  test.each([
    ["3 against 3", independent(3, 3), 20, 2 / 20],
    ["4 against 3", independent(4, 3), 35, 1 / 35],
    ["4 against 4", independent(4, 4), 70, 2 / 70],
    ["5 pairs", pairs(5), 32, 2 / 32],
    ["3 against 3 patients in triplicate", design("+++", "+++", "+++", "---", "---", "---"), 20, 2 / 20],
    ["2 pairs and 3 single patients", design("+-", "+-", "+", "+", "-"), 12, 1 / 12],
    ["one patient", design("+++---"), 2, 1],
  ])("%s: the number of labellings, and the least p", (_, { y, units }, labellings, leastP) => {
    const shuffles = shuffleLabels(y, { units }, 99, seededRandom(1));
    expect(new Set([y, ...shuffles].map(String)).size).toBe(labellings);
    expect(shuffles).toHaveLength(labellings - 1);
    expect(exchangesOf(y, { units })).toMatchObject({ count: labellings, leastP });
  });

  test("keep or flip a patient's labels whole, and the number of patients in each class", () => {
    const property = fc.property(designs, fc.nat(), ({ y, units, patients }, seed) => {
      const inClass1 = (labels) => patients.filter((samples) => samples.every((s) => labels[s] > 0)).length;
      for (const shuffle of shuffleLabels(y, { units }, 5, seededRandom(seed))) {
        for (const samples of patients) expect(new Set(samples.map((s) => y[s] * shuffle[s])).size).toBe(1);
        expect(inClass1(shuffle)).toBe(inClass1(y));
      }
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("folds", () => {
  test("hold each sample out once, keep patients together and leave both classes to learn from", () => {
    const property = fc.property(designs, fc.nat(), ({ y, units, patients }, seed) => {
      const folds = holdoutFolds(y, { units }, seed);
      fc.pre(folds.length > 0);
      expect(folds.flat().sort((a, b) => a - b)).toEqual([...y.keys()]);
      for (const fold of folds) {
        expect(fold.length).toBeGreaterThan(0);
        expect(new Set(y.filter((_, sample) => !fold.includes(sample))).size).toBe(2);
        for (const samples of patients) expect(new Set(samples.map((s) => fold.includes(s))).size).toBe(1);
      }
    });
    fc.assert(property, { seed: 1 });
  });

  test("are stratified", () => {
    const { y } = independent(100, 8);
    for (const fold of holdoutFolds(y, {}, 1)) {
      expect(fold.filter((sample) => y[sample] > 0)).toHaveLength(10);
      expect(fold.length).toBeLessThanOrEqual(11);
    }
  });

  test("do not exist when a class is one patient", () => {
    const { y, units } = design("+++", "-", "-", "-");
    expect(holdoutFolds(y, { units }, 1)).toEqual([]);
  });
});
