import { range } from "d3-array";
import { expect, test } from "vitest";
import { NUISANCES, tableWith } from "../../bench/nuisances.ts";
import { twoClasses } from "../../methods/outcomes/two-classes.ts";
import { levelSamples } from "../../methods/preparation/level-samples.ts";
import { drawLabelling, exchangesOf, otherLabellings } from "../../methods/statistics/exchanges.ts";
import { labelNorms } from "../../methods/verdict/label-norms.ts";
import { permutationTest } from "../../methods/verdict/permutation-test.ts";
import { unitValues } from "../../methods/verdict/unit-values.ts";
import { verdictOfDesign } from "../../methods/verdict/verdict.ts";
import { geneValues } from "../../numerics/matrix.ts";
import { seededRandom } from "../../numerics/random.ts";
import { dot, sum } from "../../numerics/vectors.ts";
import { asTranscriptome, labelsOf, synthetic } from "../support/arrays.ts";

const shape = { sizes: [20, 20] as const, genes: 400, seed: 1 };
const testOf = (table, options = {}, patients = undefined) =>
  permutationTest(
    levelSamples(asTranscriptome(table)),
    exchangesOf(table.y, { units: patients, blocks: table.batches }),
    {
      seed: 1,
      ...options,
    },
  );

test("the integer loops give the norms that plain arithmetic does", () => {
  const table = tableWith({}, { sizes: [23, 14], genes: 233, seed: 2, planted: 9 });
  const [array, exchanges] = [levelSamples(table), exchangesOf(table.y)];
  const labellings = [exchanges.real, drawLabelling(exchanges, seededRandom(1))];
  const length = Math.sqrt(37 - 9 ** 2 / 37);
  for (const [index, norms] of labelNorms(array, exchanges)(labellings).entries()) {
    const sizes = array.bands.flatMap((band) => {
      const values = unitValues(array, band, exchanges);
      return band.map((_, gene) => Math.abs(dot(geneValues(values, gene), labellings[index])) / length);
    });
    const notable = sizes.map((size) => Math.max(0, size - 2.5 / Math.sqrt(37)));
    const expected = [Math.hypot(...sizes), Math.hypot(...notable), Math.max(...sizes)];
    for (const kind of range(3)) expect(norms[kind]).toBeCloseTo(expected[kind], 2);
  }
});

test("labellings keep each batch's mix, and a pair across batches trades only with its reverse", () => {
  const y = [1, 1, -1, 1, -1, -1, 1, 1, -1, 1, -1, -1, 1, 1, -1];
  const batches = [0, 0, 0, 1, 1, 1, 2, 0, 0, 0, 1, 0, 1, 1, 2];
  const ids = ["", "", "", "", "", "", "", "a", "a", "b", "b", "c", "c", "d", "d"];
  const exchanges = exchangesOf(y, { units: ids, blocks: batches });
  expect(exchanges.count).toBe(3 * 3 * 2 * 2);
  expect(exchanges.units.flatMap(({ plus, minus }) => [...plus, ...minus])).not.toContain(6);
  const all = new Set([exchanges.real, ...otherLabellings(exchanges)].map(String));
  expect(all.size).toBe(36);
  const random = seededRandom(1);
  expect(new Set(range(1000).map(() => String(drawLabelling(exchanges, random))))).toEqual(all);
});

test("a small design is counted in full: each labelling's p is its rank", () => {
  const table = tableWith({}, { ...shape, sizes: [3, 5], genes: 60 });
  const exchanges = exchangesOf(table.y);
  const ps = [exchanges.real, ...otherLabellings(exchanges)].map((real) =>
    Math.round(56 * permutationTest(levelSamples(table), { ...exchanges, real }, { seed: 1 }).p),
  );
  expect(ps.toSorted((a, b) => a - b).slice(0, 28)).toEqual(range(1, 29));
});

test.each([
  ["two strong genes", { planted: 2, effect: 4 }],
  ["many weak genes", { planted: 100, effect: 0.7 }],
  ["overlapping classes", { sizes: [150, 150], genes: 20, planted: 4, effect: 0.6 }],
])("%s give a p that stands out among 200 arrays", (_, signal) => {
  expect(testOf(tableWith({}, { ...shape, ...signal })).p).toBeLessThan(0.05 / 201);
});

test.each([2, 40, 200])("%i genes that are higher in one class are found where all genes have one level", (planted) => {
  expect(testOf(synthetic({ n1: 20, n2: 20, genes: 400, planted })).p).toBeLessThan(0.05 / 201);
});

test("shuffles stop early on noise, go on for a signal, and are as many as were asked for", () => {
  const [noise, strong] = [0, 40].map((planted) => tableWith({}, { ...shape, planted }));
  expect(testOf(noise).shuffled.length).toBeLessThan(2000);
  expect(testOf(noise)).toEqual(testOf(noise));
  expect(testOf(strong).p).toBeLessThan(1e-6);
  expect(testOf(strong, { shuffles: 99 }).p).toBe(0.01);
  expect(testOf(noise, { shuffles: 1500 }).shuffled).toHaveLength(1500);
});

test("pairs are tested by their differences, however much patients differ", () => {
  const table = tableWith({}, { ...shape, sizes: [8, 8], planted: 40, effect: 2 });
  const patients = tableWith({ levels: [0, 0] }, { ...shape, sizes: [8, 8], seed: 2 });
  table.values = table.values.map((value, cell) => value + 6 * patients.values[cell - (cell % 16 < 8 ? 0 : 8)]);
  const ids = range(16).map((sample) => `P${sample % 8}`);
  expect(testOf(table, {}, ids).p).toBe(2 / 256);
  expect(testOf(table).p).toBeGreaterThan(0.05);
});

test.each([
  ["brightness", NUISANCES["1.4 times the brightness"], (value) => value],
  ["brightness above a floor", { brighter: 2, levels: [2, 11] }, (value) => Math.max(20, value)],
  ["depth in logged counts", NUISANCES["5 times the depth, faint genes"], (count) => Math.log2(count + 1)],
  ["a batch", NUISANCES["85% in a batch of its own"], (value) => value],
  ["a small class that is noisier", {}, (value, cell, all) => value + (cell % 38 < 8 ? Math.sin(1e4 * all[cell]) : 0)],
])("%s is no evidence", (_, nuisance, change) => {
  const significant = range(20).map((seed) => {
    const table = tableWith(nuisance, { sizes: [8, 30], genes: 500, seed });
    return Number(testOf({ ...table, values: table.values.map(change) }, { shuffles: 99 }).p <= 0.05);
  });
  expect(sum(significant)).toBeLessThanOrEqual(4);
});

test("the design alone decides where no result could give p ≤ 0.05", () => {
  const of = (sizes, batches = undefined) => verdictOfDesign(twoClasses(labelsOf(...sizes)), { blocks: batches });
  expect([of([3, 3]), of([4, 4]), of([3, 4])]).toEqual(["too few samples", undefined, undefined]);
  expect(of([10, 10], labelsOf(10, 10))).toBe("confounded");
  expect(of([3, 3], labelsOf(3, 3))).toBe("confounded");
  expect(of([10, 10], labelsOf(11, 9))).toBe("confounded");
  expect(of([10, 10], labelsOf(13, 7))).toBeUndefined();
});
