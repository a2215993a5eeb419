import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { range } from "d3-array";
import { beforeAll, expect, test, vi } from "vitest";
import { bySymbol } from "../../catalog/genes/human-genes.ts";
import { panelModelSchema } from "../../methods/panels/model.ts";
import { csvFiles, matryoshka, readCsv, scratch, start } from "../support/command.ts";
import { writeTable } from "../support/tables.ts";
import { simulate } from "./simulate.ts";

const GENES = [...bySymbol().values()].filter(({ ensembl }) => /^ENSG\d+$/.test(ensembl)).slice(0, 200);
const PLANTED = GENES.slice(0, 20).map(({ symbol }) => symbol);
const folder = scratch();

function study(name, seed, { classes = ["tumour", "normal"], id = "symbol", unlog = false, ...shape } = {}) {
  const { samples, values, y } = simulate(seed, { first: 12, second: 10, genes: 200, signal: 20, effect: 2, ...shape });
  const rows = range(samples).map((sample) => {
    const own = range(200).map((gene) => values[gene * samples + sample]);
    return [
      `${name}-${sample}`,
      classes[y[sample] > 0 ? 0 : 1],
      ...own.map((value) => (unlog ? 2 ** value : value).toFixed(4)),
    ];
  });
  const header = ["samples", "type", ...GENES.map((gene) => gene[id])];
  return writeTable(folder, `${name}.csv`, [header, ...rows].map((cells) => `${cells.join(",")}\n`).join(""));
}

const STUDIES = [
  study("colon_a", 1),
  study("colon_b", 2, { classes: ["carcinoma", "healthy"], id: "entrez", first: 24, second: 6 }),
  study("colon_c", 3, { id: "ensembl", unlog: true }),
];
const COMMAND = ["replicate", ...STUDIES, "--max-sets", "2", "--shuffles", "19"];
const results = (cwd, task) => join(cwd, ".matryoshka/results", task);

let clean = null;
let out = null;
beforeAll(async () => {
  clean = await matryoshka(COMMAND);
  out = join(clean.cwd, "out");
});

test("three studies with three kinds of id give a panel that replicates", () => {
  expect(clean.status).toBe(0);
  expect(clean.stdout).toContain("colon, disease against control in 3 studies: replicates");
  expect(readCsv(out, "contrasts.csv")).toMatchObject([{ contrast: "colon", studies: "3", verdict: "replicates" }]);
  const leftOut = readCsv(out, "replication.csv");
  expect(leftOut.map(({ dataset, panel_size }) => [dataset, panel_size])).toEqual(
    ["a", "b", "c"].map((name) => [`colon_${name}`, "10"]),
  );
  for (const { balanced_error, auc } of leftOut) expect([+balanced_error < 10, +auc > 0.95]).toEqual([true, true]);

  const model = panelModelSchema.parse(JSON.parse(readFileSync(join(out, "contrasts/colon/panel.json"), "utf8")));
  expect(model).toMatchObject({ standardised: true, verdict: "replicates" });
  for (const { gene, coefficient } of model.genes)
    expect(Math.sign(coefficient)).toBe([1, -1][PLANTED.indexOf(gene) % 2]);
  const genes = readCsv(out, "contrasts/colon/genes.csv");
  expect(genes).toHaveLength(200);
  expect(genes.slice(0, 15).filter(({ gene, q }) => PLANTED.includes(gene) && +q < 0.001)).toHaveLength(15);
  expect(existsSync(join(out, "recurring.csv"))).toBe(false);
});

test("each study's own panel and sets are scored in the other two", () => {
  const rows = readCsv(out, "contrasts/colon/study-by-study.csv");
  for (const [kind, count] of Object.entries({ panel: 6, sm: 12, bgs: 12 })) {
    const own = rows.filter((row) => row.kind === kind);
    expect(own).toHaveLength(count);
    expect(own.filter(({ auc }) => +auc < 0.7)).toEqual([]);
  }
});

test("predict applies the joint panel to a fourth study, with another mix of classes", async () => {
  const cohort = study("fourth", 9, { classes: ["disease", "control"], first: 5, second: 25 });
  const { status, cwd } = await matryoshka([
    "predict",
    cohort,
    "--from",
    join(out, "contrasts/colon/panel.json"),
    "--out",
    "out",
  ]);
  expect(status).toBe(0);
  const calls = readCsv(cwd, "out", "predictions.csv").map(({ predicted }) => predicted);
  expect(calls).toEqual(range(30).map((sample) => (sample < 5 ? "disease" : "control")));
});

test("a killed run ends with the same bytes, whatever the order of its studies", async () => {
  const cwd = scratch();
  const command = ["replicate", ...STUDIES.toReversed(), ...COMMAND.slice(4)];
  const { child, ended } = start([...command, "--threads", "1"], { cwd });
  await vi.waitUntil(() => existsSync(results(cwd, "members")), { timeout: 150_000, interval: 10 });
  child.kill("SIGKILL");
  expect((await ended).status).toBeNull();
  await matryoshka(command, { cwd });
  const ofContrast = (files) => Object.entries(files).filter(([path]) => /^(contrasts|replication)/.test(path));
  expect(ofContrast(csvFiles(join(cwd, "out")))).toEqual(ofContrast(csvFiles(out)));
});

test("a catalog forms its contrasts, asks about classes, and recomputes only the contrast of a new study", async () => {
  const cwd = scratch();
  const subtypes = (name, seed, classes, effect = 2) => ({
    source: study(name, seed, { classes, effect }),
    contrast: "subtype",
  });
  const datasets = [
    ...STUDIES.slice(0, 2).map((source) => ({ source, tissue: "Colon" })),
    subtypes("x", 4, ["basal", "luminal"]),
    subtypes("y", 5, ["basal", "Luminal"]),
    { source: study("v", 6, { classes: ["0", "1"] }), contrast: "unclear" },
    { source: study("w", 7, { classes: ["no", "yes"] }), contrast: "unclear" },
  ];
  const run = (entries) =>
    matryoshka(
      ["run", writeTable(cwd, "catalog.json", JSON.stringify({ datasets: entries })), "--steps", "replication"],
      { cwd },
    );
  const written = () =>
    readdirSync(results(cwd, "replication")).map((file) => statSync(join(results(cwd, "replication"), file)).mtimeMs);
  const verdicts = () =>
    readCsv(cwd, "out", "contrasts.csv").map(({ contrast, studies, verdict }) => `${contrast} ${studies} ${verdict}`);

  const first = await run(datasets);
  expect(first.status).toBe(1);
  expect(first.stdout).toContain('Which classes correspond? v has "0", "1"; w has "no", "yes".');
  expect(verdicts()).toEqual(["Colon 2 replicates", "subtype 2 replicates"]);
  const before = written();

  const second = await run([...datasets.slice(0, 4), subtypes("z", 8, ["luminal", "basal"])]);
  expect(second.stdout).toMatch(/z.basal_vs_luminal disagrees with the other studies, and its labels look swapped/);
  expect(verdicts()).toEqual(["Colon 2 replicates", "subtype 3 mixed"]);
  expect(written().filter((time) => !before.includes(time))).toHaveLength(1);
});

test("one study is refused", async () => {
  expect(await matryoshka(["replicate", STUDIES[0]])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("two studies"),
  });
});
