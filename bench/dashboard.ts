// Times the dashboard on a store's newest run: npx tsx bench/dashboard.ts STORE OUT [ARRAYS]
// With ARRAYS, it first adds a synthetic run of that many arrays to the store, as repeats of the newest.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { median, range } from "d3-array";
import type { Page } from "playwright-core";
import { serveDashboard } from "../report/dashboard/server/serve-dashboard.ts";
import { writeExport } from "../report/export/write-export.ts";
import { listRuns, runReader } from "../report/run-reader.ts";
import { openStore } from "../store/store.ts";
import { launchChromium } from "./chromium.ts";
import { multiplyRun } from "./multiply-run.ts";

const REPEATS = 3;

const [location, out, size] = process.argv.slice(2);
const store = await openStore(location);
const [newest] = await listRuns(store);
const state = await (await runReader(store, size ? await multiplyRun(store, newest, Number(size)) : newest))();
await writeExport(store, state, out);

const browser = await launchChromium();
const { name, figures } = state.arrays[0];
const lastSet = `#/array/${name}/bgs/${figures?.bgss}`;
for (const source of ["from disk", "served"]) {
  await time(source, "the overview", "", showsOverview);
  await time(
    source,
    "then the first search",
    `#/?search=${figures?.panel?.genes[0]}`,
    (page) => page.getByText("Gene found in").waitFor(),
    true,
  );
  await time(source, "that gene's view", `#/gene?name=${figures?.panel?.genes[0]}`, (page) =>
    page.locator("#arrays .drawing > svg").waitFor(),
  );
  await time(source, "an array", `#/array/${name}`, (page) => page.locator("#signal .drawing > svg").waitFor());
  await time(source, "its last BGS", lastSet, (page) => page.locator("#clusters .drawing > svg").waitFor());
}
await browser.close();

function showsOverview(page: Page): Promise<void> {
  return page.locator("#counts .drawing > svg").first().waitFor();
}

/** In a new tab, or one that shows the overview, and from a server that has just started. */
async function time(
  source: string,
  what: string,
  hash: string,
  isShown: (page: Page) => Promise<void>,
  isAfterOverview = false,
): Promise<void> {
  const times: { wall: number; cpu: number }[] = [];
  for (const _ of range(REPEATS)) {
    const { server, url } = await serveDashboard(store, 0);
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(0);
    const tab = await page.context().newCDPSession(page);
    await tab.send("Performance.enable");
    const tabSeconds = async (): Promise<number> =>
      (await tab.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ProcessTime")?.value ?? 0;
    const address =
      source === "served" ? `${url}runs/${state.manifest.run}/` : pathToFileURL(resolve(out, "index.html")).href;
    if (isAfterOverview) await page.goto(address).then(() => showsOverview(page));
    const [spent, began, usage] = [await tabSeconds(), performance.now(), process.cpuUsage()];
    await page.goto(address + hash);
    await isShown(page);
    const [wall, { user, system }] = [performance.now() - began, process.cpuUsage(usage)];
    times.push({ wall, cpu: 1000 * ((await tabSeconds()) - spent) + (user + system) / 1000 });
    await page.close();
    server.close();
  }
  const [wall, cpu] = (["wall", "cpu"] as const).map((part) => Math.round(median(times, (time) => time[part]) ?? 0));
  console.log(`${source}, ${what}: ${wall} ms, and ${cpu} ms of CPU in the tab and this process`);
}
