import { setTimeout as sleep } from "node:timers/promises";
import { Context } from "@temporalio/activity";
import { Client } from "@temporalio/client";
import { DefaultLogger, NativeConnection, Runtime, Worker } from "@temporalio/worker";
import { afterAll, beforeAll, expect, test } from "vitest";
import { bookkeeping } from "../../activities/bookkeeping/index.ts";
import { builtFile } from "../../infra/package-files.ts";
import { computeQueue } from "../../workflows/queues.ts";
import { temporalServer } from "../support/servers.ts";

Runtime.install({ logger: new DefaultLogger("ERROR"), shutdownSignals: [] });

let [temporal, connection, client] = [];
beforeAll(async () => {
  temporal = await temporalServer();
  connection = await NativeConnection.connect({ address: temporal.address });
  client = new Client({ connection });
});
afterAll(() => temporal.stop());

/** The real workflows on a real server, with activities that only say what is to be done. */
async function execute(type, input, given) {
  const activities = { finishSubject: async () => {}, finishRun: async () => {}, endRun: async () => {}, ...given };
  const shared = { connection, activities, maxConcurrentActivityTaskExecutions: 500 };
  const workflowBundle = { codePath: builtFile("workflows.bundle.js") };
  const main = await Worker.create({ ...shared, taskQueue: type, workflowBundle });
  const compute = await Worker.create({ ...shared, taskQueue: computeQueue(type) });
  const options = { workflowId: type, taskQueue: type, args: [input] };
  await main.runUntil(compute.runUntil(client.workflow.execute(type, options)));
}

test("an array's units go through a bounded window, and those that they unlock follow", async () => {
  const wave = (step, length, unlocks) => ({
    unlocks,
    units: Array.from({ length }, (_, key) => ({ key: step + key })),
  });
  const done = [];
  let [running, most] = [0, 0];
  await execute(
    "screenSubject",
    { run: "run", name: "array" },
    {
      planUnits: async () => [wave("split", 1, true), wave("batch", done.length > 0 ? 80 : 0, false)],
      async computeUnit({ unit }) {
        most = Math.max(most, ++running);
        await sleep(500);
        running--;
        done.push(unit.key);
      },
    },
  );
  expect([done[0], done.length, new Set(done).size]).toEqual(["split0", 81, 81]);
  expect(most).toBeLessThanOrEqual(32);
});

test("later arrays are screened while a slow one outlasts the workflow's history", async () => {
  // Empty pages lengthen the history at less cost than arrays would.
  const [first, last] = [0, 700];
  const finished = new Map();
  const runIds = new Set();
  const heartbeating = async (isDone) => {
    while (!isDone()) await sleep(100).then(() => Context.current().heartbeat());
  };
  await execute(
    "screenCatalog",
    { run: "screenCatalog", window: 2 },
    {
      pendingDatasets: async () => ({ jobs: [] }),
      async pendingSubjects({ stage, from }) {
        runIds.add(Context.current().info.workflowExecution.runId);
        if (stage !== "arrays" || finished.has("slow")) return { jobs: [] };
        const name = { [first]: "slow", [last]: "late" }[from];
        return { jobs: name ? [{ name, isWhole: true }] : [], next: from < last ? from + 1 : undefined };
      },
      async finishSubject({ name }) {
        if (name === "slow") await heartbeating(() => finished.has("late"));
        finished.set(name, runIds.size);
      },
      async awaitWorkflow(id) {
        let hasEnded = false;
        const ended = bookkeeping()
          .awaitWorkflow(id)
          .finally(() => {
            hasEnded = true;
          });
        await Promise.all([ended, heartbeating(() => hasEnded)]);
      },
    },
  );
  expect([...finished]).toEqual([
    ["late", 2],
    ["slow", 2],
  ]);
});
