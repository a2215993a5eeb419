import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "d3-array";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { PYTHON, RSCRIPT } from "../../bench/programs.ts";
import { asInput } from "../../bench/synthetic-array.ts";
import { findPanel, scorePanel } from "../../index.ts";
import { findProgram } from "../../infra/programs.ts";
import { CANCER_GENES } from "../../steps/known/cancer-genes.ts";
import { synthetic } from "../support/arrays.ts";
import { example, matryoshka, readCsv, scratch } from "../support/command.ts";

const GENES = 1000;
const SYMBOLS = range(GENES).map((gene) => CANCER_GENES[gene]?.symbol ?? `GENE${gene}`);
const { rows: noise, labels } = asInput(synthetic({ n1: 12, n2: 12, genes: GENES, planted: 4, effect: 2.5 }));
/** Log-like values. Half of the planted genes are lower in class a, whose samples are `brighter`. */
const logs = (brighter = 0) =>
  noise.map((row, sample) =>
    Array.from(row, (value, gene) => (gene % 2 ? -0.5 : 0.5) * value + 11 - (gene % 7) + (sample < 12 ? brighter : 0)),
  );
const mapped = (rows, change) => rows.map((row, sample) => row.map((value, gene) => change(value, gene, sample)));
const counts = mapped(logs(1), (value) => Math.round(2 ** value));
const TABLES = {
  plain: { rows: logs(), ids: SYMBOLS },
  floored: { rows: mapped(logs(1), (value) => Math.max(value, 6.5)) },
  intensities: { rows: mapped(logs(1), (value) => 2 ** value), ids: range(GENES).map((gene) => `p${gene % 900}_at`) },
  counts: { rows: counts, entry: { transform: "counts" } },
  cpm: { rows: counts, entry: { transform: "log-cpm" } },
  log2: { rows: counts, entry: { transform: "log2" } },
};

const cwd = scratch();
function write(name, { rows, ids = range(GENES).map((gene) => `p${gene}_at`) }) {
  const lines = [["samples", "type", ...ids], ...rows.map((row, sample) => [`S${sample + 1}`, labels[sample], ...row])];
  writeFileSync(join(cwd, `${name}.csv`), lines.map((cells) => `${cells.join()}\n`).join(""));
  return `${name}.csv`;
}
const datasets = [
  ...Object.entries(TABLES).map(([name, table]) => ({ source: write(name, table), ...table.entry })),
  {
    source: write("gaps", {
      rows: mapped(logs(1), (value, gene, sample) => (gene > 900 && sample === 3 ? "NA" : value)),
    }),
  },
  { source: example("iris.csv"), classes: ["versicolor", "virginica"] },
];
writeFileSync(join(cwd, "all.json"), JSON.stringify({ datasets }));

async function run(out, ...args) {
  const { status, stdout, stderr } = await matryoshka(["run", ...args, "--out", out, "--threads", "1"], { cwd });
  expect(status, stdout + stderr).toBe(0);
  const summary = Object.fromEntries(readCsv(cwd, out, "summary.csv").map((row) => [row.dataset, row]));
  const path = (dataset, name) => join(cwd, out, "arrays", summary[dataset].array, name);
  const model = (dataset) => JSON.parse(readFileSync(path(dataset, "panel.json"), "utf8"));
  return { stdout, summary, path, model, file: (dataset, name) => readCsv(path(dataset, name)) };
}

const near = (cells) => cells.map((cell) => expect.closeTo(Number(cell), 9));

describe("--steps panels", async () => {
  const { stdout, summary, path, model, file } = await run("out", "all.json", "--steps", "panels");

  test("runs no split, and names the panel beside its own error", () => {
    const genes = file("plain", "panels.csv").filter(({ panel }) => panel === "1");
    const [{ balanced_error }] = file("plain", "panel-errors.csv");
    expect([summary.plain.sms, existsSync(path("plain", "sets.csv"))]).toEqual(["", false]);
    expect(
      genes
        .slice(0, 4)
        .map(({ position }) => position)
        .sort(),
    ).toEqual(["1", "2", "3", "4"]);
    expect(genes.map(({ symbol }) => symbol)).toEqual(genes.map(({ gene }) => gene));
    expect(summary.plain).toMatchObject({
      holdout_balanced_error: balanced_error,
      panel: genes.map(({ gene }) => gene).join("; "),
    });
    expect(stdout).toMatch(
      new RegExp(`Panel of plain\\S+, held-out ${Number(balanced_error).toFixed(1)}% .*: ${genes[0].gene}, `),
    );
  });

  test("gives each gene's direction, which is its coefficient's sign", () => {
    for (const { position, higher_in, coefficient } of file("plain", "panels.csv")) {
      expect(higher_in).toBe(coefficient > 0 ? "a" : "b");
      if (position <= 4) expect(higher_in).toBe(position % 2 ? "a" : "b");
    }
    expect([file("plain", "gene-evidence.csv").length, file("plain", "panel-sizes.csv").length]).toEqual([GENES, 20]);
  });

  test("finds the planted genes, not the brightness, on every scale", () => {
    for (const name of [...Object.keys(TABLES), "gaps"]) {
      expect(
        file(name, "gene-evidence.csv")
          .slice(0, 3)
          .every(({ position }) => position <= 4),
        name,
      ).toBe(true);
      expect(Number(summary[name].holdout_balanced_error), name).toBeLessThan(15);
    }
  });

  test("gives overlapping classes a panel", () => {
    expect(summary.iris.panel).toMatch(/Petal\.Width/);
    expect(Number(summary.iris.holdout_balanced_error)).toBeLessThan(8);
  });

  const manual = readFileSync("docs/panels.md", "utf8");
  describe.each([
    ["r", RSCRIPT],
    ["python", PYTHON],
  ])("the manual's %s gets the product's scores", (language, program) => {
    test.each(Object.keys(TABLES))("%s", async (name) => {
      const folder = join(cwd, `${language}-${name}`);
      mkdirSync(folder);
      copyFileSync(path(name, "panel.json"), join(folder, "panel.json"));
      copyFileSync(join(cwd, `${name}.csv`), join(folder, "new.csv"));
      writeFileSync(join(folder, "script"), manual.split(`\`\`\`${language}\n`)[1].split("```")[0]);
      const output = execFileSync(await findProgram(program, console.log), ["script"], {
        cwd: folder,
        encoding: "utf8",
      });
      const { data } = Papa.parse(output, { header: true, skipEmptyLines: true });
      for (const column of ["score", "probability"]) {
        expect(data.map((row) => Number(row[column]))).toEqual(
          near(file(name, "panel-scores.csv").map((row) => row[column])),
        );
      }
    });
  });

  test("those tables cover every kind of preparation", () => {
    expect(Object.keys(TABLES).map((name) => model(name).preparation)).toMatchObject([
      { scale: "log" },
      { lowerTrim: 0.75, references: {} },
      { scale: "linear", references: {} },
      { transform: "counts", counts: {} },
      { transform: "log-cpm" },
      { transform: "log2", references: {} },
    ]);
  });

  test("a gene that training left out does not move a new sample's score", () => {
    const scores = scorePanel(model("gaps"), { rows: logs(1), genes: range(GENES).map((gene) => `p${gene}_at`) });
    expect(scores.map(({ score }) => score)).toEqual(near(file("gaps", "panel-scores.csv").map(({ score }) => score)));
  });

  test.each(["intensities", "counts"])("the library finds and scores the same panel: %s", async (name) => {
    const { rows, ids: genes, entry } = TABLES[name];
    const { panel, scores } = await findPanel({ rows, labels, genes, ...entry });
    expect(panel.heldOut.balancedError.value).toBe(Number(summary[name].holdout_balanced_error));
    expect(scores).toEqual(near(file(name, "panel-scores.csv").map(({ score }) => score)));
    expect(scorePanel(panel.model, { rows: rows.slice(0, 1), genes })).toMatchObject([
      { score: near(scores)[0], predicted: "a" },
    ]);
    expect(() => scorePanel(panel.model, { rows: [[1]], genes: ["other"] })).toThrow(/The rows lack/);
  });
});

test("--panel-size fixes the size, and with the splits each gene has its first sets", async () => {
  const { summary, file } = await run("sized", "plain.csv", "--steps", "sm,bgs", "--panel-size", "2");
  const [{ position, first_bgs }] = file("plain", "panels.csv");
  expect(summary.plain.panel_size).toBe("2");
  expect(file("plain", "genes.csv").find((row) => row.kind === "bgs" && row.position === position).set).toBe(first_bgs);
});
