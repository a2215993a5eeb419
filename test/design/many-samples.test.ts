import { range } from "d3-array";
import { expect, test } from "vitest";
import { sampleTree } from "../../methods/design/sample-tree.ts";
import { sampleProducts } from "../../methods/statistics/inner-products.ts";
import { lazySampleProducts } from "../../methods/statistics/sample-products.ts";
import { seededRandom } from "../../numerics/random.ts";
import { matryoshka, scratch } from "../support/command.ts";
import { syntheticCsv, writeTable } from "../support/tables.ts";

function noise(samples, genes) {
  const random = seededRandom(1);
  return { samples, genes, values: Float64Array.from({ length: samples * genes }, () => random.uniform()) };
}

test("many samples of few genes have the table's products, without the table", () => {
  const matrix = noise(1200, 3);
  const before = process.memoryUsage().arrayBuffers;
  const { at, times } = lazySampleProducts(matrix);
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(1200 ** 2);
  const { values } = sampleProducts(matrix);
  expect(range(1200).map((other) => at(7, other))).toEqual([...values.subarray(7 * 1200, 8 * 1200)]);
  expect(times(Float64Array.from(range(1200), (place) => Number(place === 7)))[9]).toBeCloseTo(at(9, 7), 12);
});

test("each cluster's samples are those of its parts", () => {
  const clusters = [sampleTree(lazySampleProducts(noise(60, 2))).root];
  for (const { samples, parts, size } of clusters) {
    expect(new Set(samples).size).toBe(size);
    if (size > 1) expect(samples).toEqual(parts.flatMap((part) => part.samples));
    clusters.push(...parts);
  }
  expect(clusters).toHaveLength(119);
});

test("`catalog` and `run` hold no matrix of all pairs of samples", async () => {
  const samples = 12_000;
  const folder = scratch();
  const table = writeTable(folder, "tall.csv", syntheticCsv({ samples, genes: 2 }));
  const report = 'process.on("exit", () => console.error("Peak KiB:", process.resourceUsage().maxRSS));';
  const env = { NODE_OPTIONS: `--require ${writeTable(folder, "peak.cjs", report)}` };
  for (const command of ["catalog", "run"]) {
    const { status, stderr } = await matryoshka([command, table, "--steps", "survey,design"], { env });
    expect(status).toBe(0);
    expect(1024 * /Peak KiB: (\d+)\s*$/.exec(stderr)[1]).toBeLessThan((8 * samples ** 2) / 2);
  }
});
