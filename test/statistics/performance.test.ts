import { describe, expect, test } from "vitest";
import { benjaminiHochberg } from "../../methods/statistics/benjamini-hochberg.ts";
import { verdictOfEvidence } from "../../methods/verdict/verdict.ts";
import { holdoutErrors } from "../../steps/holdout/errors.ts";
import { labelsOf } from "../support/arrays.ts";

/** The first `errors1` of class 1 and the first `errors2` of class 2 are wrong. */
function errorOf(n1, n2, errors1, errors2, ids = undefined) {
  const y = labelsOf(n1, n2);
  const predicted = [...y].map((label, s) => ((s < n1 ? s < errors1 : s - n1 < errors2) ? -label : label));
  return holdoutErrors(y, [{ heldOut: [...y.keys()], first: predicted, vote: predicted }], { units: ids }).vote;
}

function binomialWeights(size, rate) {
  let weights = [1];
  for (let n = 0; n < size; n++) weights = [...weights, 0].map((w, k) => w * (1 - rate) + (weights[k - 1] ?? 0) * rate);
  return weights;
}

describe("held-out error", () => {
  test("has Wilson's interval with the continuity correction", () => {
    // Newcombe (1998) gives 0.2535 to 0.3682 for 81 in 263.
    const { error } = errorOf(200, 63, 81, 0);
    expect([error.lower, error.upper]).toEqual([expect.closeTo(25.35, 2), expect.closeTo(36.82, 2)]);
  });

  test("is balanced at 50% for a rule that always names the larger class", () => {
    const { error, balancedError } = errorOf(100, 8, 0, 8);
    expect(error.value).toBeCloseTo(7.41, 2);
    expect(balancedError.value).toBe(50);
    expect(balancedError.upper).toBeGreaterThan(50);
  });

  test("gives no credit for telling batches apart", () => {
    const y = labelsOf(10, 10);
    const byBatch = [...y].map((label, sample) => (sample % 10 < 8 ? label : -label));
    const folds = [{ heldOut: [...y.keys()], first: byBatch, vote: byBatch }];
    const errorWith = (batches) => holdoutErrors(y, folds, { blocks: batches })?.vote.balancedError.value;
    expect([undefined, byBatch.map(String), [...y].map(String)].map(errorWith)).toEqual([
      20,
      expect.closeTo(50),
      undefined,
    ]);
  });

  test("gains no certainty from replicates", () => {
    const ids = Array.from({ length: 36 }, (_, sample) => `P${Math.floor(sample / 3)}`);
    expect(errorOf(18, 18, 3, 6, ids)).toEqual(errorOf(6, 6, 1, 2));
  });

  test.each([
    [3, 3],
    [5, 4],
    [20, 20],
    [40, 3],
    [100, 8],
  ])("of a blind guess on %i against %i seems better than guessing at most once in 40 times", (n1, n2) => {
    for (const rate of [0.02, 0.1, 0.3, 0.5, 0.7, 0.9]) {
      const chances = binomialWeights(n1, rate).flatMap((first, errors1) =>
        binomialWeights(n2, 1 - rate).map((second, errors2) =>
          first * second > 1e-9 && errorOf(n1, n2, errors1, errors2).balancedError.upper < 50 ? first * second : 0,
        ),
      );
      expect(chances.reduce((sum, chance) => sum + chance)).toBeLessThan(0.025);
    }
  });
});

test.each([
  [0.05, 49, "signal"],
  [0.05, 50, "weak"],
  [0.06, 10, "weak"],
  [0.01, undefined, "weak"],
  [0.06, 50, "none"],
])("p = %f with an upper limit of %s is %s", (p, upper, expected) => {
  expect(verdictOfEvidence(p, { heldOut: upper && { balancedError: { value: 0, lower: 0, upper } } })).toBe(expected);
});

test("q is Benjamini and Hochberg's, over the arrays that have a p", () => {
  const qValues = benjaminiHochberg([0.04, undefined, 0.01, 0.03, 0.5, 0.01]);
  expect(qValues).toEqual([0.05, undefined, 0.025, 0.05, 0.5, 0.025].map((q) => q && expect.closeTo(q, 12)));
});
