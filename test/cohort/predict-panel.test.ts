import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "d3-array";
import { beforeAll, expect, test } from "vitest";
import { humanGenes } from "../../catalog/genes/human-genes.ts";
import { syntheticTable } from "../consensus/tables.ts";
import { filesIn, matryoshka, readCsv, scratch } from "../support/command.ts";

const HUMAN = humanGenes()
  .filter(({ isCoding, ensembl }) => isCoding && /^\w+$/.test(ensembl))
  .slice(0, 120);
const ARRAY = "arrays/train.tumour_vs_normal";
// Synthetic log intensities, under real genes' names.
const table = syntheticTable(
  [40, 40],
  120,
  (label, gene) => 5 + (gene % 5) + (gene < 40 ? label * (gene % 2 ? 3 : -3) : 0),
);
const level = (sample, gene) => table.values[gene * table.samples + sample];
const elsewhere = (sample, gene) => 2 ** (0.8 * level(sample, gene) + (gene % 7));
const [trained, fresh] = [0, 1].map((side) => range(80).filter((sample) => sample % 2 === side));
const classOf = (sample) => (sample < 40 ? "tumour" : "normal");

const cwd = scratch();
let panelGenes: number[];

function write(name, { samples = fresh, genes = range(120), value = level, id = "symbol", isLabelled = true } = {}) {
  const header = ["samples", ...(isLabelled ? ["type"] : []), ...genes.map((gene) => HUMAN[gene][id])];
  const rows = samples.map((one) => [
    `s${one}`,
    ...(isLabelled ? [classOf(one)] : []),
    ...genes.map((gene) => value(one, gene)),
  ]);
  writeFileSync(join(cwd, name), [header, ...rows].join("\n"));
  return name;
}

async function predict(file, ...flags) {
  const ended = await matryoshka(["predict", file, "--from", "out", ...flags], { cwd });
  const read = (...path) => readCsv(cwd, "predictions", ...path);
  const column = (name) => read("predictions.csv").flatMap((row) => (row.classifier === "panel" ? row[name] : []));
  return { ...ended, read, column };
}

const scoresOfRun = () =>
  readCsv(cwd, "out/predictions.csv").flatMap(({ classifier, score }) => (classifier === "panel" ? score : []));

beforeAll(async () => {
  const entry = { source: write("train.csv", { samples: trained }), cohort: write("new.csv") };
  writeFileSync(join(cwd, "catalog.json"), JSON.stringify({ datasets: [entry] }));
  const flags = ["--steps", "panels,sm,chance,holdout", "--panel-size", "5"];
  expect((await matryoshka(["run", "catalog.json", ...flags], { cwd })).status).toBe(0);
  panelGenes = readCsv(cwd, "out", ARRAY, "panels.csv").flatMap((row) => (row.panel === "1" ? row.position - 1 : []));
});

test("a catalog's cohort and predict give the same answers, the panel's first, and the store is only read", async () => {
  const before = filesIn(join(cwd, ".matryoshka"));
  const { read, stdout } = await predict(write("new.tsv", { id: "ensembl" }));
  expect(read("cohorts.csv")).toMatchObject([
    {
      classifier: "panel",
      errors: "0",
      auc: "1",
      sensitivity: "100",
      threshold: "training",
      training_verdict: "signal",
    },
    { classifier: "vote", judged: "40" },
  ]);
  expect(read("predictions.csv")).toEqual(readCsv(cwd, "out/predictions.csv"));
  expect(stdout).toContain(`Panel 1 of train.tumour_vs_normal: ${HUMAN[panelGenes[0]].symbol}, `);
  expect(filesIn(join(cwd, ".matryoshka"))).toEqual(before);
});

test("panel.json alone gives the run's scores, and so does an export without its store", async () => {
  const away = scratch();
  cpSync(join(cwd, "out"), join(away, "out"), { recursive: true });
  for (const from of [join("out", ARRAY, "panel.json"), "out"]) {
    const file = join(cwd, write("entrez.csv", { id: "entrez" }));
    expect((await matryoshka(["predict", file, "--from", from], { cwd: away })).status).toBe(0);
    expect(readCsv(away, "predictions/predictions.csv").map(({ score }) => score)).toEqual(scoresOfRun());
  }
  expect(existsSync(join(away, ".matryoshka"))).toBe(false);
});

test("a table with only the panel's genes is an ordinary input", async () => {
  const { status, stdout, read } = await predict(write("few.csv", { genes: panelGenes }));
  expect(read("cohorts.csv")).toMatchObject([{ classifier: "panel", scored: "40", errors: "0" }]);
  expect([status, /missing|vote/i.test(stdout)]).toEqual([0, false]);
});

test("a missing gene is named, and the training's error is no longer shown", async () => {
  const { stdout, read } = await predict(write("fewer.csv", { genes: panelGenes.slice(1) }));
  expect(stdout).toContain(`refitted without "${HUMAN[panelGenes[0]].symbol}"`);
  expect(stdout).not.toContain("Held-out");
  expect(read(ARRAY, "cohort-panel.csv").map(({ problem }) => problem)).toEqual(["missing", "", "", "", ""]);
});

test("another panel, another size and the user's own genes", async () => {
  const genesOf = async (...flags) =>
    (await predict("new.csv", ...flags)).read("cohorts.csv").map(({ panel }) => panel);
  const second = readCsv(cwd, "out", ARRAY, "panels.csv").filter(({ panel }) => panel === "2");
  expect(await genesOf("--panel", "2")).toEqual([second.map(({ symbol }) => symbol).join("; ")]);
  expect(await genesOf("--panel-size", "1")).toEqual([HUMAN[panelGenes[0]].symbol]);
  const [own] = await genesOf("--genes", `${HUMAN[3].symbol.toLowerCase()},${HUMAN[4].ensembl}`);
  expect(own.split("; ").sort()).toEqual([HUMAN[3].symbol, HUMAN[4].symbol].sort());
});

test("another platform is bridged without labels, with another mix of classes", async () => {
  const samples = fresh.slice(0, 25);
  const { column, stdout } = await predict(write("other.csv", { samples, value: elsewhere, isLabelled: false }));
  expect(column("predicted")).toEqual(samples.map(classOf));
  expect(stdout).toContain("different scale");
});

test("qPCR cycles are read the right way round", async () => {
  const value = (sample, gene) => 33 - level(sample, gene);
  const { column } = await predict(write("ct.csv", { genes: panelGenes, value, isLabelled: false }));
  expect(column("predicted")).toEqual(fresh.map(classOf));
});

test("values that may be cycles get no scores where their levels don't tell, until --values does", async () => {
  const value = (sample, gene) =>
    33 - level(sample, gene) + (gene % 5) + (gene % 2 ? 1.5 : -1.5) + (panelGenes.indexOf(gene) % 2);
  const file = write("flat.csv", { genes: panelGenes, value, isLabelled: false });
  const unsure = await predict(file);
  expect([unsure.status, unsure.stdout]).toEqual([1, expect.stringContaining("Say ct or log2 with --values")]);
  expect((await predict(file, "--values", "ct")).column("predicted")).toEqual(fresh.map(classOf));
});

test("one class on another platform is put in order but not called, until controls are named", async () => {
  const alone = await predict(write("ill.csv", { samples: fresh.slice(0, 20), value: elsewhere, isLabelled: false }));
  expect([alone.status, new Set(alone.column("predicted"))]).toEqual([0, new Set([""])]);
  expect(
    alone
      .column("rank")
      .map(Number)
      .sort((a, b) => a - b),
  ).toEqual(range(1, 21));

  const samples = [1, 3, 41, 43, 45];
  const few = await predict(write("few.csv", { samples, value: elsewhere }), "--controls", "s41,s43,s45");
  expect(few.column("predicted")).toEqual(samples.map(classOf));
  expect(few.read("cohorts.csv")).toMatchObject([{ judged: "2", threshold: "controls" }]);
});

test.each([
  [["--genes", "NOSUCH1"], /trained without "NOSUCH1"/],
  [["--controls", "nobody"], /no sample or class "nobody"/],
  [["--panel", "catalog.json"], /catalog\.json is not a panel\.json/],
])("predict %j is a wrong call", async (flags, message) => {
  const { status, stderr } = await predict("new.csv", ...flags);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test("a panel.json can't write outside the predictions' folder", async () => {
  const model = JSON.parse(readFileSync(join(cwd, "out", ARRAY, "panel.json"), "utf8"));
  writeFileSync(join(cwd, "odd.json"), JSON.stringify({ ...model, array: "../../up" }));
  expect((await predict("new.csv", "--panel", "odd.json")).status).toBe(0);
  expect(existsSync(join(cwd, "up"))).toBe(false);
});
