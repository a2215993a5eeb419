import { range } from "d3-array";
import { expect, test } from "vitest";
import { levelSamples } from "../../methods/preparation/level-samples.ts";
import { exchangesOf } from "../../methods/statistics/exchanges.ts";
import { permutationTest } from "../../methods/verdict/permutation-test.ts";
import { simulate } from "../replication/simulate.ts";
import { asTranscriptome } from "../support/arrays.ts";

test.each([
  ["logarithms", (value) => value],
  ["intensities", (value) => 2 ** value],
  ["small unlogged values", (value) => 2 ** (value - 8)],
])("columns of zeros change nothing in %s", (_, scale) => {
  const { samples, genes, values: logs } = simulate(1, { genes: 300 });
  const values = logs.map(scale);
  const padded = new Float64Array(3 * values.length);
  padded.set(values);
  const levelled = levelSamples(asTranscriptome({ samples, genes: 3 * genes, values: padded }));
  expect(levelled.values.slice(0, values.length)).toEqual(
    levelSamples(asTranscriptome({ samples, genes, values })).values,
  );
});

test("a brighter class is no evidence in log2(x + 1), where the faintest genes hardly vary", () => {
  const pValues = range(20).map((seed) => {
    const { values: logs, ...array } = simulate(seed + 1, { genes: 300, signal: 0 });
    const values = logs.map((value, cell) => Math.log2(1 + 2 ** (value - 8 + 0.4 * array.y[cell % array.samples])));
    const exchanges = exchangesOf(array.y);
    return permutationTest(levelSamples(asTranscriptome({ ...array, values })), exchanges, { seed, shuffles: 99 }).p;
  });
  expect(pValues.filter((p) => p <= 0.05).length).toBeLessThanOrEqual(3);
});
