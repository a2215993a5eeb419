import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import getPort from "get-port";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { createRun } from "../../activities/create-run.ts";
import { withSchedules } from "../../cli/control/find-faults.ts";
import { allSchedules } from "../../cli/control/schedules.ts";
import { whyIdle } from "../../cli/temporal/why-idle.ts";
import { buildId } from "../../infra/package-files.ts";
import { listRuns } from "../../report/run-reader.ts";
import { optionsSchema } from "../../steps/options.ts";
import { openStore } from "../../store/store.ts";
import { runQueue } from "../../workflows/queues.ts";
import { newRunId } from "../../workflows/run-id.ts";
import { filesIn, matryoshka, readCsv, scratch, start } from "../support/command.ts";
import { temporalServer } from "../support/servers.ts";
import {
  json,
  logOf,
  QUICK,
  says,
  smallTable,
  startWorker,
  storedIn,
  tallTable,
  until,
  withClient,
} from "./cluster.ts";

let temporal = null;
beforeAll(async () => {
  temporal = await temporalServer();
});
afterAll(() => temporal.stop());

/** A task queue and a store that no other test shares. */
const settings = (queue) => ({
  TEMPORAL_ADDRESS: temporal.address,
  TEMPORAL_TASK_QUEUE: queue,
  MATRYOSHKA_STORE: scratch(),
});

async function drain(worker) {
  worker.child.kill("SIGTERM");
  expect((await worker.ended).status).toBe(0);
}

test.concurrent("a run says that it has no worker, and ends cleanly when it is cancelled elsewhere", async () => {
  const env = settings("empty");
  const client = start(["run", smallTable(), ...QUICK], { env });
  await says(client, /No worker is on the task queue empty/);
  expect(await json(["status"], { env })).toMatchObject({
    state: "stalled",
    notes: [expect.stringMatching(/No worker/)],
  });
  expect(await matryoshka(["status", "--check"], { env })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("has stalled"),
  });
  expect((await matryoshka(["cancel"], { env: { ...env, TEMPORAL_ADDRESS: "" } })).status).toBe(2);
  expect((await matryoshka(["cancel"], { env })).status).toBe(0);
  expect(await client.ended).toMatchObject({ status: 130, stderr: expect.stringContaining("The run was cancelled.") });
  const { run } = await json(["status"], { env });
  const { status } = await withClient(temporal.address, ({ workflow }) => workflow.getHandle(run).describe());
  expect(status.name).toBe("TERMINATED");
});

test.concurrent("a run says that a worker can't reach its store, or has another", async () => {
  const env = settings("astray");
  const nowhere = {
    MATRYOSHKA_STORE: "s3://bucket/store",
    AWS_ENDPOINT_URL: `http://127.0.0.1:${await getPort()}`,
    AWS_ACCESS_KEY_ID: "tester",
    AWS_SECRET_ACCESS_KEY: "unused",
  };
  const stranded = start(["worker"], { env: { ...env, ...nowhere } });
  const client = start(["run", smallTable(), ...QUICK], { env });
  await says(stranded, /Waiting: Can't use the store s3:\/\/bucket\/store/);
  await says(client, /A worker can't reach its store/);
  await drain(stranded);

  const astray = await startWorker({ ...env, MATRYOSHKA_STORE: scratch() });
  expect(await client.ended).toMatchObject({ status: 1, stderr: expect.stringContaining("the same --store") });
  expect((await json(["status"], { env })).state).toBe("stopped");
  await drain(astray);
});

test.concurrent("SIGTERM drains at a checkpoint, the run misses its last worker, and Ctrl-C cancels it", async () => {
  const env = settings("drain");
  const port = await getPort();
  const worker = await startWorker(env, "--metrics", String(port), "--memory", "1G");
  const client = start(["run", tallTable(), "--steps", "bgs"], { env });
  await says(worker, /"step":"bgs"/);
  const metrics = await fetch(`http://127.0.0.1:${port}/metrics`).then((answer) => answer.text());
  // Its one thread is taken, and however long that keeps a run waiting, the worker is not absent.
  const [open] = await listRuns(await openStore(env.MATRYOSHKA_STORE));
  const cause = await withClient(temporal.address, (asker) => whyIdle(asker, open, "drain", 3600_000));
  await drain(worker);
  expect(cause).toBeUndefined();
  expect(metrics).toMatch(/temporal_activity_execution_latency.*loadDataset/);
  expect(storedIn(env.MATRYOSHKA_STORE, "checkpoints")).toHaveLength(1);
  expect(JSON.stringify(logOf(worker))).toContain("stopped at a checkpoint");
  expect(storedIn(env.MATRYOSHKA_STORE, "results/split")).toEqual([]);
  await says(client, /No worker/);

  client.child.kill("SIGINT");
  expect((await client.ended).status).toBe(130);
  const { run, state } = await json(["status"], { env });
  expect(state).toBe("cancelled");
  const { events } = await withClient(temporal.address, ({ workflow }) => workflow.getHandle(run).fetchHistory());
  expect(events.some((event) => event.workflowExecutionCancelRequestedEventAttributes)).toBe(true);
});

test("a worker reads only the folders that it is allowed, whatever a workflow names", async () => {
  const env = settings("paths");
  const [root, outside] = [scratch(), scratch()];
  for (const folder of ["data", "data-private"]) mkdirSync(join(root, folder));
  symlinkSync(join(root, "data"), join(root, "link"));
  symlinkSync(smallTable(outside), join(root, "data/escape.csv"));
  const sources = {
    inside: smallTable(join(root, "data")),
    linked: join(root, "data/escape.csv"),
    dotted: `${root}/data/../data-private/small.csv`,
    sibling: smallTable(join(root, "data-private")),
  };
  const entries = Object.entries(sources).map(([name, source]) => ({ name, source }));
  const run = newRunId();
  const options = optionsSchema.parse({ steps: ["lsd"] });
  await createRun(await openStore(env.MATRYOSHKA_STORE), run, { entries, options }, false);

  const port = await getPort();
  const worker = await startWorker(env, "--allow-path", join(root, "link"), "--metrics", String(port));
  await withClient(temporal.address, ({ workflow }) =>
    workflow.execute("screenCatalog", {
      workflowId: run,
      taskQueue: runQueue("paths", buildId()),
      args: [{ run, window: 4 }],
    }),
  );
  const { arrays } = await json(["status"], { env });
  expect(arrays.map(({ status }) => status)).toEqual(["done", "failed", "failed", "failed"]);
  for (const { error } of arrays.slice(1)) expect(error).toContain("--allow-path");
  expect(await matryoshka(["status", "--check"], { env })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^3 arrays failed/),
  });
  const metrics = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  expect(metrics).toMatch(/^matryoshka_failed_arrays 3$.*^matryoshka_stalled_runs 0$.*^matryoshka_missed_nights 0$/ms);
  expect((await fetch(`http://127.0.0.1:${port}/health`)).status).toBe(200);
  await drain(worker);
});

test("a schedule rereads an allowed folder, keeps its copy of the rest, and computes only what is new", async () => {
  const env = settings("nightly");
  const [allowed, outside] = [scratch(), scratch()];
  mkdirSync(join(allowed, "tables"));
  smallTable(join(allowed, "tables"), "first.csv", 1);
  const catalog = join(allowed, "catalog.json");
  writeFileSync(catalog, JSON.stringify({ datasets: ["tables"] }));
  const copied = smallTable(scratch(), "copied.csv", 2);
  const create = ["schedule", "create", catalog, copied, ...QUICK, "--at", "03:30", "--time-zone", "Asia/Tokyo"];
  const [worker, { schedules }] = await Promise.all([startWorker(env, "--allow-path", allowed), json(create, { env })]);
  expect(schedules).toMatchObject([{ name: "nightly", next: expect.stringContaining("T18:30:00") }]);

  let last = null;
  async function night() {
    await matryoshka(["schedule", "trigger"], { env });
    const newRun = async () =>
      (await json(["schedule", "list"], { env })).schedules.find(({ run }) => run && run !== last);
    last = (await until(newRun)).run;
    const { cwd } = await matryoshka(["export"], { env });
    expect(JSON.parse(readFileSync(join(cwd, "out/manifest.json"), "utf8")).run).toBe(last);
    const computed = logOf(worker).filter((line) => line.run === last && line.activity === "finishSubject");
    const summary = readCsv(cwd, "out/summary.csv");
    return { computed: new Set(computed.map(({ subject }) => subject)).size, summary };
  }
  expect(await night()).toMatchObject({ computed: 2, summary: [{ dataset: "first" }, { dataset: "copied" }] });

  smallTable(join(allowed, "tables"), "second.csv", 3);
  smallTable(outside, "confidential.csv", 4);
  writeFileSync(catalog, JSON.stringify({ datasets: ["tables", outside] }));
  writeFileSync(copied, "changed after the upload");
  const { computed, summary } = await night();
  expect(computed).toBe(1);
  expect(summary.map(({ status }) => status)).toEqual(["done", "done", "failed", "done"]);
  expect(JSON.stringify(summary)).not.toContain("confidential");
  expect((await json(["schedule", "list"], { env })).schedules).toMatchObject([{ done: 3, failed: 1 }]);
  // A later run that goes well does not hide the night's failure.
  await matryoshka(["run", smallTable(), ...QUICK], { env });
  expect(await matryoshka(["status", "--check"], { env })).toMatchObject({
    status: 1,
    stderr: `1 array failed: see \`matryoshka status ${last}\`, the last night of nightly.\n`,
  });

  expect((await matryoshka(create, { env })).stderr).toContain("There is a schedule nightly already");
  expect(storedIn(env.MATRYOSHKA_STORE, "schedules")).toHaveLength(1);
  expect((await matryoshka(["schedule", "delete"], { env })).status).toBe(0);
  expect(storedIn(env.MATRYOSHKA_STORE, "schedules")).toEqual([]);
  expect((await matryoshka(["schedule", "trigger"], { env })).status).toBe(2);
  await drain(worker);
});

test("the SLURM script's worker finishes a waiting run, and then ends", async () => {
  const env = settings("batch");
  const table = smallTable();
  await matryoshka(["run", table, ...QUICK, "--detach"], { env });
  const script = readFileSync("infra/worker.slurm", "utf8").replace("exec matryoshka", "echo");
  const job = { SLURM_CPUS_PER_TASK: "1", SLURM_MEM_PER_NODE: "2048" };
  const args = execFileSync("/bin/sh", ["-c", script], { env: job, encoding: "utf8" }).trim().split(" ");
  expect((await matryoshka([...args, "--exit-when-idle", "2"], { env })).status).toBe(0);
  expect(await matryoshka(["status", "--check"], { env })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("finished"),
  });

  const planned = async (...flags) =>
    (await json(["catalog", table, "--store", env.MATRYOSHKA_STORE, ...flags])).datasets[0].arrays;
  expect(await planned(...QUICK)).toMatchObject([{ stored: true, to_compute: [] }]);
  expect(await planned("--steps", "lsd,sm,bgs")).toMatchObject([{ stored: false, to_compute: ["bgs"] }]);
});

test("a night that no worker takes, or that never began, is missed", async () => {
  const env = settings("unheard");
  await matryoshka(["schedule", "create", smallTable(), "--name", "unheard", "--cron", "0 0 1 1 *"], { env });
  await withClient(temporal.address, async (client) => {
    const missed = async () => (await withSchedules({ failedArrays: [] }, client, "unheard")).missedNights;
    await until(async () => (await allSchedules(client)).some(({ name }) => name === "unheard"));
    expect(await missed()).toEqual([]);
    const now = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 400 * 24 * 3600_000);
    expect(await missed().finally(() => now.mockRestore())).toEqual([
      expect.stringMatching(/^unheard: .* did not begin/),
    ]);
    await client.schedule.getHandle("unheard").trigger();
    expect(await until(async () => (await missed())[0])).toContain("no worker");
    await client.schedule.getHandle("unheard").delete();
  });
});

test("a client leaves an older store as it is, until a worker has its version", async () => {
  const env = settings("older");
  mkdirSync(join(env.MATRYOSHKA_STORE, "format"));
  writeFileSync(join(env.MATRYOSHKA_STORE, "format/1"), "");
  const refusal = { status: 2, stderr: expect.stringContaining("Upgrade the workers first") };
  expect(await matryoshka(["run", smallTable(), "--detach"], { env })).toMatchObject(refusal);
  expect(filesIn(env.MATRYOSHKA_STORE)).toEqual(["format/1"]);
});

test("a worker refuses a newer store, and assumes no server", async () => {
  const env = settings("newer");
  mkdirSync(join(env.MATRYOSHKA_STORE, "format"));
  writeFileSync(join(env.MATRYOSHKA_STORE, "format/99"), "");
  const { status, stderr } = await matryoshka(["worker"], { env });
  expect([status, JSON.parse(stderr).msg]).toEqual([2, expect.stringContaining("has format 99")]);
  expect(await matryoshka(["worker"])).toMatchObject({ status: 2, stderr: expect.stringContaining("--temporal") });
});
