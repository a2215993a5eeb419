import { readFileSync } from "node:fs";
import { mean, range } from "d3-array";
import { expect, test } from "vitest";
import { NUISANCES, tableWith } from "../../bench/nuisances.ts";
import { selectValues } from "../../catalog/select-values.ts";
import { looksLikeCounts } from "../../methods/preparation/looks-like-counts.ts";
import { sameColumn, transformed } from "../../methods/preparation/preparation.ts";
import { geneValues } from "../../numerics/matrix.ts";
import { alon } from "../support/arrays.ts";

const oracle = JSON.parse(readFileSync("test/verdict/fixtures/size-factors.json", "utf8"));
const fixture = () => ({ samples: 8, genes: 300, values: Float64Array.from(oracle.counts.flat()) });
const selection = { samples: range(8), sampleIds: [..."ABCDEFGH"], genes: 300, transform: "counts" as const };
const shape = { sizes: [10, 10] as const, genes: 1000, seed: 1 };
const changed = (table, change) => ({ ...table, values: table.values.map(change) });

test("size factors agree with edgeR's, though three genes hold most of two libraries' reads", () => {
  const factors = selectValues(fixture(), selection).depths;
  const scale = Math.exp(mean(factors, Math.log));
  for (const [sample, factor] of factors.entries()) {
    expect(factor / scale).toBeCloseTo(oracle.rle[sample], 3);
    expect(Math.abs(factor / scale / oracle.tmm[sample] - 1)).toBeLessThan(0.1);
  }
});

test("a single new sample is normalised as a held-out one, which had no say in it", () => {
  const training = range(7);
  const { counts, values } = selectValues(fixture(), selection, training);
  const lone = { samples: 1, genes: 300, values: Float64Array.from(oracle.counts, (row) => row[7]) };
  const own = transformed({ transform: "counts", counts }, lone, sameColumn).values;
  for (const gene of counts.genes.filter((gene) => Math.min(...oracle.counts[gene]) > 50))
    expect(values[gene * 8 + 7]).toBe(own[gene]);

  const other = changed(fixture(), (count, cell) => (cell % 8 === 7 ? 5000 : count));
  const again = selectValues(other, selection, training);
  expect(again.values.filter((_, cell) => cell % 8 < 7)).toEqual(values.filter((_, cell) => cell % 8 < 7));
});

test("genes with almost no reads become constant, and the notes say what was done", () => {
  const prepared = selectValues(fixture(), selection);
  const faint = range(300).filter((gene) => Math.max(...oracle.counts[gene]) < 3);
  expect(faint.length).toBeGreaterThan(5);
  for (const gene of faint) expect(new Set(geneValues(prepared, gene))).toEqual(new Set([0]));
  expect(prepared.notes.join(" ")).toMatch(
    /log2\(count \/ size factor \+ 1\).*fewer than 3 samples with 10 reads: \d+/,
  );
});

test("a nearly empty library leaves the others' factors right, and an empty one is named", () => {
  const failed = changed(fixture(), (count, cell) => (cell % 8 === 2 ? Math.floor(count / 2000) : count));
  const factors = selectValues(failed, selection).depths;
  expect(factors[2]).toBeGreaterThan(0);
  expect(factors[6] / factors[1] / (oracle.rle[6] / oracle.rle[1])).toBeCloseTo(1, 0);
  const empty = changed(fixture(), (count, cell) => (cell % 8 === 2 ? 0 : count));
  expect(() => selectValues(empty, selection)).toThrow(/none in "C"/);
});

test("read counts are told by their small values or, without faint genes, by their counting noise", () => {
  expect(looksLikeCounts(fixture())).toBe(true);
  expect(looksLikeCounts(tableWith(NUISANCES["1.6 times the depth"], shape))).toBe(true);
  const faint = tableWith(NUISANCES["5 times the depth, faint genes"], shape);
  expect(looksLikeCounts(faint)).toBe(true);
  expect(looksLikeCounts(changed(faint, (count) => 2 * count))).toBe(true);
});

test("other whole numbers are not", async () => {
  const intensities = tableWith(NUISANCES["1.4 times the brightness"], shape);
  const noise = tableWith({ levels: [0, 0] }, shape);
  const others = {
    intensities: changed(intensities, Math.round),
    alon: changed(await alon(), Math.round),
    "cut off at 0": changed(intensities, (value, cell) => Math.max(0, Math.round(value + 150 * noise.values[cell]))),
    mutations: changed(noise, (value) => Number(value > 0.7)),
    genotypes: changed(noise, (value) => Math.sign(Math.round(value)) + 1),
    scores: changed(noise, (value) => Math.max(0, Math.min(300, Math.round(100 + 200 * value)))),
  };
  for (const [name, table] of Object.entries(others)) expect(looksLikeCounts(table), name).toBe(false);
});

test("estimated counts with fractions are counts, and so are scaled ones, but not once each gene has a length of its own", () => {
  const estimated = (count, cell) => (cell % 2 === 1 && count > 2 ? count + 0.37 : count);
  expect(looksLikeCounts(changed(fixture(), estimated))).toBe(true);
  expect(looksLikeCounts(changed(fixture(), (count) => Math.round(count * 7.31) / 10))).toBe(true);
  const { samples } = fixture();
  const perLength = (count, cell) => count / (0.53 + (Math.floor(cell / samples) % 9));
  expect(looksLikeCounts(changed(fixture(), perLength))).toBe(false);
});
