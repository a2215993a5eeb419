/**
 * `npx tsx bench/many-datasets.ts 1000`: nights over tiny tables on S3. A schedule's first night, its second with one
 * table changed, and a `run` with another changed. Then the first again in another store, through a proxy that cuts 5% of
 * replies and throttles 10%. CPU is that of the worker and the command, without the servers.
 */
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { program } from "commander";
import { allSchedules } from "../cli/control/schedules.ts";
import { print, printTable } from "../cli/print-table.ts";
import { createClient } from "../cli/temporal/create-client.ts";
import { startTemporal } from "../infra/embedded-temporal.ts";
import { findProgram, TEMPORAL } from "../infra/programs.ts";
import { spawnTethered } from "../infra/spawn-tethered.ts";
import { hashOfExport, MATRYOSHKA, scratch } from "./command.ts";
import { startFlakyProxy } from "./flaky-proxy.ts";
import { cpuSeconds, measure } from "./measure.ts";
import { startS3Server } from "./s3-server.ts";
import { writeSynthetic } from "./synthetic.ts";

program
  .argument("<datasets>")
  .option("--steps <a,b>", "default: those of `run`")
  .option("--no-faults", "leave out the night with faults")
  .option("--detail", "list each night's requests by kind")
  .parse();
const { steps, faults, detail } = program.opts();

const tables = scratch();
const writeTable = (place: number, seed: number) =>
  writeSynthetic(join(tables, `table${place}.csv`), { classes: [5, 5], genes: 20, seed });
const count = Number(program.args[0]);
for (let place = 0; place < count; place++) await writeTable(place, place);
const s3 = await startS3Server(scratch());
const proxy = await startFlakyProxy(s3.env.AWS_ENDPOINT_URL);
const temporal = await startTemporal(await findProgram(TEMPORAL, console.error));
const client = createClient({ temporal: temporal.address, namespace: "default", taskQueue: "", store: "" });
const request = [tables, ...(steps ? ["--steps", steps] : [])];

function startCluster(name: string) {
  const store = { MATRYOSHKA_STORE: `s3://bench/${name}`, TEMPORAL_TASK_QUEUE: name };
  const env = { ...s3.env, ...store, AWS_ENDPOINT_URL: proxy.url, TEMPORAL_ADDRESS: temporal.address };
  const command = async (...args: string[]) => (await measure([...MATRYOSHKA, ...args], env)).cpuSeconds;
  const workerArgs = [MATRYOSHKA[1], "worker", "--allow-path", tables];
  const worker = spawnTethered(MATRYOSHKA[0], workerArgs, { ...process.env, ...env });
  worker.stderr.resume();

  /** `work` gives the CPU seconds of its command. */
  async function costOf(label: string, work: () => Promise<number>) {
    proxy.takeTraffic();
    const [began, before] = [performance.now(), cpuSeconds(worker)];
    const cpu = (await work()) + cpuSeconds(worker) - before;
    const cost = { label, ...proxy.takeTraffic(), cpu, seconds: (performance.now() - began) / 1000 };
    if (detail) console.table(Object.fromEntries(cost.byFolder));
    return cost;
  }
  return { command, costOf, stop: () => worker.kill("SIGKILL") };
}

async function scheduledNight(): Promise<number> {
  const [{ run: last }] = await allSchedules(client);
  await client.schedule.getHandle("nightly").trigger();
  for (;;) {
    await sleep(2000);
    const [{ run, error }] = await allSchedules(client);
    if (error) throw new Error(error);
    if (run && run !== last) return 0;
  }
}

const [clean, out] = [startCluster("clean"), scratch()];
await clean.command("schedule", "create", "--cron", "0 0 29 2 *", "--on-workers", ...request);
while ((await allSchedules(client)).length === 0) await sleep(200);
const first = await clean.costOf("A schedule's first night", scheduledNight);
const exported = await clean.costOf("Its export", () => clean.command("export", "--out", out));
const files = await hashOfExport(out);
await writeTable(0, count);
const second = await clean.costOf("Its second, one changed", scheduledNight);
await writeTable(1, count + 1);
const third = await clean.costOf("run and export, one changed", () => clean.command("run", ...request, "--out", out));
clean.stop();

type Cost = typeof first;
function show(costs: Cost[]): void {
  printTable<Cost>(
    {
      Night: ({ label }) => label,
      Requests: ({ requests }) => requests,
      Listings: ({ listings }) => listings,
      "Objects written": ({ writes }) => writes,
      "MB written": ({ bytesWritten }) => bytesWritten / 1e6,
      "CPU s": ({ cpu }) => cpu,
      Seconds: ({ seconds }) => Math.round(seconds),
    },
    costs,
  );
}
function printShares(part: Cost, whole: Cost[]): void {
  const share = (of: "requests" | "bytesWritten" | "cpu"): string =>
    `${((100 * part[of]) / whole.reduce((all, cost) => all + cost[of], 0)).toFixed(1)}%`;
  print(
    `${part.label}: ${share("requests")} of the requests, ${share("bytesWritten")} of the bytes, ${share("cpu")} of the CPU.`,
  );
}
show([first, exported, second, third]);
printShares(second, [first]);
printShares(third, [first, exported]);

let again = files;
if (faults) {
  for (const place of [0, 1]) await writeTable(place, place);
  Object.assign(proxy.faults, { cut: 0.05, throttled: 0.1 });
  const [flaky, other] = [startCluster("flaky"), scratch()];
  show([await flaky.costOf("The first, with faults", () => flaky.command("run", ...request, "--out", other))]);
  again = await hashOfExport(other);
  print(`CSV files without faults: ${files}\nWith faults: ${again}`);
}
await Promise.all([s3.stop(), temporal.stop()]);
process.exit(again === files ? 0 : 1);
