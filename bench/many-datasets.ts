/**
 * `npx tsx bench/many-datasets.ts 1000`: two nights of a schedule over tiny tables on S3, the second with one table
 * changed, and then the first again in another store, through a proxy that cuts 5% of replies and throttles 10%.
 */
import { join } from "node:path";
import { program } from "commander";
import { print, printTable } from "../cli/print-table.ts";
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
  .option("--client", "each night is a `run` command, with its upload and its export")
  .option("--no-faults", "leave out the night with faults")
  .option("--detail", "list each night's requests by kind")
  .parse();
const { steps, client, faults, detail } = program.opts();

const tables = scratch();
const writeTable = (place: number, seed: number) =>
  writeSynthetic(join(tables, `table${place}.csv`), { classes: [5, 5], genes: 20, seed });
const count = Number(program.args[0]);
for (let place = 0; place < count; place++) await writeTable(place, place);
const s3 = await startS3Server(scratch());
const proxy = await startFlakyProxy(s3.env.AWS_ENDPOINT_URL);
const temporal = await startTemporal(await findProgram(TEMPORAL, console.error));
const request = [tables, ...(steps ? ["--steps", steps] : [])];

async function startCluster(name: string) {
  const store = { MATRYOSHKA_STORE: `s3://bench/${name}`, TEMPORAL_TASK_QUEUE: name };
  const env = { ...s3.env, ...store, AWS_ENDPOINT_URL: proxy.url, TEMPORAL_ADDRESS: temporal.address };
  const command = (...args: string[]) => measure([...MATRYOSHKA, ...args], env);
  const workerArgs = [MATRYOSHKA[1], "worker", "--allow-path", tables];
  const worker = spawnTethered(MATRYOSHKA[0], workerArgs, { ...process.env, ...env });
  worker.stderr.resume();
  if (!client) await command("schedule", "create", "--name", name, "--cron", "0 0 29 2 *", "--on-workers", ...request);
  let last: string | undefined;

  async function scheduled(): Promise<void> {
    await command("schedule", "trigger", name);
    for (;;) {
      await new Promise((later) => setTimeout(later, 15_000));
      const { schedules } = JSON.parse((await command("schedule", "list", "--json")).stdout);
      const { run, error } = schedules.find((schedule: { name: string }) => schedule.name === name);
      if (error) throw new Error(error);
      if (!run || run === last) continue;
      last = run;
      return;
    }
  }

  const out = scratch();
  async function night(label: string) {
    proxy.takeTraffic();
    const [began, before] = [performance.now(), cpuSeconds(worker)];
    const ofClient = client ? (await command("run", ...request, "--out", out)).cpuSeconds : await scheduled();
    const cost = { ...proxy.takeTraffic(), cpu: cpuSeconds(worker) - before + (ofClient ?? 0) };
    const seconds = (performance.now() - began) / 1000;
    if (detail) console.table(Object.fromEntries(cost.byFolder));
    if (!client) await command("export", "--out", out);
    return { label, ...cost, seconds, files: await hashOfExport(out) };
  }
  return { night, stop: () => worker.kill("SIGKILL") };
}

const clean = await startCluster("clean");
const nights = [await clean.night("First")];
await writeTable(0, count);
nights.push(await clean.night("One changed"));
clean.stop();
if (faults) {
  await writeTable(0, 0);
  Object.assign(proxy.faults, { cut: 0.05, throttled: 0.1 });
  nights.push(await (await startCluster("flaky")).night("First, with faults"));
}

await Promise.all([s3.stop(), temporal.stop()]);

const [first, second] = nights;
printTable<typeof first>(
  {
    Night: ({ label }) => label,
    Requests: ({ requests }) => requests,
    Listings: ({ listings }) => listings,
    "Objects written": ({ writes }) => writes,
    "MB written": ({ bytesWritten }) => bytesWritten / 1e6,
    "CPU s": ({ cpu }) => cpu,
    Seconds: ({ seconds }) => Math.round(seconds),
    "CSV files' hash": ({ files }) => files,
  },
  nights,
);
const share = (of: "requests" | "bytesWritten" | "cpu") => `${((100 * second[of]) / first[of]).toFixed(1)}%`;
print(
  `The second night: ${share("requests")} of the requests, ${share("bytesWritten")} of the bytes, ${share("cpu")} of the CPU.`,
);
process.exit(faults && nights[2].files !== first.files ? 1 : 0);
