import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { PYTHON, RSCRIPT } from "../../bench/programs.ts";
import { namesToMatch } from "../../catalog/genes/name-genes.ts";
import { findProgram } from "../../infra/programs.ts";
import { scorePanel } from "../../library/find-panel.ts";
import { twoClasses } from "../../methods/outcomes/two-classes.ts";
import { findPanels } from "../../methods/panels/find-panels.ts";
import { namePanel, panelModel, panelModelSchema } from "../../methods/panels/model.ts";
import { scoreSample } from "../../methods/panels/score.ts";
import { namePreparation } from "../../methods/preparation/preparation.ts";
import { settleAssay } from "../../methods/preparation/settle-assay.ts";
import { geneValues, selectSamples } from "../../numerics/matrix.ts";
import { applyToCohort } from "../../steps/cohort/predict-by-panel.ts";
import { synthetic } from "../support/arrays.ts";
import { scratch } from "../support/command.ts";

const [SAMPLES, GENES] = [24, 90];
const IDS = range(GENES).map((gene) => `p${gene}_at`);
const reads = (log) => Math.round(2 ** log);
/** How each kind of file holds a log2 level, and what its preparation must come to. */
const KINDS = {
  logarithms: { expected: { references: {} } },
  floored: { written: (log) => Math.max(log, 7.5), expected: { lowerTrim: 0.75 } },
  intensities: { written: (log) => 2 ** log, expected: { scale: "linear", references: {} } },
  counts: { written: reads, transform: "counts", expected: { counts: {} } },
  cpm: { written: reads, transform: "log-cpm", expected: { transform: "log-cpm" } },
  log2: { written: reads, transform: "log2", expected: { transform: "log2", references: {} } },
  targeted: { stated: { isTargeted: true }, written: (log) => 2 ** log, expected: { scale: "linear" } },
  cycles: {
    stated: { kind: "ct" },
    written: (log) => 38 - log,
    referenceGenes: [70, 77],
    expected: { references: {} },
  },
  housekeeping: { written: (log) => 2 ** log, referenceGenes: [70, 77, 84], expected: { references: {} } },
  nanostring: { written: reads, transform: "counts", referenceGenes: [70, 77, 84], expected: { counts: {} } },
  undetected: {
    stated: { isCensored: true },
    written: (log, gene) => (gene < 8 && log < 11.5 - gene ? Number.NaN : log),
    expected: { assay: { isCensored: true } },
  },
  gaps: {
    written: (log, gene, sample) => (gene < 8 && (sample + gene) % 5 === 0 ? Number.NaN : log),
    expected: { fills: {} },
  },
};

/** One fold's model as a file would hold it, with the samples that it held out and the scores that they got there. */
function foldOf(kind, seed, brighter) {
  const { written = (log) => log, expected, stated, ...settings } = KINDS[kind];
  const { y, values: noise } = synthetic({ n1: 12, n2: 12, genes: GENES, planted: 6, effect: 2.5, seed });
  const values = noise.map((value, cell) => {
    const [gene, sample] = [Math.floor(cell / SAMPLES), cell % SAMPLES];
    return written(0.5 * value + 11 - (gene % 7) + (y[sample] > 0 ? brighter : 0), gene, sample);
  });
  const given = { samples: SAMPLES, genes: GENES, values };
  const table = { ...given, assay: settleAssay(given, { isTargeted: false, ...stated }), ...settings };
  const folds = range(4).map((fold) => range(fold, SAMPLES, 4));
  const [{ folds: chosen, byPanel }] = findPanels(table, twoClasses(y), { panels: 1, size: 5, folds: [folds] }).repeats;
  const { preparation, panels, heldOut } = chosen[seed % folds.length];
  const panel = namePanel({ ...panels[0], logOddsPerScore: 1, standIns: panels[0].genes.map(() => []) }, { ids: IDS });
  const file = JSON.stringify(
    panelModel({ classes: ["a", "b"], preparation: namePreparation(preparation, IDS) }, panel),
  );
  const model = panelModelSchema.parse(JSON.parse(file));
  const unseen = selectSamples(table, heldOut);
  const rows = range(unseen.samples).map((sample) => IDS.map((_, gene) => geneValues(unseen, gene)[sample]));
  return { kind, expected, file, model, unseen, rows, scores: heldOut.map((sample) => byPanel[0][sample]) };
}

const drawn = fc.tuple(fc.nat(10_000), fc.double({ min: 0.5, max: 2, noNaN: true }));
const cases = Object.keys(KINDS).flatMap((kind, index) =>
  fc.sample(drawn, { seed: index, numRuns: 4 }).map(([seed, brighter]) => foldOf(kind, seed, brighter)),
);
const near = (scores) => scores.map((score) => expect.closeTo(score, 9));

test("predict and the library prepare a sample as the fold that held it out did", () => {
  expect(cases.some(({ kind, model }) => kind === "undetected" && model.preparation.fills)).toBe(true);
  for (const { kind, expected, model, unseen, rows, scores } of cases) {
    expect(model.preparation, kind).toMatchObject(expected);
    const labels = rows.map(() => "");
    const cohort = { table: unseen, names: namesToMatch(IDS), labels, actual: labels.map(() => undefined) };
    const { prepared } = applyToCohort(model, cohort).placed;
    const predicted = rows.map((_, sample) =>
      scoreSample(model, (id) => geneValues(prepared, IDS.indexOf(id))[sample]),
    );
    expect(predicted, kind).toEqual(near(scores));
    if (unseen.values.includes(Number.NaN)) continue;
    const alone = rows.map((row) => scorePanel(model, { rows: [row], genes: IDS })[0].score);
    expect(alone, kind).toEqual(near(scores));
  }
});

test.each([
  ["r", RSCRIPT, (folder) => `setwd(${JSON.stringify(folder)})`],
  ["python", PYTHON, (folder) => `import os; os.chdir(${JSON.stringify(folder)})`],
])("so does the manual's %s", async (language, program, enter) => {
  const cwd = scratch();
  const snippet = readFileSync("docs/panels.md", "utf8").split(`\`\`\`${language}\n`)[1].split("```")[0];
  const parts = cases.map(({ file, rows }, index) => {
    const folder = join(cwd, String(index));
    const lines = [["samples", "type", ...IDS], ...rows.map((row, sample) => [`S${sample}`, "x", ...row])];
    mkdirSync(folder);
    writeFileSync(join(folder, "panel.json"), file);
    writeFileSync(join(folder, "new.csv"), lines.map((cells) => `${cells.join().replaceAll("NaN", "NA")}\n`).join(""));
    return `${enter(folder)}\n${snippet}`;
  });
  writeFileSync(join(cwd, "script"), parts.join("\n"));
  const output = execFileSync(await findProgram(program, console.log), ["script"], { cwd, encoding: "utf8" });
  const lines = output.split("\n").filter((line) => line && !line.includes("score"));
  expect(lines.map(Number.parseFloat)).toEqual(near(cases.flatMap(({ scores }) => scores)));
});
