import { range } from "d3-array";
import { expect, test } from "vitest";
import { NUISANCES, tableWith } from "../../bench/nuisances.ts";
import { readDataset } from "../../catalog/read-dataset.ts";
import { findCopies } from "../../methods/design/copies.ts";
import { sampleTree } from "../../methods/design/sample-tree.ts";
import { levelSamples } from "../../methods/preparation/level-samples.ts";
import { pca } from "../../methods/statistics/pca.ts";
import { lazySampleProducts } from "../../methods/statistics/sample-products.ts";
import { leadingComponents, productsOfSamples } from "../../methods/verdict/whole-table.ts";
import { selectSamples } from "../../numerics/matrix.ts";
import { standardise } from "../../numerics/standardise.ts";
import { alon } from "../support/arrays.ts";

const shape = { sizes: [12, 12] as const, genes: 500, seed: 1 };
function copiesIn(table, labels = table.y) {
  const levelled = levelSamples(table);
  const products = productsOfSamples(levelled);
  return findCopies(table, levelled, products, sampleTree(products), labels).map(({ samples }) => samples);
}
/** Draws the samples from `start` up to `end` towards the first of them. */
const tightened = (table, start, end, share) => ({
  ...table,
  values: table.values.map((value, cell) => {
    const sample = cell % table.samples;
    const first = table.values[cell - sample + start];
    return sample > start && sample < end ? first + share * (value - first) : value;
  }),
});

test.each([
  ["each row twice", 2, 500],
  ["each row twice", 2, 4],
  ["3 close replicates", 3, 500],
  ["3 noisy replicates", 3, 500],
])("%s: groups of %i are found among %i genes", (name, size, genes) => {
  const expected = range(24).map((patient) => range(patient * size, (patient + 1) * size));
  expect(copiesIn(tableWith(NUISANCES[name], { ...shape, genes }))).toEqual(expected);
});

test("a copy is found in a real array though it is brighter, rounded, and in the other class", async () => {
  const real = await alon();
  const table = selectSamples(real, [...range(62), 5]);
  table.values = table.values.map((value, cell) => (cell % 63 === 62 ? Math.round(1.7 * value) : value));
  expect(copiesIn(real)).toEqual([]);
  expect(copiesIn(table, [...real.y, -real.y[5]])).toEqual([[5, 62]]);
});

test("a tight class, a tight subtype and classes far apart are not merged", () => {
  expect(copiesIn(tightened(tableWith({}, shape), 0, 12, 0.15))).toEqual([]);
  expect(copiesIn(tightened(tableWith({}, shape), 0, 6, 0.4))).toEqual([]);
  expect(copiesIn(tableWith({}, { ...shape, sizes: [3, 3], planted: 400, effect: 20 }))).toEqual([]);
});

test("subtypes that share some genes are not merged, however many they are and however far apart", () => {
  const table = tableWith({}, shape);
  const isOwn = (cell) => Math.floor(cell / 24) % 50 === Math.floor((cell % 24) / 3);
  expect(copiesIn({ ...table, values: table.values.map((value, cell) => value + (isOwn(cell) ? 8 : 0)) })).toEqual([]);
});

test("rows that are equal or near by chance, in a coarse or narrow table, are not copies", async () => {
  const { values, labels } = await readDataset({ table: { path: "examples/iris.csv", name: "iris.csv" } });
  expect(copiesIn({ samples: 150, genes: 4, values }, labels)).toEqual([]);
  const noise = tableWith({ levels: [0, 0] }, { ...shape, sizes: [50, 50], genes: 60 });
  expect(copiesIn({ ...noise, values: noise.values.map((value) => Number(value > 1)) })).toEqual([]);
  expect(copiesIn({ ...noise, values: noise.values.map(() => 1) })).toEqual([]);
});

test("the leading components are those of a full decomposition", async () => {
  const array = standardise(await alon());
  const full = pca(array, 3);
  for (const [index, { percent, scores }] of leadingComponents(lazySampleProducts(array), 3).entries()) {
    expect(percent).toBeCloseTo((100 * full.eigenvalues[index]) / 2000, 6);
    const sign = Math.sign(scores[0] * full.scores[index][0]);
    for (const sample of range(62)) expect(sign * scores[sample]).toBeCloseTo(full.scores[index][sample], 5);
  }
});
