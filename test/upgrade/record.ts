// Records this version's workflow histories and a small store, which every later version must replay and open.
// The tables are synthetic. Run `npm run record` before each release, and leave earlier versions' folders alone.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { Client, Connection } from "@temporalio/client";
import { historyToJSON } from "@temporalio/common/proto-utils";
import { writeManifest } from "../../activities/create-run.ts";
import { startTemporal } from "../../infra/embedded-temporal.ts";
import { builtFile, VERSION } from "../../infra/package-files.ts";
import { findProgram, TEMPORAL } from "../../infra/programs.ts";
import { spawnTethered } from "../../infra/spawn-tethered.ts";
import { optionsSchema } from "../../steps/options.ts";
import { keepFile } from "../../store/files.ts";
import { openStore, prepareForWriting } from "../../store/store.ts";
import { newRunId } from "../../workflows/run-id.ts";
import { syntheticCsv, writeTable } from "../support/tables.ts";

const TARGET = resolve("test/upgrade/fixtures", VERSION);
const KEPT_FILES = /\/(summary|sets|genes|draws)\.csv$/;
/** Enough failures that the catalog's workflow continues as new. */
const MISSING_FILES = 500;

const folder = mkdtempSync(join(tmpdir(), "matryoshka-record-"));
const server = await startTemporal(await findProgram(TEMPORAL, console.log));
const env = { PATH: process.env.PATH, TEMPORAL_ADDRESS: server.address, MATRYOSHKA_STORE: join(folder, "store") };
const main = builtFile("cli/main.js");
const matryoshka = (...args) => promisify(execFile)(process.execPath, [main, ...args], { cwd: folder, env });
const worker = spawnTethered(process.execPath, [main, "worker", "--log-level", "error"], env);
worker.stderr.pipe(process.stderr);
const { workflow } = new Client({ connection: await Connection.connect({ address: server.address }) });
const store = await openStore(env.MATRYOSHKA_STORE);
await prepareForWriting(store);

/** As `run` does, but under made-up paths. A table without content is missing. */
async function startRun(tables, options) {
  const run = newRunId();
  const entries = Object.keys(tables).map((name) => ({ name, source: `/data/${name}.csv` }));
  const uploads = new Map();
  for (const { name, source } of entries) {
    if (tables[name]) uploads.set(source, await keepFile(store, writeTable(folder, name, tables[name])));
  }
  await writeManifest(store, run, { entries, options: optionsSchema.parse(options) }, uploads);
  return workflow.start("screenCatalog", { workflowId: run, taskQueue: "matryoshka", args: [{ run, window: 8 }] });
}
const runToEnd = async (tables, options) => (await startRun(tables, options)).result();

async function recordStore() {
  await runToEnd({ synthetic: syntheticCsv(), broken: "samples,type\n" }, { shuffles: 19 });
  cpSync(env.MATRYOSHKA_STORE, join(TARGET, "store"), { recursive: true, filter: (path) => !/\/workers$/.test(path) });
  await matryoshka("export").catch((error) => (error.code === 1 ? undefined : Promise.reject(error)));
  const filter = (path) => KEPT_FILES.test(path) || statSync(path).isDirectory();
  cpSync(join(folder, "out"), join(TARGET, "export"), { recursive: true, filter });
}

async function takeEveryPath() {
  const wide = syntheticCsv({ samples: 20, genes: 2000 });
  await runToEnd({ wide }, { maxSets: 5, shuffles: 19 });
  await runToEnd({ wide }, { maxSets: 5, bgsInSm: 1, steps: ["lsd", "sm", "bgs", "compare"], sets: ["sm"] });
  await runToEnd({ wide }, { steps: ["lsd", "sm", "mnm"], genes: 1000 });
  const inParts = syntheticCsv({ samples: 160, genes: 6000 });
  await runToEnd({ inParts }, { maxSets: 1, shuffles: 19, steps: ["lsd", "sm", "cv", "chance"] });
  await runToEnd({ narrow: syntheticCsv({ samples: 24, genes: 7 }) }, { steps: ["models", "diagnose"] });
  await runToEnd(Object.fromEntries(Array.from({ length: MISSING_FILES }, (_, index) => [`missing${index}`, ""])), {});

  await matryoshka("schedule", "create", writeTable(folder, "nightly.csv"), "--steps", "lsd");
  await matryoshka("schedule", "trigger");
  while (!JSON.parse((await matryoshka("schedule", "list", "--json")).stdout).schedules[0]?.run) await sleep(500);

  const cancelled = await startRun({ tall: syntheticCsv({ samples: 150, genes: 6000 }) }, { steps: ["lsd", "bgs"] });
  while ((await cancelled.describe()).raw.pendingChildren.length === 0) await sleep(20);
  await cancelled.cancel();
  await cancelled.result().catch(() => undefined);
}

function withoutThisMachine(json) {
  const text = JSON.stringify(JSON.parse(json), (field, value) => (field === "stackTrace" ? undefined : value));
  const scrubbed = text.replaceAll(`@${hostname()}`, "@host").replace(/\d+@host/g, "worker");
  const payloads = [...scrubbed.matchAll(/"data":"(.*?)"/g)].map(([, data]) => Buffer.from(data, "base64"));
  for (const path of [folder, process.cwd()]) {
    if ([scrubbed, ...payloads].some((part) => part.includes(path))) throw new Error(`A history names ${path}.`);
  }
  return scrubbed;
}

async function recordHistories() {
  // The server's list lags a little.
  await sleep(2000);
  const found = [];
  for await (const entry of workflow.list({ query: 'TaskQueue = "matryoshka"' }).intoHistories()) found.unshift(entry);
  mkdirSync(join(TARGET, "histories"));
  for (const [index, { workflowId, history }] of found.entries()) {
    const type = history.events[0].workflowExecutionStartedEventAttributes.workflowType.name;
    const text = `{"workflowId":${JSON.stringify(workflowId)},"history":${withoutThisMachine(historyToJSON(history))}}`;
    writeFileSync(join(TARGET, "histories", `${String(index + 1).padStart(2, "0")}-${type}.json.gz`), gzipSync(text));
  }
}

rmSync(TARGET, { recursive: true, force: true });
await recordStore();
await takeEveryPath();
await recordHistories();
worker.kill("SIGKILL");
await Promise.all([once(worker, "exit"), server.stop()]);
rmSync(folder, { recursive: true });
console.log(`Recorded ${readdirSync(join(TARGET, "histories")).length} histories and a store in ${TARGET}.`);
process.exit();
