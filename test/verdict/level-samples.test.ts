import { expect, test } from "vitest";
import { levelSamples } from "../../discriminant/verdict/level-samples.ts";
import { simulate } from "../replication/simulate.ts";

test.each([
  ["logarithms", (value) => value],
  ["intensities", (value) => 2 ** value],
  ["small unlogged values", (value) => 2 ** (value - 8)],
])("columns of zeros change nothing in %s", (_, scale) => {
  const { samples, genes, values: logs } = simulate(1, { genes: 300 });
  const values = logs.map(scale);
  const padded = new Float64Array(3 * values.length);
  padded.set(values);
  const levelled = levelSamples({ samples, genes: 3 * genes, values: padded });
  expect(levelled.values.slice(0, values.length)).toEqual(levelSamples({ samples, genes, values }).values);
});
