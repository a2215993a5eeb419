import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { historyToJSON } from "@temporalio/common/proto-utils";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { openStore } from "../../store/store.ts";
import { csvFiles, filesIn, matryoshka, start } from "../support/command.ts";
import { s3Server, temporalServer } from "../support/servers.ts";
import { json, logOf, says, smallTable, startWorker, tallTable, until, withClient } from "./cluster.ts";

const BUCKET = "nights";
/** By default S3 is away only for as long as it takes to restart Temporal. */
const OUTAGE_MS = 1000 * Number(process.env.MATRYOSHKA_TEST_OUTAGE_SECONDS ?? 0);
const COMMAND = ["run", tallTable(), smallTable(), "--steps", "lsd,sm,bgs,cv"];

let [clean, s3, temporal, env, objects, workers] = [];
const clients = [];

beforeAll(async () => {
  [clean, s3, temporal] = await Promise.all([matryoshka(COMMAND), s3Server(), temporalServer()]);
  env = { ...s3.env, TEMPORAL_ADDRESS: temporal.address, MATRYOSHKA_STORE: `s3://${BUCKET}` };
  for (const [name, value] of Object.entries(s3.env)) vi.stubEnv(name, value);
  ({ objects } = await openStore(env.MATRYOSHKA_STORE));
  workers = await Promise.all([1, 2].map(() => startWorker(env, "--log-level=debug")));
});
afterAll(() => Promise.all([s3.stop(), temporal.stop()]));

async function damage({ key }) {
  const sound = await objects.get(key);
  await objects.put(key, sound.with(sound.length >> 1, ~sound[sound.length >> 1]));
  return { key, sound };
}
const damageOne = async (folder) => damage((await objects.list(folder))[0]);

async function expectCleanExport(client) {
  const { status, stderr, cwd } = await client.ended;
  clients.push(client);
  expect(status, stderr).toBe(0);
  expect(csvFiles(join(cwd, "out"))).toEqual(csvFiles(join(clean.cwd, "out")));
}

test("a dead worker, outages of S3 and Temporal and a damaged result change no byte", {
  timeout: 600_000,
}, async () => {
  await s3.stop();
  const client = start(COMMAND, { env });
  await says(client, /Waiting: Can't use the store/);
  await s3.start();

  const isSplitting = (worker) => /"step":"(sm|bgs)","msg":"Started"/.test(worker.output.stderr);
  (await until(() => workers.find(isSplitting))).child.kill("SIGKILL");
  await until(async () => (await objects.list("results/record")).length > 0);
  const { key, sound } = await damageOne("results/lsd");

  await s3.stop();
  const status = await json(["status"], { env });
  expect(status).toMatchObject({ state: "stalled", notes: [expect.stringContaining("Can't use the store")] });
  expect(status.arrays.map(({ array }) => array)).toContain("tall.tumour_vs_normal");
  await temporal.stop();
  await says(client, /Waiting: Can't reach the Temporal server/);
  await temporal.start();
  await sleep(OUTAGE_MS);
  await s3.start();

  await expectCleanExport(client);
  expect(await objects.get(key)).toEqual(sound);
});

test("an export waits for S3, and has a damaged result computed again", async () => {
  const worker = workers.find(({ child }) => !child.killed);
  // Holds the run at its start, so that the client can be held in turn until the run has ended.
  worker.child.kill("SIGSTOP");
  const client = start(COMMAND, { env });
  await says(client, /Loading/);
  client.child.kill("SIGSTOP");
  worker.child.kill("SIGCONT");
  await until(async () => (await json(["status"], { env })).state === "finished");
  // Without the rendered files, the client has to read the results.
  await Promise.all((await objects.list("results/export")).map(damage));
  await damageOne("results/method1");
  await s3.stop();
  client.child.kill("SIGCONT");
  await says(client, /Waiting: Can't use the store/);
  await s3.start();
  await says(client, /Computing again/);
  await expectCleanExport(client);
});

test("after all that, the S3 key is in no log, history, export or stored object", async () => {
  const histories = await withClient(temporal.address, async ({ workflow }) => {
    const found = [];
    for await (const { history } of workflow.list().intoHistories()) found.push(historyToJSON(history));
    return found;
  });
  const payloads = [...histories.join().matchAll(/"data": "(.*?)"/g)].map(([, data]) => Buffer.from(data, "base64"));
  const exported = clients.flatMap(({ cwd }) => filesIn(cwd).map((file) => readFileSync(join(cwd, file))));
  const logs = [...clients.map(({ output }) => output), ...workers.map(logOf)].map((log) => JSON.stringify(log));
  const stored = await Promise.all(
    (await objects.walk("")).map(async ({ key }) => Buffer.from(await objects.get(key))),
  );
  for (const places of [histories, payloads, exported, logs, stored]) {
    expect(places.length).toBeGreaterThan(2);
    expect(places.filter((place) => place.includes(s3.env.AWS_SECRET_ACCESS_KEY))).toEqual([]);
  }
});
