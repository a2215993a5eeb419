import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { example, matryoshka, readCsv, scratch } from "../support/command.ts";
import { writeTable } from "../support/tables.ts";
import {
  columnOf,
  eventually,
  expectAccessible,
  expectSame,
  fromDisk,
  open,
  rowsOf,
  saveSvg,
  saveTable,
  serve,
  shows,
} from "./browser.ts";
import { table } from "./night.ts";

const PAIR = [example("iris.csv"), "--classes", "versicolor,virginica"];

async function openFirstArray(args, heading = /iris:/) {
  const { status, stderr, cwd } = await matryoshka(args);
  expect(status, stderr).toBe(0);
  const out = join(cwd, "out");
  const page = await open(fromDisk(out));
  await page.getByRole("table", { name: "Arrays" }).getByRole("link").first().click();
  await shows(page, heading);
  return { page, out };
}

test("models and compare show their CSV's numbers", async () => {
  const { page, out } = await openFirstArray(["run", ...PAIR, "--steps", "models,compare"]);
  const figures = ({ mnm, m1, m2 }) => [mnm, m1, m2];
  expect((await saveTable(page, "Models")).map(figures)).toEqual(readCsv(out, "models.csv").map(figures));
  await page.getByRole("link", { name: "Petal.Width", exact: true }).click();
  await page.getByRole("heading", { name: "The hyperplane of Petal.Width" }).waitFor();
  const terms = readCsv(out, "arrays/iris.versicolor_vs_virginica/model-coefficients.csv").filter(
    ({ variables }) => variables === "4",
  );
  for (const [term, row] of (await rowsOf(page, "Hyperplane")).entries())
    expectSame(row["Mean of refits"], terms[term].mean);
  for (const term of [
    "Revised integer programming",
    "quadratic discriminant function",
    "Shinmura's check of a gene set",
  ])
    await page.getByText(term).first().waitFor();
  expect(await columnOf(page, "Discriminants", "NM")).toEqual(readCsv(out, "compare.csv").map(({ nm }) => nm || "–"));
  await expectAccessible(page);
});

test("diagnose shows each classifier, and the chosen one's confusion matrix", async () => {
  const { page, out } = await openFirstArray(["diagnose", example("iris.csv"), "--folds", "3", "--repeats", "1"]);
  const expected = readCsv(out, "diagnosis.csv");
  const rows = await rowsOf(page, "Classifiers");
  expect(rows).toHaveLength(9);
  for (const term of ["Self-organising feature map", "Recursive maximum-contrast tree", "hierarchical neural network"])
    await page.getByText(term).waitFor();
  for (const [index, row] of rows.entries()) {
    expectSame(row["Accuracy %"], expected[index].accuracy);
    expectSame(row.AUC, expected[index].auc);
  }
  await page.getByRole("combobox").selectOption("tree");
  await page.getByRole("img", { name: "ROC curves: Decision tree" }).waitFor();
  const right = (await rowsOf(page, "Confusion matrix")).map((row) => Number(row[`as ${row["Actual class"]}`]));
  expect((right[0] + right[1] + right[2]) / 1.5).toBeCloseTo(
    expected.find(({ classifier }) => classifier === "tree").accuracy,
  );
  await expectAccessible(page);
});

test("steps that did not run say so, and the methods claim only those that did", async () => {
  const table = writeTable(scratch(), "small.csv");
  const { page } = await openFirstArray(
    ["run", table, "--steps", "sm,cv", "--seed", "7", "--transform", "log2"],
    /small:/,
  );
  await page.getByText("No verdict was made, because chance and panels did not run").waitFor();
  for (const step of ["panels", "design", "df"]) await page.getByText(`The step ${step} did not run`).waitFor();
  await page.getByRole("link", { name: "Methods" }).click();
  const text = await page.locator(".prose").textContent();
  expect(text).toMatch(
    /Matryoshka \d+\.\d+\.\d+ \(steps lsd, sm, cv; seed 7\)\. Values were transformed to log2.*Shinmura S \(2016\)/,
  );
  expect(text).not.toMatch(/permut|Benjamini|Ward/);
  await page.getByRole("link", { name: "Overview" }).click();
  expect(await columnOf(page, "Arrays", "by chance")).toEqual(["not run"]);
});

test("compare's means are over the same sets, a coefficient is on its interval's scale, and a press leads to its place", async () => {
  const wide = table({ n1: 10, n2: 10, genes: 50, planted: 10 }).replace(/\d+\.\d+/g, (value) =>
    (100 * value).toFixed(1),
  );
  const steps = ["--steps", "sm,cv,intervals,compare", "--sets", "sm"];
  const path = writeTable(scratch(), "wide.csv", wide);
  const { page, out } = await openFirstArray(["run", path, ...steps], /wide:/);
  const fits = readCsv(out, "compare.csv");
  const hard = fits.filter(({ method }) => method === "hard-svm");
  const common = hard.filter(({ nm }) => nm !== "").map(({ set }) => set);
  expect(common.length).toBeLessThan(hard.length);
  const ldf = fits.filter(({ method, set }) => method === "ldf" && common.includes(set));
  const { text } = await saveSvg(page, "Errors of each discriminant");
  expect(text).toContain(
    `mean over the same ${common.length} sets. Left out for not separating the classes: SM ${hard.length}`,
  );
  const bars = text.match(/Mean number of errors (.*) Each bar/)[1].split(" ");
  expectSame(bars[7], String(ldf.reduce((sum, { nm }) => sum + Number(nm), 0) / ldf.length));

  const { stdout } = await matryoshka(["compare", path, "--sets", "sm", "--out", "compared"], { cwd: join(out, "..") });
  expect(stdout).toContain(`: ${common.length} sets, without 1 that can't separate`);
  expectSame(bars[7], stdout.match(/\bLDF +\d+ +\d+ +([\d.]+)/)[1]);

  const late = page.getByRole("table", { name: "NM on each set" }).getByRole("link").last();
  for (const _ of ["first", "second"]) {
    await late.click();
    await eventually(async () => Math.abs((await page.locator("#compare").boundingBox()).y)).toBeLessThan(20);
  }

  await page.getByRole("table", { name: "Gene sets" }).getByRole("link", { name: "SM 1", exact: true }).click();
  await shows(page, "SM 1 of wide: tumour vs normal");
  const genes = await rowsOf(page, "The set's genes");
  for (const row of genes) {
    const [lower, upper] = row["95% interval"].split(" to ").map(Number);
    expect([lower <= row["Mean of refits"], row["Mean of refits"] <= upper]).toEqual([true, true]);
  }
  const refits = readCsv(out, "arrays/wide.tumour_vs_normal/intervals.csv").filter(
    ({ set, gene }) => set === "1" && gene,
  );
  expect(await saveTable(page, "The set's genes")).toMatchObject(
    refits.map(({ mean, coefficient }) => ({ mean_of_refits: mean, coefficient })),
  );
  const lengthOf = (column) => Math.hypot(...genes.map((row) => Number(row[column])));
  expect(lengthOf("Mean of refits") / lengthOf("Coefficient")).toBeCloseTo(1, 0);
});

test("a run of preselected tables says that no verdict was made", async () => {
  const { cwd } = await matryoshka(["run", ...PAIR, "--preselected", "--steps", "chance,panels"]);
  await shows(await open(fromDisk(join(cwd, "out"))), "1 of 1 array finished; no verdict was made");
});

test("a run of version 0.1.0 shows its own verdict, panels, test and methods", async () => {
  const [cwd, fixture] = [scratch(), "test/upgrade/fixtures/0.1.0"];
  cpSync(join(fixture, "store"), join(cwd, ".matryoshka"), { recursive: true });
  const page = await open((await serve([], { cwd })).url);
  await shows(page, "2 of 3 arrays finished, and none holds a signal");
  const [{ array, holdout_balanced_error }] = readCsv(fixture, "screening/summary.csv");
  const [{ gene, folds_chosen, folds }] = readCsv(fixture, "screening/arrays", array, "panels.csv");
  await page.getByRole("searchbox").fill(`study ${gene}`);
  await page.getByText(`See ${gene} in every array`).waitFor();
  expectSame((await rowsOf(page, "Arrays"))[0]["Held-out error %"], holdout_balanced_error);
  await page.getByRole("link", { name: /^study/ }).click();
  await page.locator("#panels").getByRole("button", { name: "Show them anyway" }).click();
  await page.getByRole("table", { name: "Panels" }).getByText(`${gene} ${folds_chosen}/${folds}`).first().waitFor();
  await page.getByText("that of a vote of many gene sets, not of the panel").waitFor();
  await page.getByText("Least Σ|b| that separates the classes").waitFor();
  await page.getByRole("link", { name: "Methods" }).click();
  expect(await page.locator(".prose").textContent()).toMatch(/Panels were ranked by.*up to 19 label permutations/);
});
