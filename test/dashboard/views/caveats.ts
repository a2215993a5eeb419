import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import readWorkbook from "read-excel-file/node";
import { expect, test } from "vitest";
import { readCsv, scratch } from "../../support/command.ts";
import { writeTable } from "../../support/tables.ts";
import {
  columnOf,
  eventually,
  expectAccessible,
  expectSame,
  fromDisk,
  open,
  rowsOf,
  save,
  saveSvg,
  saveTable,
  shows,
} from "../browser.ts";
import { array, csv, openView, run } from "../studies.ts";

const OVERVIEW = /11 of 11 arrays finished/;
const arraysOf = async (page) => (await columnOf(page, "Arrays", "Array")).sort();

/** The export's page, with some of its payloads changed. */
function openChanged(changes) {
  let html = readFileSync(join(run.out, "index.html"), "utf8");
  for (const [path, change] of Object.entries(changes)) {
    html = html.replace(new RegExp(`(?<=id="payload:${path}"[^>]*>)[^<]+`), (packed) => {
      const payload = JSON.parse(gunzipSync(Buffer.from(packed, "base64")));
      change(payload);
      return gzipSync(JSON.stringify(payload)).toString("base64");
    });
  }
  const folder = scratch();
  writeTable(folder, "index.html", html);
  return open(fromDisk(folder));
}

test("a gene has the exact q of its panel's probe, and sorts by the size of its fold change", async () => {
  const page = await openView("gene?name=HPN", "HPN");
  const row = (await saveTable(page, "The gene in each array")).find((own) => own.array === array("north"));
  const { position } = csv("north", "panels.csv").find(({ symbol }) => symbol === "HPN");
  const { q, log2_fold_change } = csv("north", "gene-evidence.csv").find((own) => own.position === position);
  expect(row).toMatchObject({ q, log2_fold_change, probe: "HPN", position });
  await page.getByText(`HPN#${position === "1" ? 1 : 2}, of 2 probes`).waitFor();
  expect(+q).toBeLessThan(0.001);

  await page.goto(`${fromDisk(run.out)}#/gene?name=EGR1&gene-sort=-log2_fold_change`);
  await shows(page, "EGR1");
  const changes = (await saveTable(page, "The gene in each array")).flatMap((own) => +own.log2_fold_change || []);
  expect(changes[0]).toBeLessThan(0);
  expect(changes.map(Math.abs)).toEqual(changes.map(Math.abs).sort((first, second) => second - first));
  expect((await saveSvg(page, "Its effect in each array")).text).toContain("north: tumour vs normal");
});

test("a preselected array recommends no gene", async () => {
  const page = await openView("gene?name=TP63", "TP63");
  await page.getByText("No array recommends it.").waitFor();
  expect(await rowsOf(page, "The gene in each array")).toMatchObject([
    { Verdict: expect.stringContaining("preselected"), "Held by": expect.stringMatching(/^preselected.*Panel 1/s) },
  ]);
});

test("a confounded array gives the batches as the cause, in every section", async () => {
  const page = await openView(`array/${array("batched")}`, /batched/);
  for (const section of ["cohort", "sets", "atypical", "design"])
    expect(await page.locator(`section#${section}`).innerText(), section).toMatch(/from the batches/);
  expect(await page.locator("main").innerText()).not.toMatch(/noise gives such sets|atypical samples: met/i);
  expect(await columnOf(page, "The cohort's samples", "Vote")).toContain("no call");
  expect(run.printed).not.toMatch(/classes of noise\S+ also differ/);
});

test("the search links a gene and its ambiguous old name both ways, and takes alternatives", async () => {
  const page = await openView("", OVERVIEW);
  const search = (query) => page.getByRole("searchbox").fill(query);
  for (const [query, other] of Object.entries({ KMT2D: "MLL2", MLL2: "KMT2D", CDK1: "CDC2", psa: "KLK3" })) {
    await search(query);
    await page.getByText(`May be the same gene as ${other}:`).getByRole("link", { name: other, exact: true }).waitFor();
  }
  for (const [query, found] of Object.entries({
    "TP63 or KLK3": ["chosen", "north"],
    "bladder, prostate": ["chosen", "north", "south"],
    "south OR noise": ["noise", "south"],
    "prostate and south": ["south"],
  })) {
    await search(query);
    await eventually(() => arraysOf(page)).toEqual(found);
  }
});

test("a stopped run says where it has looked for a gene, and downloads what it shows", async () => {
  const page = await openChanged({
    overview({ arrays }) {
      const summary = { array: "late", status: "waiting" };
      arrays.push({ name: "late", dataset: "late", status: "stopped", steps: [], attempts: 0, fraction: 0, summary });
    },
  });
  const rows = await saveTable(page, "Arrays");
  expect(rows.find((row) => row.array === "late").status).toBe("stopped");
  expect(rows.find((row) => row.array === array("noise"))).toMatchObject({ panel: "", best_panel: "", best_gene: "" });
  await page.getByRole("searchbox").fill("BRCA1");
  await page.getByText("Not in the 11 finished arrays").waitFor();
});

test("the overview says first that rules chose the labels, and leads to the series", async () => {
  const page = await openView("", OVERVIEW);
  await page.getByText("1 of the 2 series found in GEO is used. Rules proposed").getByRole("link").click();
  await eventually(() => page.evaluate(() => document.activeElement.id)).toBe("series");
});

test("a survival study and its genes lead to the joint result, which says what the left-out studies showed", async () => {
  const page = await openView("array/lives.survival", "lives: survival, 22 events in 28 samples");
  await page.getByRole("link", { name: "Outlook, survival" }).click();
  await page
    .getByText(
      /did clearly better than guessing in (both|1 of the 2) studies left out\. Its concordance there is [\d.]+ and [\d.]+%, where guessing gives 50\./,
    )
    .waitFor();
  await expectAccessible(page);
  await page.locator(".decision").getByRole("link").first().click();
  await page.getByText("It is in the joint panel of Outlook, survival").waitFor();
});

test("the figure of the whole table has every sample of several classes within its frame", async () => {
  const page = await openView("array/kinds.together", /kinds/);
  const figure = page.locator("#survey figure").first();
  await figure.scrollIntoViewIfNeeded();
  const points = figure.locator("svg svg path[fill]");
  await eventually(() => points.count()).toBeGreaterThanOrEqual(2 * 28);
  const { x, width } = await figure.boundingBox();
  const places = await points.evaluateAll((all) => all.map((point) => point.getBoundingClientRect().right));
  expect(Math.max(...places)).toBeLessThan(x + width);
});

test("downloads have their own names and a set's intercept, and a figure explains only what it draws", async () => {
  const page = await openView(`array/${array("north")}?panel=2`, /north/);
  expect((await save(page, "Download panel.json")).name).toBe(`${array("north")}-panel-2.json`);
  await page.goto(`${fromDisk(run.out)}#/array/${array("north")}/sm/1?clusters=1`);
  await shows(page, /SM 1 of north/);
  expect((await saveTable(page, "The set's genes"))[0].intercept).toBe(csv("north", "sets.csv")[0].intercept);
  expect((await saveSvg(page, "Ward")).text).not.toContain("outlines");
});

test("the forest plot marks a study that disagrees, and names a gene that it can't draw", async () => {
  const page = await openChanged({
    "groups/replication~Prostate/page"({ contrast }) {
      contrast.leftOut[0].dissent = { auc: 0.2, looksSwapped: true };
      contrast.jointPanel.push({ gene: "LONE", symbol: "LONE", coefficient: 1, timesChosen: 0 });
    },
  });
  await page
    .getByRole("table", { name: "Contrasts" })
    .getByRole("link", { name: /^Prostate/ })
    .click();
  expect((await saveSvg(page, "Each gene in each study")).text).toMatch(/A study that disagrees.*Not drawn.*: LONE\./);
});

test("a swapped study does not turn a joint gene's direction round", () => {
  const panel = readCsv(run.others, "contrasts/Colon/panel.csv");
  expect(panel.some(({ effect }) => effect < 0)).toBe(true);
  expect(new Set(panel.map(({ higher_in }) => higher_in))).toEqual(new Set(["tumour"]));
});

test("the terminal gives several classes the page's interval, and says what guessing gives in a new study", () => {
  const { holdout_balanced_upper: upper } = readCsv(run.others, "summary.csv")[0];
  expectSame(run.printedOfOthers.match(/kinds1.together, held-out balanced error \S+ \([\d.]+-(\d+\.\d)\)/)[1], upper);
  expect(run.printedOfOthers).toContain("Guessing gives 66.7.");
});

test("the overview's warnings are in view on a laptop, also beside other outcomes", async () => {
  const page = await openView("", OVERVIEW);
  const { x, width } = await page.locator("#arrays th", { hasText: "Watch for" }).boundingBox();
  const frame = await page.locator("#arrays .scrolls").boundingBox();
  expect(x + width).toBeLessThanOrEqual(frame.x + frame.width);
});

test("the methods lead from the series found to those used", async () => {
  const page = await openView("methods", "Methods");
  await page.locator("#flow").getByText("1 of the 2 series found in GEO is used.").getByRole("link").click();
  await eventually(() => page.evaluate(() => document.activeElement.id)).toBe("series");
});

test("the supplementary tables are one workbook with the export's figures, also for many arrays", async () => {
  const page = await openChanged({ overview: ({ arrays }) => arrays.push(...Array(300).fill(arrays[4])) });
  await page.getByRole("link", { name: "Methods" }).click();
  expect((await rowsOf(page, "Samples from found to used"))[0]).toMatchObject({ "In the table": "28", Used: "28" });
  const sheets = await readWorkbook((await save(page, "Download the supplementary tables")).bytes);
  const rowsIn = (title) => {
    const [headings, ...rows] = sheets.find(({ sheet }) => sheet.endsWith(` ${title}`)).data;
    return rows.map((row) => Object.fromEntries(headings.map((heading, column) => [heading, String(row[column])])));
  };
  expect(rowsIn("Arrays")[0].holdout_auc).toBe(readCsv(run.out, "summary.csv")[0].holdout_auc);
  const expected = ["north", "south"].flatMap((name) => csv(name, "panels.csv").filter(({ panel }) => panel === "1"));
  expect(rowsIn("Panels").slice(0, expected.length)).toMatchObject(
    expected.map(({ gene, coefficient, q }) => ({ gene, coefficient, q })),
  );
  expect(rowsIn("Left-out studies").map((row) => row.array)).toContain(array("south"));
});
