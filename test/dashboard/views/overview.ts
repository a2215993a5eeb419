import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { multiplyRun } from "../../../bench/multiply-run.ts";
import { readCsv } from "../../support/command.ts";
import { eventually, expectSame, fromDisk, open, rowsOf, saveSvg, saveTable, shows } from "../browser.ts";
import { arraysOf, exportToFolder, LUNG, night, OVERVIEW, openView, SOURCES, summaryOf } from "../night.ts";

test.each(SOURCES)(
  "the overview has summary.csv's numbers, and sorts, filters and downloads, from %s",
  async (source) => {
    const page = await openView("", OVERVIEW, { source });
    const summary = readCsv(night.out, "summary.csv");
    expect(
      await page
        .locator(".scrolls")
        .evaluateAll((all) => all.filter((own) => own.scrollWidth > own.clientWidth).length),
    ).toBe(0);
    await page.getByRole("button", { name: "More columns" }).click();
    await page.getByRole("button", { name: "Fewer columns" }).waitFor();
    const rows = await rowsOf(page, "Arrays");
    const headings = {
      ...{ holdout_balanced_error: "Held-out error %", chance_q: "q", min_m2: "MinM2 %", sms: "SMs", bgss: "BGSs" },
      ...{ lsd1: "LSD1", lsd1_chance: "by chance", lsd2: "LSD2", lsd2_chance: "by chance 2", genes: "Genes" },
    };
    for (const expected of summary) {
      const row = rows.find((row) => row.Array.split("\n")[0] === expected.dataset);
      if (expected.status === "failed") {
        expect(Object.values(row).at(-1)).toBe(expected.error);
        continue;
      }
      for (const [column, heading] of Object.entries(headings)) expectSame(row[heading], expected[column]);
      expect(row.Panel).toBe(expected.verdict === "signal" ? expected.panel.replaceAll("; ", ", ") : "Take no gene");
    }
    expect(rows.map(({ Verdict }) => Verdict).slice(4)).toEqual(["Signal", "No signal", "Confounded", "Failed"]);

    const bySms = summary.filter(({ sms }) => sms).sort((first, second) => second.sms - first.sms);
    await page.getByRole("button", { name: "SMs", exact: true }).dblclick();
    await eventually(async () => (await rowsOf(page, "Arrays")).map(({ SMs }) => SMs)).toEqual([
      ...bySms.map(({ sms }) => sms),
      undefined,
    ]);
    await page.getByRole("button", { name: "5 Signal" }).click();
    await page.getByLabel("Tissue", { exact: true }).selectOption("Lung");
    await eventually(() => arraysOf(page)).toEqual(["lung"]);
    expect(await saveTable(page, "Arrays")).toMatchObject([summaryOf(LUNG)]);
    expect(await page.getByRole("table", { name: "Contrasts" }).count()).toBe(0);
  },
);

test("an interval has the limits that the terminal prints", async () => {
  const page = await openView("", OVERVIEW);
  const [, value, lower, upper] = night.printed.match(/Panel of iris\S+, held-out ([\d.]+)% \((\d+)-(\d+)\)/);
  const iris = (await rowsOf(page, "Arrays")).find((row) => row.Array.startsWith("iris"));
  expect(iris["Held-out error %"]).toBe(`${value}\n${lower} to ${upper}`);
  await page.getByRole("link", { name: /^iris/ }).click();
  await page.getByText(`95% interval ${lower} to ${upper};`).waitFor();
});

test("the saved chart against chance says which arrays it lacks", async () => {
  const page = await openView("", OVERVIEW);
  const undrawn = readCsv(night.out, "summary.csv").filter((row) => row.lsd1 !== "" && row.lsd1_chance === "");
  const { text } = await saveSvg(page, "Against chance");
  expect(text).toMatch(new RegExp(`^Against chance.* Signal .*Not drawn: ${undrawn.length} array`));
});

test("the keyboard reaches a heading's explanation, sorts, and opens an array", async () => {
  const page = await open(night.urls["one file"]);
  await shows(page, OVERVIEW);
  async function tabTo(text) {
    const focused = () => page.evaluate(() => document.activeElement.textContent);
    for (let presses = 0; presses < 200 && !(await focused()).startsWith(text); presses++)
      await page.keyboard.press("Tab");
  }
  await tabTo("LSD1");
  await page.getByRole("tooltip").getByText("small gene sets (SMs) made no error").waitFor();
  await page.keyboard.press("Enter");
  await eventually(async () => (await rowsOf(page, "Arrays"))[0].LSD1).toBe("0");
  await tabTo("iris");
  await page.keyboard.press("Enter");
  await shows(page, /iris: versicolor/);
  expect(await page.evaluate(() => document.activeElement.tagName)).toBe("H1");
});

test("a point of a chart opens its array, and Back returns to the chart", async () => {
  const page = await open(night.urls["one file"], { viewport: { width: 1400, height: 500 } });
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
  await page.getByRole("link", { name: /^liver tumour/ }).click();
  await page.getByRole("alert").getByText("needs the folder “dashboard” beside it").waitFor();
});

test("the overview of hundreds of arrays loads one payload, turns its pages, and searches with one more", async () => {
  const large = await multiplyRun(night.store, night.run, 210);
  const page = await open(night.urls["the server"].replace(night.run, large));
  await shows(page, /210 of 210 arrays finished/);
  await page.locator("#arrays").getByRole("button", { name: "Next" }).click();
  await page.getByText("21 to 40 of 210 rows").waitFor();
  const asked = () => page.asked.map((url) => url.split(large)[1]).filter((path) => !path.includes("newest-run"));
  expect(asked()).toEqual(["/", "/data/overview?array="]);
  await page.getByRole("searchbox").fill("EGR1");
  await page.getByText("Measured in 120 arrays").waitFor();
  expect(asked().slice(2)).toEqual(["/data/gene-index?array="]);
});
