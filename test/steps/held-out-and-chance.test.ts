import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { judge } from "../../library/judge.ts";
import { synthetic } from "../support/arrays.ts";
import { matryoshka, readCsv, scratch } from "../support/command.ts";

const SYMBOLS = ["TP53", "KRAS", "EGFR"];
const rowsOf = ({ samples, genes, values }) =>
  Array.from({ length: samples }, (_, s) => Array.from({ length: genes }, (_, gene) => values[gene * samples + s]));

/** Its first three genes are cancer genes. Samples are S1, S2 and so on. */
function table(array, edit = () => {}) {
  const rows = rowsOf(array);
  edit(rows);
  const header = ["samples", "type", "origin", ...rows[0].map((_, gene) => SYMBOLS[gene] ?? `G${gene}`)];
  const body = rows.map((row, s) => [`S${s + 1}`, array.y[s] > 0 ? "tumour" : "normal", array.patients[s], ...row]);
  return [header, ...body].map((cells) => `${cells.join()}\n`).join("");
}

const plantedArray = (seed) => synthetic({ n1: 15, n2: 15, genes: 120, planted: 30, effect: 2.5, seed });
const planted = plantedArray(1);
const mislabelled = { ...planted, y: planted.y.with(4, -1) };
const uneven = synthetic({ n1: 40, n2: 8, genes: 100 });
const withGaps = (rows) => {
  for (let gene = 0; gene < 120; gene++) rows[gene % 7][gene] = "NA";
};
const FILES = {
  "planted.csv": table(planted),
  "second.csv": table(plantedArray(2)),
  "mislabelled.csv": table(mislabelled),
  "replicates.csv": table(synthetic({ n1: 8, n2: 8, genes: 150, replicates: 3 })),
  "uneven.csv": table({ ...uneven, patients: uneven.patients.map((id, s) => (s < 40 ? `P${s % 8}` : id)) }),
  "tiny.csv": table(synthetic({ n1: 3, n2: 3, genes: 20, planted: 20, effect: 9 })),
  "gaps.csv": table(planted, withGaps),
  "gaps-changed.csv": table(planted, (rows) => {
    withGaps(rows);
    rows[20] = rows[20].map((value) => value + 50);
  }),
  "aside-gap.csv": table(mislabelled, (rows) => rows[4].fill("NA", 0, 5)),
  "ours.txt": "g3\nG4\n",
};
const DATASETS = [
  "planted.csv",
  { source: "second.csv", knownGenes: "ours.txt" },
  "mislabelled.csv",
  { source: "mislabelled.csv", name: "aside", setAside: ["S5"] },
  { source: "aside-gap.csv", setAside: ["S5"] },
  { source: "planted.csv", name: "preselected", preselected: true },
  { source: "replicates.csv", patient: "origin" },
  { source: "uneven.csv", patient: "origin" },
  "tiny.csv",
  { source: "gaps.csv", impute: "median" },
  { source: "gaps-changed.csv", impute: "median" },
];

const cwd = scratch();
for (const [name, content] of Object.entries(FILES)) writeFileSync(join(cwd, name), content);
writeFileSync(join(cwd, "all.json"), JSON.stringify({ datasets: DATASETS }));

async function run(out, ...args) {
  const { status, stdout, stderr } = await matryoshka(["run", ...args, "--out", out, "--threads", "1"], { cwd });
  expect(status, stdout + stderr).toBe(0);
  const summary = Object.fromEntries(readCsv(cwd, out, "summary.csv").map((row) => [row.dataset, row]));
  const path = (dataset, name) => join(cwd, out, "arrays", summary[dataset].array, name);
  return { stdout, summary, path, file: (dataset, name) => readCsv(path(dataset, name)) };
}

describe("the default steps", async () => {
  const { summary, file, path, stdout } = await run("out", "all.json", "--ward-sets", "bgs2");

  test("find a planted signal, as the library does", async () => {
    const { p, errors, verdict } = await judge({
      rows: rowsOf(planted),
      labels: [...planted.y].map((y) => (y > 0 ? "a" : "b")),
    });
    expect([p < 1e-4, verdict]).toEqual([true, "signal"]);
    expect(summary.planted).toMatchObject({ chance_p: String(p), verdict, assumed_independent: "true" });
    expect(Number(summary.planted.holdout_vote_balanced_error)).toBe(errors.vote.balancedError.value);
    expect(file("planted", "shuffles.csv")).toHaveLength(1000);
    expect(stdout).toMatch(/Samples were assumed independent in planted/);
  });

  test("put the counts under shuffled labels and over seeds beside the real ones", () => {
    const rows = file("planted", "chance.csv").filter(({ kind }) => kind === "sm");
    const counts = (labels) => rows.filter((row) => row.labels === labels).map((row) => Number(row.m2_zero));
    const { lsd1, lsd1_chance, lsd1_least } = summary.planted;
    expect([counts("real").length, counts("real")[0], Math.min(...counts("real"))]).toEqual([5, +lsd1, +lsd1_least]);
    expect(counts("shuffled").reduce((sum, count) => sum + count) / 3).toBe(+lsd1_chance);
    expect(+lsd1).toBeGreaterThan(+lsd1_chance);
    expect(stdout).toContain(`) [${lsd1_least}-${summary.planted.lsd1_greatest}]`);
  });

  test("keep a patient's samples in one fold, and find nothing in replicated noise", () => {
    expect(summary.replicates).toMatchObject({ verdict: "none", patients: "16", assumed_independent: "false" });
    const samples = file("replicates", "samples.csv");
    expect(new Set(samples.map(({ patient, holdout_fold }) => `${patient} ${holdout_fold}`)).size).toBe(16);
    expect(file("replicates", "design.csv")[0].finding).toMatch(/48 samples from 16 patients: under 30/);
  });

  test("find nothing in noise whose cases gave more samples than its controls", () => {
    expect(summary.uneven).toMatchObject({ verdict: "none", patients: "16" });
  });

  test("give no verdict on 3 against 3 samples, or on preselected genes", () => {
    expect(summary.tiny).toMatchObject({ verdict: "too few samples", chance_p: "0.1", shuffles: "19" });
    expect(stdout).toMatch(/In tiny\S+, too few samples or patients/);
    expect(summary.preselected).toMatchObject({ verdict: "", chance_q: "", chance_p: summary.planted.chance_p });
  });

  test("impute inside the fold", () => {
    const fold = file("gaps", "samples.csv")[20].holdout_fold;
    const chosen = (dataset, isIn) => file(dataset, "holdout-genes.csv").filter((row) => (row.fold === fold) === isIn);
    expect(chosen("gaps", true).length).toBeGreaterThan(0);
    expect(chosen("gaps-changed", true)).toEqual(chosen("gaps", true));
    expect(chosen("gaps-changed", false)).not.toEqual(chosen("gaps", false));
  });

  test("list a mislabelled sample; set aside, it is scored, and the evidence does not move", () => {
    const atypical = file("mislabelled", "samples.csv").filter((row) => row.atypical === "true");
    expect(atypical.map(({ sample }) => sample)).toEqual(["S5"]);
    expect(file("aside", "samples.csv")[4]).toMatchObject({
      class: "normal",
      set_aside: "true",
      set_aside_vote: "tumour",
    });
    expect(file("aside", "signal.csv")).toHaveLength(29);
    for (const name of ["shuffles.csv", "holdout.csv"]) expect(file("aside", name)).toEqual(file("mislabelled", name));
  });

  test("give a set-aside sample no score from a set with a gene that it lacks", () => {
    const name = ({ kind, set }) => `${kind}${set}`;
    const scored = new Set(file("aside-gap", "set-aside.csv").map(name));
    const lacking = file("aside-gap", "genes.csv").filter((row) => row.position <= 5 && scored.has(name(row)));
    const unscored = file("aside-gap", "set-aside.csv").filter(({ score }) => score === "");
    expect(unscored.length).toBeGreaterThan(0);
    expect(new Set(unscored.map(name))).toEqual(new Set(lacking.map(name)));
  });

  test("count known genes, from the built-in list or the user's", () => {
    const found = (dataset) => file(dataset, "known-genes.csv").filter(({ kind, known }) => kind === "sm" && known > 0);
    const symbols = (dataset) => found(dataset).flatMap((row) => row.symbols.split("; "));
    expect(symbols("planted").sort()).toEqual(SYMBOLS.toSorted());
    expect(symbols("second").sort()).toEqual(["G4", "g3"]);
    const [{ set, expected }] = found("planted");
    expect(+expected).toBeCloseTo((file("planted", "sets.csv")[set - 1].size * 3) / 120);
  });

  test("rank disjoint panels of planted genes, and write the sets as GMT", () => {
    const genes = file("planted", "panels.csv").map(({ position }) => +position);
    expect(new Set(genes).size).toBe(genes.length);
    expect(genes.length).toBeGreaterThanOrEqual(5);
    expect(Math.max(...genes.slice(0, +summary.planted.panel_size))).toBeLessThanOrEqual(30);
    const first = file("planted", "genes.csv").filter(({ kind, set }) => kind === "sm" && set === "1");
    const [line] = readFileSync(path("planted", "sets.gmt"), "utf8").split("\n");
    expect(line.split("\t").slice(2)).toEqual(first.map(({ gene }) => gene));
  });

  test("export Ward and PCA for the signal data and the chosen set", () => {
    const scores = file("planted", "pca-scores.csv");
    expect([...new Set(scores.map(({ table }) => table))]).toEqual(["signal", "bgs2"]);
    const ofSignal = scores.filter(({ table }) => table === "signal");
    expect(new Set(ofSignal.map((row) => `${row.class} ${row.cluster_of_2}`)).size).toBe(2);
    expect(existsSync(path("planted", "intervals.csv"))).toBe(false);
  });
});

test("the shortcuts: a cap with an estimated total, the BGSs inside one SM, and intervals on request", async () => {
  const whole = await run("whole", "planted.csv", "--steps", "sm");
  const flags = ["--steps", "intervals,minm2,chance", "--max-sets", "3", "--bgs-in-sm", "2", "--folds", "100"];
  const { summary, file } = await run("short", "planted.csv", ...flags);
  expect(summary.planted).toMatchObject({ sms: "3", sms_estimated: whole.summary.planted.sms, verdict: "" });

  const positions = (keep) => file("planted", "genes.csv").flatMap((row) => (keep(row) ? row.position : []));
  const ofSm2 = positions(({ kind, set }) => kind === "sm" && set === "2");
  expect(positions(({ kind }) => kind === "bgs").sort()).toEqual(ofSm2.sort());

  const m2 = file("planted", "sets.csv").flatMap((row) => (row.kind === "sm" ? row.m2 : []));
  expect(file("planted", "minm2.csv").map((row) => row.m2_100fold)).toEqual(m2);
  expect(file("planted", "method1.csv")[1]).toMatchObject({ samples: "test", mean_er: m2[0] });
  const intervals = file("planted", "intervals.csv").filter(({ kind, set }) => kind === "sm" && set === "2");
  expect(intervals.map(({ position }) => position).sort()).toEqual(["", ...ofSm2]);
  for (const { lower, upper } of intervals) expect(+lower).toBeLessThanOrEqual(+upper);
});
