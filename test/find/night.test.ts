import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { overviewOf } from "../../report/dashboard/data/overview.ts";
import { runReader } from "../../report/run-reader.ts";
import { openStore } from "../../store/store.ts";
import { startWorker, until, withClient } from "../cluster/cluster.ts";
import { filesIn, matryoshka, readCsv, scratch } from "../support/command.ts";
import { temporalServer } from "../support/servers.ts";
import { geoStandIn, tooMany } from "./geo-stand-in.ts";
import { inBlood, platform, series, study } from "./studies.ts";

const KEY = "0123456789abcdef0123456789abcdef0123";

test("a schedule's night picks up a new series, accounts for every one, and keeps the key to itself", async () => {
  const broken = series(3, platform(3, inBlood(), { rows: [["G1_at", "not a number"]] }));
  const biopsies = series(4, platform(4, { ...inBlood(), tissue: "lung" }));
  const [temporal, geo] = await Promise.all([
    temporalServer(),
    geoStandIn([study(1), study(2, "TB", "HC"), broken, biopsies, study(5, "sarcoidosis")], {
      faults: { "esearch.fcgi": [tooMany(429), tooMany(200)] },
    }),
  ]);
  onTestFinished(() => Promise.all([temporal.stop(), geo.close()]));
  const env = { ...geo.env, NCBI_API_KEY: KEY, TEMPORAL_ADDRESS: temporal.address, MATRYOSHKA_STORE: scratch() };
  const [worker, created] = await Promise.all([
    startWorker(env),
    matryoshka(["schedule", "create", "find:tuberculosis", "--steps", "panels,replication"], { env }),
  ]);
  expect([created.status, geo.requests]).toEqual([0, []]);

  const histories = [];
  const { run } = await withClient(temporal.address, async (client) => {
    const schedule = client.schedule.getHandle("nightly");
    async function night(number) {
      await schedule.trigger("ALLOW_ALL");
      const { action } = await until(async () => (await schedule.describe()).info.recentActions[number]);
      return client.workflow.result(action.workflow.workflowId, action.workflow.firstExecutionRunId);
    }
    expect(await night(0)).toMatchObject({ done: 3, failed: 1 });
    geo.add(study(6));
    const second = await night(1);
    for await (const { history } of client.workflow.list().intoHistories()) histories.push(history);
    return second;
  });

  const { cwd } = await matryoshka(["export"], { env });
  const listed = readCsv(cwd, "out/series.csv").map(({ accession, status, cause }) => [accession, cause || status]);
  expect(Object.fromEntries(listed)).toEqual({
    GSE1: "used",
    GSE2: "used",
    GSE3: "could not be analysed",
    GSE4: "used",
    GSE5: "no sample has the disease",
    GSE6: "used",
  });
  expect(readCsv(cwd, "out/contrasts.csv")).toMatchObject([
    { contrast: "tuberculosis in blood", studies: "3" },
    { contrast: "tuberculosis in lung", studies: "1" },
  ]);
  expect(readCsv(cwd, "out/changes.csv")[0]).toMatchObject({ change: "new dataset", dataset: "GSE6" });
  const { methods, listings } = overviewOf(await (await runReader(await openStore(env.MATRYOSHKA_STORE), run))());
  expect(methods.searches[0]).toMatch(/Rules proposed.*used 4 \(GSE1, GSE2, GSE4, GSE6\).*analysed: 1 \(GSE3\)/);
  expect(listings[0].rows).toHaveLength(6);

  const stored = [env.MATRYOSHKA_STORE, cwd].flatMap((folder) => filesIn(folder).map((file) => join(folder, file)));
  const events = histories.flatMap(({ events }) => events.map((event) => event.constructor.encode(event).finish()));
  expect(events.length).toBeGreaterThan(100);
  expect(geo.requests.some(({ query }) => query.get("api_key") === KEY)).toBe(true);
  const kept = [worker.output.stderr, ...events, ...stored.map((path) => readFileSync(path))];
  expect(kept.filter((bytes) => Buffer.from(bytes).includes(KEY))).toEqual([]);
});
