import { join } from "node:path";
import { expect, test } from "vitest";
import { matryoshka, readCsv } from "../../support/command.ts";
import { rowsOf, saveTable } from "../browser.ts";
import { array, csv, openView, run } from "../studies.ts";

const named = (rows, name) => rows.find((row) => row.name === name);

/** By counting pairs. */
function aucOf(rows) {
  const [cases, controls] = ["tumour", "normal"].map((own) => rows.filter((row) => row.class === own));
  const wins = cases.flatMap((one) => controls.map((other) => (Math.sign(one.score - other.score) + 1) / 2));
  return wins.reduce((sum, win) => sum + win) / wins.length;
}

test("an array's yardsticks rest on its own figures, in its file, page and terminal", async () => {
  const rows = csv("south", "signatures.csv");
  const summary = readCsv(run.out, "summary.csv").find(({ dataset }) => dataset === "south");
  for (const row of rows.filter(({ auc }) => auc)) expect(+row.panel_auc).toBeCloseTo(+summary.holdout_auc, 12);
  expect(+rows[0].auc).toBeCloseTo(+csv("south", "panel-sizes.csv")[0].auc, 12);
  const amacr = csv("south", "gene-evidence.csv").find(({ gene }) => gene === "AMACR");
  expect(+named(rows, "One").auc).toBeCloseTo(+amacr.auc, 6);
  const scores = csv("south", "signature-scores.csv").filter(({ name }) => name === "Both");
  expect(+named(rows, "Both").auc).toBeCloseTo(aucOf(scores), 12);
  expect(named(rows, "Absent")).toMatchObject({ genes: "3", genes_found: "1", genes_missing: "BRCA1; BRCA2", auc: "" });
  expect(run.printed).toMatch(/south\S+: .*the best signature \(\w+\).*: the panel's AUC/i);

  const page = await openView(`array/${array("south")}`, /south/);
  expect(await saveTable(page, "Yardsticks")).toEqual(rows);
  expect((await rowsOf(page, "Yardsticks")).at(-1)["Against the panel"]).toBe("not scored");
});

test("a contrast's yardsticks are means over its left-out studies", () => {
  const rows = readCsv(run.out, "contrasts/Prostate/signatures.csv").filter(({ name }) => name === "Both");
  const [all, north, south] = rows;
  expect(rows.map(({ left_out }) => left_out)).toEqual(["", array("north"), array("south")]);
  expect(+all.auc).toBeCloseTo((+north.auc + +south.auc) / 2, 12);
  expect(+all.auc).toBeGreaterThan(0.9);
  expect(+all.panel_auc).toBeCloseTo(+readCsv(run.out, "contrasts.csv").find(({ auc }) => auc).auc, 12);
});

test("predict sets a panel.json beside the signatures, as the run did for its cohort", async () => {
  const model = join(run.out, "arrays", array("north"), "panel.json");
  const { cwd, stdout } = await matryoshka(["predict", run.later, "--from", model, "--signatures", run.signatures]);
  const rows = readCsv(cwd, "predictions/cohort-signatures.csv");
  const scores = readCsv(cwd, "predictions/cohort-signature-scores.csv").filter(({ name }) => name === "Both");
  expect(+named(rows, "Both").auc).toBeCloseTo(aucOf(scores), 12);
  expect(+rows[0].panel_auc).toBeCloseTo(aucOf(readCsv(cwd, "predictions/predictions.csv")), 12);
  expect(named(readCsv(run.out, "cohort-signatures.csv"), "Both").auc).toBe(named(rows, "Both").auc);
  expect(stdout).toMatch(/best signature/);
});
