import { expect, test } from "vitest";
import { contrastSentence } from "../../steps/replication/sentence.ts";

const contrast = (verdict, errors, swapped = "") => ({
  verdict,
  arrays: errors.map((error, index) => ({
    dataset: "abc"[index],
    findings: swapped.includes("abc"[index]) ? ["disagrees", "swapped"] : [],
    balancedError: { value: error },
    auc: { value: 1 - error / 100, upper: 1.2 - error / 100 },
  })),
});

test.each([
  [
    "mixed",
    [86, 84, 65],
    /in none of the 3 studies left out, with errors of 86, 84 and 65%\. In a, b its scores ran the wrong way/,
  ],
  ["mixed", [5, 10, 55], /in 2 of the 3 .*%\. Find out why/],
  ["fails", [45, 48], /in both studies .*Chance can do as well\.$/],
  ["replicates", [5, 10], /in both studies left out, with errors of 5 and 10%\.$/],
  [undefined, [], /takes a second, independent study/],
])("a contrast that is %s with errors of %j is put in words that fit them", (verdict, errors, words) => {
  expect(contrastSentence(contrast(verdict, errors))).toMatch(words);
});

test("a study that is known to be swapped is named alone", () => {
  expect(contrastSentence(contrast("mixed", [86, 54, 73], "a"))).toMatch(/73%\. The labels of a look swapped\. Find/);
  expect(contrastSentence(contrast("fails", [86, 84], "ab"))).toMatch(/In a, b its scores ran the wrong way/);
});
