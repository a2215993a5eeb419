import { range } from "d3-array";
import { expect, test } from "vitest";
import { calibration } from "../../methods/statistics/calibration.ts";
import { seededRandom } from "../../numerics/random.ts";

test("true probabilities lie on the diagonal, however rare a class is among the samples, and inflated ones do not", () => {
  const { uniform } = seededRandom(1);
  const samples = range(20_000)
    .map(() => uniform())
    .map((probability) => ({ probability, label: uniform() < probability ? 1 : -1 }))
    .filter(({ label }) => label > 0 || uniform() < 0.3);
  const y = Int8Array.from(samples, ({ label }) => label);
  const gaps = (of) =>
    calibration(
      y,
      samples.map(({ probability }) => of(probability)),
      {},
    ).map(({ predicted, observed }) => Math.abs(predicted - observed.value));
  expect(gaps((own) => own).map((gap) => gap < 2)).toEqual([true, true, true, true, true]);
  expect(Math.max(...gaps((own) => own ** 3 / (own ** 3 + (1 - own) ** 3)))).toBeGreaterThan(10);
});
