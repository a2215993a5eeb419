import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import Papa from "papaparse";
import { afterAll, afterEach, expect, vi } from "vitest";
import { launchChromium } from "../../bench/chromium.ts";
import { start } from "../support/command.ts";

let browser = null;
let opened = [];

// Every test also shows that its pages logged no error and asked nothing of another host.
afterEach(async () => {
  const pages = opened;
  opened = [];
  for (const { page } of pages) await page.close();
  expect(pages.flatMap(({ faults }) => faults)).toEqual([]);
});
afterAll(() => browser?.close());

export const fromDisk = (out) => pathToFileURL(join(out, "index.html")).href;

/** Starts `matryoshka dashboard`, and gives its address. */
export async function serve(args, settings) {
  const command = start(["dashboard", "--port", "0", ...args], settings);
  await vi.waitUntil(() => command.output.stdout.endsWith("\n"), { timeout: 30_000 });
  return { ...command, url: command.output.stdout.trim() };
}

export async function open(url, { expected, ...settings } = {}) {
  browser ??= await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...settings });
  page.setDefaultTimeout(30_000);
  const [faults, requests] = [[], []];
  const own = url.startsWith("file:") ? url.replace(/index\.html.*/, "") : new URL(url).origin;
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", () => faults.push("A script opened a dialog."));
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type()) && !expected?.test(message.text())) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (/^(data|blob):/.test(request.url())) return;
    (request.url().startsWith(own) ? requests : faults).push(request.url());
  });
  opened.push({ page, faults });
  await page.goto(url);
  return Object.assign(page, { asked: requests });
}

/** Waits for the view with this heading to be drawn in full. */
export async function shows(page, heading) {
  await page.getByRole("heading", { level: 1, name: heading }).waitFor();
  await page.locator(".pending").first().waitFor({ state: "detached" });
}

/** A table's rows as the reader sees them: each cell's lines, by its heading. A repeated heading gets a number. */
export function rowsOf(page, label) {
  return page.getByRole("table", { name: label, exact: true }).evaluate((table) => {
    // biome-ignore lint/performance/useDomNodeTextContent: only innerText keeps a cell's lines apart
    const text = (element) => element.innerText.replaceAll("\u00a0", " ").trim();
    const names = [...table.tHead.rows[0].cells].map((cell) => text(cell.querySelector("button") ?? cell));
    const keys = names.map((name, index) => (names.indexOf(name) < index ? `${name} 2` : name));
    return [...table.tBodies[0].rows].map((row) =>
      Object.fromEntries([...row.cells].map((cell, index) => [keys[index], text(cell)])),
    );
  });
}

export const eventually = (read) => expect.poll(read, { timeout: 30_000 });

export const columnOf = async (page, label, heading) =>
  (await rowsOf(page, label)).map((row) => row[heading].split("\n")[0]);

/** The first line of `shown` is the CSV's `cell`, rounded to the digits shown. */
export function expectSame(shown, cell) {
  const number = shown.split("\n")[0].replace(/[,%]/g, "");
  if (cell === "") return expect(number).toBe("–");
  if (number.startsWith("<")) return expect(Number(cell)).toBeLessThan(Number(number.slice(1)));
  const [digits, exponent = 0] = number.split("e");
  const lastDigit = 10 ** (exponent - (digits.split(".")[1]?.length ?? 0));
  expect(Math.abs(Number(number) - Number(cell)), `${shown} for ${cell}`).toBeLessThanOrEqual(0.500001 * lastDigit);
}

export async function save(page, button) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: button }).click(),
  ]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** A figure as it is saved, and its texts in order. */
export async function saveSvg(page, title) {
  const svg = (await save(page, `Save SVG: ${title}`)).bytes.toString();
  const text = await page.evaluate((own) => {
    const texts = new DOMParser().parseFromString(own, "image/svg+xml").querySelectorAll("text");
    return [...texts].map(({ textContent }) => textContent).join(" ");
  }, svg);
  return { svg, text };
}

/** The headline number under a label. */
export const factOf = (page, label) =>
  page
    .locator(".facts > div", { has: page.getByRole("button", { name: label, exact: true }) })
    .locator(".figure")
    .textContent();

export async function saveTable(page, label) {
  const { bytes } = await save(page, `Download CSV: ${label}`);
  return Papa.parse(bytes.toString(), { header: true, skipEmptyLines: true }).data;
}

/** No finding of any impact, and no sideways scrolling of the page itself. */
export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ exclude: [".drawing > svg"] }, { resultTypes: ["violations"] }),
  );
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}
