import { rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { multiplyRun } from "../../bench/multiply-run.ts";
import { writeExport } from "../../report/export/write-export.ts";
import { listRuns, runReader } from "../../report/run-reader.ts";
import { openStore } from "../../store/store.ts";
import { readCsv, scratch } from "../support/command.ts";
import {
  columnOf,
  eventually,
  expectAccessible,
  expectSame,
  fromDisk,
  open,
  rowsOf,
  save,
  saveTable,
  serve,
  shows,
} from "./browser.ts";
import { MARKUP, runNight } from "./night.ts";

const LIVER = "liver.tumour_vs_normal";
const NOISE = "noise.tumour_vs_normal";
const OVERVIEW = /5 of 6 arrays finished, and 3 hold a signal/;
const urls = {};
let night = null;
let run = null;

const csv = (array, file) => readCsv(night.out, "arrays", array, file);
const arraysOf = (page) => columnOf(page, "Arrays", "Array");

/** The export as a large run has it, with its data in a folder. */
async function exportToFolder() {
  const store = await openStore(night.store);
  const state = await (await runReader(store, run))();
  const out = scratch();
  await writeExport(store, state, out, 0);
  return out;
}

beforeAll(async () => {
  night = await runNight();
  [run] = await listRuns(await openStore(night.store));
  urls["one file"] = fromDisk(night.out);
  urls["a folder"] = fromDisk(await exportToFolder());
  urls["the server"] = `${(await serve([], night)).url}runs/${run}/`;
});

describe.each(["one file", "a folder", "the server"])("from %s", (source) => {
  test("the overview has summary.csv's numbers, and sorts, filters, searches and downloads", async () => {
    const page = await open(urls[source]);
    await shows(page, OVERVIEW);
    const summary = readCsv(night.out, "summary.csv");
    const rows = await rowsOf(page, "Arrays");
    const headings = {
      ...{ holdout_balanced_error: "Held-out error %", chance_q: "q", min_m2: "MinM2 %", sms: "SMs", bgss: "BGSs" },
      ...{ lsd1: "LSD1", lsd1_chance: "by chance", lsd2: "LSD2", lsd2_chance: "by chance 2", genes: "Genes" },
    };
    for (const expected of summary) {
      const row = rows.find((row) => row.Array.split("\n")[0] === expected.dataset);
      if (expected.status === "failed") expect(Object.values(row).at(-1)).toBe(expected.error);
      else for (const [column, heading] of Object.entries(headings)) expectSame(row[heading], expected[column]);
    }
    expect(rows.map(({ Verdict }) => Verdict)).toEqual(["Signal", "Signal", "Signal", "Weak", "No signal", "Failed"]);

    const bySms = summary.filter(({ sms }) => sms).sort((first, second) => second.sms - first.sms);
    await page.getByRole("button", { name: "SMs", exact: true }).dblclick();
    await eventually(async () => (await rowsOf(page, "Arrays")).map(({ SMs }) => SMs)).toEqual([
      ...bySms.map(({ sms }) => sms),
      undefined,
    ]);

    await page.getByRole("button", { name: "3 Signal" }).click();
    await page.getByLabel("Tissue", { exact: true }).selectOption("Liver");
    await eventually(() => arraysOf(page)).toEqual(["liver"]);
    expect(await saveTable(page, "Arrays")).toMatchObject([summary[0]]);

    await page.getByRole("link", { name: "Overview" }).click();
    await page.getByRole("searchbox").fill("tp53");
    await eventually(async () => (await arraysOf(page)).sort()).toEqual(["liver", "lung"]);
    const holders = csv(LIVER, "genes.csv").filter(({ gene }) => gene === "TP53");
    const found = (await rowsOf(page, "Arrays")).find((row) => row.Array.startsWith("liver"))["Gene found in"];
    expect(found.match(/(SM|BGS) \d+/g)).toEqual(holders.map(({ kind, set }) => `${kind.toUpperCase()} ${set}`));
  });

  test("an array and a set open by their links, agree with the CSV, and save their figures", async () => {
    const page = await open(`${urls[source]}#/?search=noise`);
    await page.getByRole("link", { name: /^noise/ }).click();
    await shows(page, /noise: tumour/);
    await page.getByText(/^No signal Nothing shows that tumour and normal differ/).waitFor();
    const sets = csv(NOISE, "sets.csv");
    expect((await saveTable(page, "Gene sets")).map(({ size, m2, ratiosv }) => [size, m2, ratiosv])).toEqual(
      sets.map(({ size, m2, ratio_sv }) => [size, m2, ratio_sv]),
    );

    // Far enough along to be in a later chunk.
    const late = sets.findLast(({ type }) => type === "1");
    expect(sets.indexOf(late)).toBeGreaterThan(250);
    const genes = csv(NOISE, "genes.csv").filter(({ kind, set }) => kind === late.kind && set === late.set);
    await page.getByRole("searchbox").fill(genes[0].gene);
    await page
      .getByRole("table", { name: "Gene sets" })
      .getByRole("link", { name: `BGS ${late.set}` })
      .click();
    await shows(page, `BGS ${late.set} of noise`);
    expect(await saveTable(page, "The set's genes")).toMatchObject(
      genes.map(({ gene, position, coefficient }) => ({ gene, position, coefficient })),
    );
    expectSame((await rowsOf(page, "Method1's errors"))[1]["Mean ER %"], late.m2);

    const svg = await save(page, /Save SVG: Ward/);
    expect(svg.name).toBe(`${NOISE}-bgs${late.set}-ward-pca.svg`);
    for (const text of ["tumour", "PCA loadings", genes[0].gene, "S12"])
      expect(svg.bytes.toString()).toContain(`>${text}<`);
    const png = await save(page, /Save PNG: Ward/);
    expect(png.bytes.subarray(1, 4).toString()).toBe("PNG");
    expect(png.bytes.readUInt32BE(16)).toBe(3 * Number(svg.bytes.toString().match(/width="(\d+)"/)[1]));

    await page.goBack();
    await shows(page, /noise: tumour/);
    expect(await page.getByRole("searchbox").inputValue()).toBe(genes[0].gene);
    await page.goBack();
    await eventually(() => arraysOf(page)).toEqual(["noise"]);
  });
});

test("a set's scores are signal.csv's, and its PCA is that of the exact values", async () => {
  const page = await open(`${urls["one file"]}#/array/${LIVER}/sm/1`);
  await shows(page, "SM 1 of liver");
  expect((await rowsOf(page, "The set's genes"))[0]["Higher in"]).toBe("tumour");
  await page.getByText("The scores as a table").click();
  const scores = await saveTable(page, "The samples' scores");
  const onCohort = csv(LIVER, "cohort-scores.csv").filter(({ kind, set }) => kind === "sm" && set === "1");
  const expected = [...csv(LIVER, "signal.csv").map(({ SM1 }) => SM1), ...onCohort.map(({ score }) => score)];
  expect(scores.map(({ score }) => Number(score))).toEqual(expected.map((score) => expect.closeTo(Number(score), 4)));

  // Iris's leftover set is all four variables. Their first two components hold 73.9% and 13.9%, as NumPy gives them.
  await page.goto(`${urls["one file"]}#/array/iris.versicolor_vs_virginica/bgs/1`);
  await shows(page, "BGS leftover of iris");
  for (const axis of ["PC1 (73.9%)", "PC2 (13.9%)"]) await page.getByText(axis).waitFor();
});

test("the heat map of hundreds of SMs saves with its cells", async () => {
  const page = await open(`${urls["one file"]}#/array/${NOISE}`);
  await shows(page, /noise/);
  const image = (await save(page, /Save SVG: Ward/)).bytes.toString().match(/href="data:image\/png;base64,([^"]+)"/)[1];
  const cells = Buffer.from(image, "base64");
  const sms = Number(readCsv(night.out, "summary.csv").find(({ array }) => array === NOISE).sms);
  expect([cells.readUInt32BE(16), cells.readUInt32BE(20)]).toEqual([Math.min(sms, 500), 12]);
});

test("an array shows its panels, cohort and set-aside samples", async () => {
  const page = await open(`${urls["one file"]}#/array/${LIVER}`);
  await shows(page, /liver/);
  const [best] = await rowsOf(page, "Panels");
  for (const { gene, folds_chosen, folds } of csv(LIVER, "panels.csv").filter(({ panel }) => panel === "1")) {
    expect(` ${Object.values(best)[2]} `).toContain(` ${gene} ${folds_chosen}/${folds} `);
  }
  expectSame((await rowsOf(page, "Errors on the cohort"))[0]["Error %"], readCsv(night.out, "cohorts.csv")[0].error);
  await page.goto(`${urls["one file"]}#/array/lung.tumour_vs_normal`);
  await shows(page, /lung/);
  expect(await rowsOf(page, "Atypical samples")).toMatchObject([
    { Sample: "S2", "Set aside": "yes, and voted tumour" },
  ]);
});

test.each(["one file", "the server"])("names that hold markup stay text, from %s", async (source) => {
  const page = await open(urls[source]);
  await page.getByRole("searchbox").fill(MARKUP.gene);
  await eventually(() => arraysOf(page)).toEqual([MARKUP.dataset]);
  await page.getByRole("link", { name: MARKUP.dataset }).click();
  await shows(page, MARKUP.dataset);
  for (const name of MARKUP.classes) expect(await page.title()).toContain(name);
  expect(parse(await page.locator("pre").textContent()).setAside).toContain(MARKUP.sample);
  await page.getByRole("searchbox").fill(MARKUP.gene);
  await page.getByRole("row").filter({ hasText: MARKUP.gene }).getByRole("link", { name: /^SM/ }).click();
  await shows(page, /^SM/);
  expect(await columnOf(page, "The set's genes", "Gene")).toContain(MARKUP.gene);
  const saved = (await save(page, /Save SVG: Ward/)).bytes.toString();
  const text = await page.evaluate(
    (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement.textContent,
    saved,
  );
  for (const name of [...MARKUP.classes, MARKUP.sample]) expect(text).toContain(name);
  expect(await page.locator("#app :is(img, script, [onload])").count()).toBe(0);
});

test.each([
  ["light and wide", { colorScheme: "light" }],
  ["dark and narrow", { colorScheme: "dark", viewport: { width: 380, height: 800 } }],
])("each view passes axe, %s", async (_, settings) => {
  const page = await open(urls["one file"], settings);
  const views = { "": OVERVIEW, [`array/${LIVER}`]: /liver:/, [`array/${LIVER}/sm/1`]: /SM 1/, methods: "Methods" };
  for (const [path, heading] of Object.entries(views)) {
    await page.goto(`${urls["one file"]}#/${path}`);
    await shows(page, heading);
    await expectAccessible(page);
  }
});

test("the keyboard reaches a heading's explanation, sorts, and opens an array", async () => {
  const page = await open(urls["one file"]);
  await shows(page, OVERVIEW);
  async function tabTo(text) {
    const focused = () => page.evaluate(() => document.activeElement.textContent);
    for (let presses = 0; presses < 60 && !(await focused()).startsWith(text); presses++)
      await page.keyboard.press("Tab");
  }
  await tabTo("SMs");
  await page.getByRole("tooltip").getByText("Small Matryoshkas").waitFor();
  await page.keyboard.press("Enter");
  await eventually(async () => (await arraysOf(page))[0]).toBe("iris");
  await tabTo("iris");
  await page.keyboard.press("Enter");
  await shows(page, /iris: versicolor/);
  expect(await page.evaluate(() => document.activeElement.tagName)).toBe("H1");
});

test("a point of a chart opens its array, and Back returns to the chart", async () => {
  const page = await open(urls["one file"], { viewport: { width: 1400, height: 500 } });
  const square = page.locator("#counts svg svg").nth(1).locator("path[fill='#8a8f98']");
  await square.hover();
  await page.locator(".leads").waitFor();
  const place = await page.evaluate(() => scrollY);
  await square.click({ force: true });
  await shows(page, /noise:/);
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await page.goBack();
  await shows(page, OVERVIEW);
  expect(await page.evaluate(() => scrollY)).toBe(place);
});

test("without its folder, the page shows the overview and says what is missing", async () => {
  const out = await exportToFolder();
  rmSync(join(out, "dashboard"), { recursive: true });
  const page = await open(fromDisk(out), { expected: /ERR_FILE_NOT_FOUND/ });
  await page.getByRole("link", { name: /^lung tumour/ }).click();
  await page.getByRole("alert").getByText("needs the folder “dashboard” beside it").waitFor();
});

test("the overview of 2,000 arrays loads one payload, and turns its pages", async () => {
  const large = await multiplyRun(await openStore(night.store), run, 2000);
  const page = await open(urls["the server"].replace(run, large));
  await shows(page, /2,000 of 2,000 arrays finished/);
  await page.locator("#arrays").getByRole("button", { name: "Next" }).click();
  await page.getByText("21 to 40 of 2,000 rows").waitFor();
  const asked = page.asked.map((url) => url.split(large)[1]).filter((path) => !path.includes("newest-run"));
  expect(asked).toEqual(["/", "/data/overview?array="]);
});
