import puppeteer from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { FIREFOX } from "../../../bench/programs.ts";
import { findProgram } from "../../../infra/programs.ts";
import { columnOf, eventually, expectAccessible, open, save, shows } from "../browser.ts";
import { arraysOf, CONFOUNDED, LIVER, LONG_NAME, LUNG, MARKUP, night, OVERVIEW, openView } from "../night.ts";

test.each(["one file", "the server"])("names that hold markup stay text, from %s", async (source) => {
  const page = await open(night.urls[source]);
  await page.getByRole("searchbox").fill(MARKUP.gene);
  await eventually(() => arraysOf(page)).toEqual([MARKUP.dataset]);
  await page.getByRole("link", { name: MARKUP.dataset }).click();
  await shows(page, MARKUP.dataset);
  for (const name of MARKUP.classes) expect(await page.title()).toContain(name);
  expect(parse(await page.locator("pre").first().textContent())[0].setAside).toContain(MARKUP.sample);
  await page.getByRole("searchbox").fill(MARKUP.gene);
  await page
    .locator("#sets")
    .getByRole("row")
    .filter({ hasText: MARKUP.gene })
    .getByRole("link", { name: /^SM/ })
    .click();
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

const allViews = () => ({
  "?search=EGR1 CDK1": OVERVIEW,
  [`array/${LUNG}`]: /lung:/,
  [`array/${LIVER}/sm/1`]: /SM 1/,
  [`array/${CONFOUNDED}`]: /confounded:/,
  "group/replication~Liver": /liver/i,
  "gene?name=EGR1": /EGR1/,
  methods: /Methods/,
});

test.each([
  ["light and wide", { colorScheme: "light" }],
  ["dark and narrow", { colorScheme: "dark", viewport: { width: 375, height: 800 } }],
])("each view passes axe, %s", async (_, settings) => {
  const page = await open(night.urls["one file"], settings);
  for (const [path, heading] of Object.entries(allViews())) {
    await page.goto(`${night.urls["one file"]}#/${path}`);
    await shows(page, heading);
    await expectAccessible(page);
  }
});

test("on a phone, a long name and a cause of failure wrap, and a term explains itself to a finger", async () => {
  const page = await openView("", OVERVIEW, { viewport: { width: 375, height: 800 }, hasTouch: true });
  const row = page.getByRole("row").filter({ hasText: LONG_NAME });
  expect((await row.getByRole("rowheader").boundingBox()).width).toBeLessThan(375 * 0.45);
  expect((await row.locator(".activity").boundingBox()).width).toBeLessThan(375 * 0.55);
  await page.getByRole("link", { name: /^liver tumour/ }).tap();
  await page.getByRole("button", { name: "Cohort error", exact: true }).tap();
  await page.getByRole("tooltip").getByText("They had no part in the training").waitFor();
  await page.getByText("The first SMs each name a class").first().waitFor();
});

test("the colours last over a reload, and a plain run lists only its own options", async () => {
  const page = await openView("methods", "Methods", { colorScheme: "light" });
  const options = await columnOf(page, "Options", "Option");
  expect(options).toContain("loops");
  for (const other of ["repeats", "features", "ordered"]) expect(options).not.toContain(other);
  await page.getByRole("button", { name: "Dark colours" }).click();
  await page.reload();
  await page.getByRole("button", { name: "Light colours" }).waitFor();
  expect(await page.evaluate(() => document.documentElement.style.colorScheme)).toBe("dark");
});

test("Firefox draws the main views, from a folder and from the server", async () => {
  const firefox = await launchFirefox();
  onTestFinished(() => firefox.close());
  const page = await firefox.newPage();
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  for (const source of ["a folder", "the server"]) {
    await page.goto(night.urls[source]);
    for (const [path, heading] of Object.entries(allViews())) {
      await page.evaluate((hash) => location.assign(hash), `#/${path}`);
      const read = () =>
        page.evaluate(() => !document.querySelector(".pending") && document.querySelector("h1")?.textContent);
      await eventually(async () => String(await read())).toMatch(heading);
      const figures = await page.$$eval(".drawing", (all) => all.map((own) => own.querySelectorAll("svg path").length));
      expect(figures.length > 0 && !figures.includes(0), path).toBe(path !== "methods");
    }
  }
  expect(faults).toEqual([]);
});

async function launchFirefox() {
  const executablePath = await findProgram(FIREFOX, console.log);
  return puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
}
