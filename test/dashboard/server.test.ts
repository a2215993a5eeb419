import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { serveDashboard } from "../../report/dashboard/server/serve-dashboard.ts";
import { SILENCE_OF_THE_DEAD_MS } from "../../report/progress.ts";
import { listRuns } from "../../report/run-reader.ts";
import { outcomeCodec, recordCodec } from "../../steps/records.ts";
import { SETS } from "../../steps/split/tables.ts";
import { keys } from "../../store/keys.ts";
import { openStore } from "../../store/store.ts";
import { endingCodec, manifestCodec, ownerCodec } from "../../store/tables/run.ts";
import { smallTable, storedIn, tallTable, until } from "../cluster/cluster.ts";
import { stall, status, webServer } from "../sources/web-server.ts";
import { example, filesIn, matryoshka, scratch, start } from "../support/command.ts";
import { s3Server } from "../support/servers.ts";
import { syntheticCsv, writeTable } from "../support/tables.ts";
import { columnOf, eventually, open, saveTable, serve, shows } from "./browser.ts";

test("the page follows a run in S3 through a retry to its end, without a reload", async () => {
  const s3 = await s3Server();
  onTestFinished(s3.stop);
  const settings = { env: { ...s3.env, MATRYOSHKA_STORE: "s3://results/night" } };
  let finishDownload = null;
  function holdHalfway(request, response, file) {
    stall(request, response, file);
    finishDownload = () => response.end(file.subarray(file.length >> 1));
  }
  const web = await webServer(
    { "/slow.csv": syntheticCsv({ genes: 300 }) },
    { "/slow.csv": [status(503), holdHalfway] },
  );

  const page = await open((await serve([], settings)).url);
  await page.getByText("This store holds 0 runs").waitFor();
  const run = start(["run", `${web.url}/slow.csv`, "--steps", "lsd,sm"], settings);
  await page.getByRole("table", { name: "Runs" }).getByRole("link").click();
  await page.getByText("Attempt 2").waitFor();
  await page.getByText(/Last error: .*503/).waitFor();
  await eventually(() =>
    page.getByRole("progressbar", { name: "Progress of slow" }).evaluate(({ value }) => value),
  ).toBeGreaterThan(0);

  finishDownload();
  await shows(page, "1 of 1 array finished");
  expect(await columnOf(page, "Arrays", "LSD")).toEqual(["yes"]);
  expect((await run.ended).status).toBe(0);
  expect(page.asked.filter((url) => /\/runs\/\d[^/]*\/$/.test(url))).toHaveLength(1);
});

test("an open page sees a run that seemed stopped reach its end, and then a newer run", async () => {
  const cwd = scratch();
  await matryoshka(["run", writeTable(cwd, "small.csv"), "--steps", "lsd"], { cwd });
  const store = await openStore(join(cwd, ".matryoshka"));
  const [run] = await listRuns(store);
  const ending = await store.read(keys.ending(run), endingCodec);
  await store.objects.delete(keys.ending(run));
  await store.write(keys.owner(run), ownerCodec, { host: "asleep", pid: 1, updated: 0 });
  const { server, url } = await serveDashboard(store, 0);
  onTestFinished(() => server.close());

  const page = await open(url);
  await page.clock.install();
  await page.reload();
  async function later(text) {
    await page.clock.fastForward(10_000);
    return page.getByText(text).count();
  }
  await page.getByText("The run was stopped").waitFor();
  await store.write(keys.ending(run), endingCodec, ending);
  await eventually(() => later("The run was stopped")).toBe(0);
  expect(await later("This is an earlier run")).toBe(0);

  const manifest = await store.read(keys.manifest(run), manifestCodec);
  const newer = "99990101-000000-000-0000";
  await store.write(keys.manifest(newer), manifestCodec, { ...manifest, run: newer });
  await eventually(() => later("This is an earlier run")).toBe(1);
  await page.getByRole("link", { name: "Open the newest" }).click();
  await page.getByText(`Run ${newer}.`).waitFor();
});

test("an array shows its answer while it runs, its whole page once it ends, and that it stopped if the run is killed", async () => {
  const cwd = scratch();
  await matryoshka(["run", example("iris.csv"), "--classes", "setosa,virginica", "--steps", "sm,chance,panels"], {
    cwd,
  });
  const store = await openStore(join(cwd, ".matryoshka"));
  const [run] = await listRuns(store);
  const name = "iris.setosa_vs_virginica";
  const outcome = await store.read(keys.outcome(run, name), outcomeCodec);
  const whole = await store.read(outcome.record, recordCodec);
  const results = whole.results.filter((result) => result.name !== SETS.sm.name);
  await store.write("results/partial.arrow", recordCodec, { ...whole, results });
  const partial = { ...outcome, record: "results/partial.arrow", isPartial: true };
  const ownedAt = (updated) => store.write(keys.owner(run), ownerCodec, { host: "elsewhere", pid: 1, updated });
  await store.write(keys.outcome(run, name), outcomeCodec, partial);
  await store.objects.delete(keys.ending(run));
  await ownedAt(Date.now() + 3_600_000);
  const server = await serve([], { cwd });

  const page = await open(`${server.url}runs/${run}/#/array/${name}`);
  await page.getByText("to follow up: Petal").waitFor();
  await page.getByText("the gene sets are not done").waitFor();
  await store.write(keys.outcome(run, name), outcomeCodec, outcome);
  await page.getByRole("link", { name: "SM 1", exact: true }).waitFor();

  await store.write(keys.outcome(run, name), outcomeCodec, partial);
  await page.getByRole("link", { name: "Overview" }).first().click();
  await shows(page, "0 of 1 array finished, and 1 holds a signal");
  await page.getByText("This page follows the run").waitFor();
  server.child.kill("SIGSTOP");
  await page.getByText("This page is not being updated").waitFor();
  expect(await page.getByText("This page follows the run").count()).toBe(0);
  server.child.kill("SIGCONT");
  await page.getByText("This page follows the run").waitFor();

  const runs = await open(`${server.url}runs/`);
  await runs.getByRole("cell", { name: "running" }).waitFor();
  await ownedAt(0);
  await runs.getByRole("cell", { name: "stopped" }).waitFor();
  await page.getByText("The run stopped before this was finished").waitFor();
  expect(await page.getByRole("progressbar").count()).toBe(0);
});

test("a suspended run says that nothing works on it, and once killed, where it has looked for a gene", async () => {
  const { child, ended, cwd } = start(["run", tallTable(), smallTable(), "--steps", "lsd,sm,bgs,cv", "--threads", "2"]);
  await until(() => storedIn(join(cwd, ".matryoshka"), "runs").some((file) => /outcomes.small/.test(file)));
  child.kill("SIGSTOP");
  const { server, url } = await serveDashboard(await openStore(join(cwd, ".matryoshka")), 0);
  onTestFinished(() => server.close());

  const page = await open(url);
  await page.getByText("nothing is working on it").waitFor({ timeout: 3 * SILENCE_OF_THE_DEAD_MS });
  expect(await page.locator("main").innerText()).not.toMatch(/[Aa]bout .+ left|Running/);
  await page.getByRole("searchbox").fill("g9000");
  await page.getByText("Not in the 1 finished array").waitFor();
  await page.getByRole("searchbox").fill("");

  child.kill("SIGKILL");
  await ended;
  await page.getByText("The run was stopped").waitFor();
  expect(await saveTable(page, "Arrays")).toMatchObject([
    { dataset: "small", status: "done" },
    { dataset: "tall", status: "stopped" },
  ]);
  await page.goto(`${page.url().split("#")[0]}#/gene?name=g9000`);
  await page.getByText("Not in the 1 finished array").waitFor();
});

test("the server is read-only, local, and serves nothing but a run's results", async () => {
  const cwd = scratch();
  await matryoshka(["run", writeTable(cwd, "small.csv"), "--steps", "lsd,sm"], { cwd });
  writeFileSync(join(cwd, "private.txt"), "private");
  const location = join(cwd, ".matryoshka");
  const before = filesIn(location);
  const { server, url } = await serveDashboard(await openStore(location), 0);
  onTestFinished(() => server.close());
  async function ask(path, options) {
    const [response] = await once(request(url, { path, ...options }).end(), "response");
    return response.resume();
  }

  expect(server.address().address).toBe("127.0.0.1");
  const run = (await ask("/")).headers.location;
  const page = `${run}data/arrays/small.tumour_vs_normal/page?array=small.tumour_vs_normal`;
  expect(await ask(page)).toMatchObject({
    statusCode: 200,
    headers: { "cross-origin-resource-policy": "same-origin" },
  });
  expect((await ask(page, { headers: { host: "localhost:9000" } })).statusCode).toBe(200);
  for (const host of ["example.invalid", "localhost.example.invalid", "127.0.0.1.example.invalid:80"]) {
    expect((await ask(page, { headers: { host } })).statusCode).toBe(403);
  }
  for (const method of ["POST", "PUT", "DELETE"]) expect((await ask(page, { method })).statusCode).toBe(405);
  const outside = ["../private.txt", "../../../private.txt", "..%2F..%2Fprivate.txt", "%", ...before];
  for (const prefix of ["/", "/runs/", `${run}data/`]) {
    for (const path of outside)
      expect((await ask(`${prefix}${path}?array=small.tumour_vs_normal`)).statusCode, path).toBe(404);
  }
  expect(filesIn(location)).toEqual(before);
});

test("the command names a port that is taken, makes no store, and stops cleanly", async () => {
  const first = await serve([]);
  const second = await matryoshka(["dashboard", "--port", new URL(first.url).port]);
  expect(second).toMatchObject({ status: 2, stderr: expect.stringContaining("--port: can't listen") });
  first.child.kill("SIGINT");
  expect((await first.ended).status).toBe(0);
  expect(existsSync(join(first.cwd, ".matryoshka"))).toBe(false);
});
