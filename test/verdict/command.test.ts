import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "d3-array";
import { expect, test } from "vitest";
import { NUISANCES, tableWith } from "../../bench/nuisances.ts";
import { readTrait } from "../../catalog/trait-values.ts";
import { briefProbability, chanceText } from "../../catalog/wording.ts";
import { selectSamples } from "../../numerics/matrix.ts";
import { matryoshka, readCsv, scratch } from "../support/command.ts";

const cwd = scratch();
const shape = { sizes: [15, 15] as const, genes: 300, seed: 1 };
const strong = { ...shape, planted: 10 };

function write(name, { samples, genes, values, y, batches = undefined }, facts = {}) {
  const columns = { ...(batches && { batch: batches.map((batch) => "AB"[batch]) }), ...facts };
  const header = ["samples", "type", ...Object.keys(columns), ...range(genes).map((gene) => `${1000 + gene}_at`)];
  const rows = range(samples).map((sample) => [
    `S${sample + 1}`,
    y[sample] > 0 ? "tumour" : "normal",
    ...Object.values(columns).map((column) => column[sample]),
    ...range(genes).map((gene) => values[gene * samples + sample]),
  ]);
  writeFileSync(join(cwd, `${name}.csv`), [header, ...rows].join("\n").concat("\n"));
}

const counts = tableWith(NUISANCES["1.6 times the depth"], shape);
write("depth", counts);
write("mostly", tableWith({ batchShare: 0.8 }, shape));
write("wholly", tableWith({ batchShare: 1 }, strong));
write("replicates", tableWith(NUISANCES["3 close replicates"], { ...shape, sizes: [6, 6] }));
const planted = tableWith({}, strong);
write("copied", { ...selectSamples(planted, [...range(30), 0]), y: [...planted.y, -1] });
// The genes tell only the sex, and 13 of 15 tumours are from men.
const sex = [...planted.y].map((label) => (label > 0 ? "male" : "female"));
const age = range(30).map((sample) => 40 + ((sample * 7) % 30));
const bySex = planted.y.map((label, sample) => (sample % 15 < 2 ? -label : label));
write("sexes", { ...planted, y: bySex }, { sex, age });
write("ages", planted, { age });
const datasets = [
  ...["depth", "wholly", "replicates", "copied"].map((name) => `${name}.csv`),
  { source: "mostly.csv", adjust: ["batch"] },
  { source: "depth.csv", name: "raw", transform: "none" },
  { source: "sexes.csv", adjust: ["Sex"] },
  { source: "ages.csv", adjust: ["age"] },
];
writeFileSync(join(cwd, "all.json"), JSON.stringify({ datasets }));

const { stdout, stderr } = await matryoshka(["run", "all.json", "--steps", "chance,panels", "--out", "out"], { cwd });
const summary = Object.fromEntries(readCsv(cwd, "out", "summary.csv").map((row) => [row.dataset, row]));
const path = (dataset, name) => join(cwd, "out", "arrays", summary[dataset].array, name);
const file = (dataset, name) => readCsv(path(dataset, name));

test("depth, batches and replicates make no signal", () => {
  for (const name of ["depth", "raw", "mostly", "replicates"]) expect(summary[name].verdict, stderr).toBe("none");
});

test("counts are normalised unasked, by factors that follow the true depths and travel with the panel", () => {
  expect([summary.depth.notes, summary.raw.notes]).toEqual([
    expect.stringContaining("read counts"),
    expect.stringMatching(/^The file's genes as a whole are 1\.6\d times higher.* taken out/),
  ]);
  const ratios = file("depth", "whole-table.csv").map(({ size_factor }, sample) => size_factor / counts.depths[sample]);
  expect(Math.max(...ratios) / Math.min(...ratios)).toBeLessThan(1.2);
  const { preparation } = JSON.parse(readFileSync(path("depth", "panel.json"), "utf8"));
  expect([preparation.transform, preparation.counts.genes[0]]).toEqual(["counts", "1000_at"]);
});

test("batches are tabulated and show in the first component; one that is the class leaves no panel", () => {
  expect(file("mostly", "batches.csv")).toEqual([
    { batch: "A", n1: "12", n2: "3" },
    { batch: "B", n1: "3", n2: "12" },
  ]);
  expect(summary.mostly.adjusted_for).toBe("batch");
  expect(stdout).toMatch(/Batch and class overlap by 60% in mostly/);
  expect(new Set(file("mostly", "whole-table.csv").map(({ batch, pc1 }) => `${batch} ${pc1 > 0}`)).size).toBe(2);
  expect(summary.wholly).toMatchObject({ verdict: "confounded", batch_overlap: "100", panel: "", holdout_error: "" });
  expect(stdout).not.toContain("Panel of wholly");
});

test("replicates count as patients, and a copy with another label is named and spoils no verdict", () => {
  expect(summary.replicates).toMatchObject({ copy_groups: "12", patients: "12" });
  expect(summary.copied).toMatchObject({ verdict: "signal", copy_groups_mixed: "1" });
  expect(file("copied", "copies.csv").map(({ sample }) => sample)).toEqual(["S1", "S31"]);
  expect(stdout).toMatch(/different labels.*"S1" = "S31"/);
});

test("a column that goes with the class and the score is named, and --adjust tells whether the panel adds to it", () => {
  expect(summary.sexes).toMatchObject({ goes_with_class: "sex", goes_with_score: "sex", adjusted_for: "sex" });
  expect(file("sexes", "traits.csv")[0]).toMatchObject({ column: "sex", in_class1: "male (13), female (2)" });
  expect(stdout).toMatch(/panel of sexes\S+ adds nothing clear to "sex"/);
  expect(stdout).toMatch(/panel of ages\S+ adds to "age"/);
});

test("--adjust names the choices for a column that is not there", async () => {
  const { status, stdout, stderr } = await matryoshka(["catalog", "sexes.csv", "--adjust", "stage"], { cwd });
  expect([status > 0, stdout + stderr]).toEqual([true, expect.stringMatching(/"stage" \(--adjust\).*"sex"/s)]);
});

test("columns are read as users type them", () => {
  expect(readTrait(["61 years", "0,5 year", "NA", ">89 years", "unknown"])).toEqual([
    61,
    0.5,
    undefined,
    89,
    undefined,
  ]);
  expect(readTrait(["Male", "male ", "Male", "[Not Available]"])).toEqual(["Male", "Male", "Male", undefined]);
  expect(readTrait(["1", "3", "2"])).toEqual(["1", "3", "2"]);
});

test("a small p keeps its exponent", () => {
  expect([1e-10, 0.00025, 0.5, 1].map(briefProbability)).toEqual(["1e-10", "0.00025", "0.5", "1"]);
});

test("the test's p is not shown beyond where its tail was confirmed", () => {
  const shown = [chanceText(9e-7), chanceText(1e-12, "p"), chanceText(3e-6, "q"), chanceText(undefined, "p")];
  expect(shown).toEqual(["< 1e-6", "p < 1e-6", "q = 3e-6", undefined]);
});
