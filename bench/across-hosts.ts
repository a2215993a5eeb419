/**
 * `sudo npx tsx bench/across-hosts.ts [SECONDS]`: a run whose server, store, client and two workers each have a network
 * namespace, with one worker cut off for a minute in the middle of a job, beside the same run on one machine. Linux only.
 */
import { type ChildProcessWithoutNullStreams, execFileSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { print } from "../cli/print-table.ts";
import { findProgram, TEMPORAL } from "../infra/programs.ts";
import { spawnTethered } from "../infra/spawn-tethered.ts";
import { hashOfExport, into, MATRYOSHKA, scratch } from "./command.ts";
import { measure } from "./measure.ts";
import { startS3Server } from "./s3-server.ts";
import { writeSynthetic } from "./synthetic.ts";

const HOSTS = ["server", "store", "client", "steady", "cut"];
const seconds = Number(process.argv[2] ?? 60);
const spaceOf = (host: string): string => `matryoshka-${process.pid}-${host}`;
const addressOf = (host: string): string => `10.77.0.${HOSTS.indexOf(host) + 1}`;
const on = (host: string): string[] => ["ip", "netns", "exec", spaceOf(host)];
const ip = (host: string, command: string) => execFileSync("ip", ["-n", spaceOf(host), ...command.split(" ")]);

// The switch has a namespace too, so that the machine's own network is not touched.
for (const host of ["switch", ...HOSTS]) {
  execFileSync("ip", ["netns", "add", spaceOf(host)]);
  process.on("exit", () => execFileSync("ip", ["netns", "delete", spaceOf(host)]));
}
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
ip("switch", "link add hub up type bridge");
for (const host of HOSTS) {
  ip("switch", `link add to-${host} up master hub type veth peer name eth0 netns ${spaceOf(host)}`);
  for (const command of [`address add ${addressOf(host)}/24 dev eth0`, "link set eth0 up", "link set lo up"])
    ip(host, command);
}

const tables = scratch();
for (let seed = 0; seed < 3; seed++)
  await writeSynthetic(join(tables, `table${seed}.csv`), { classes: [10, 10], genes: 100, seed });

function start(host: string, command: string[], env = {}): ChildProcessWithoutNullStreams {
  const [program, ...args] = [...on(host), ...command];
  return spawnTethered(program, args, { PATH: process.env.PATH, ...env });
}
const logs = (worker: ChildProcessWithoutNullStreams, pattern: RegExp): Promise<void> =>
  new Promise((seen) => worker.stderr.on("data", (text) => pattern.test(text) && seen()));

const temporal = await findProgram(TEMPORAL, console.error);
const server = start("server", [temporal, "server", "start-dev", "--headless", "--ip", "0.0.0.0"]);
server.stderr.resume();
const [s3] = await Promise.all([
  startS3Server(scratch(), addressOf("store"), on("store")),
  once(server.stdout, "data"),
]);
const env = {
  ...s3.env,
  TEMPORAL_ADDRESS: `${addressOf("server")}:7233`,
  MATRYOSHKA_STORE: "s3://hosts/store",
  no_proxy: "*",
};
const [steady, cut] = ["steady", "cut"].map((host) => start(host, [...MATRYOSHKA, "worker", "--threads", "1"], env));
await Promise.all([steady, cut].map((worker) => logs(worker, /Ready for work/)));

const [out, later, alone] = [scratch(), scratch(), scratch()];
const client = (...args: string[]) => measure([...on("client"), ...MATRYOSHKA, ...args], env);
async function cutOff(): Promise<void> {
  await logs(cut, /"activity":"(computeUnit|finishSubject)".*Started/);
  ip("switch", "link set to-cut down");
  await sleep(1000 * seconds);
  ip("switch", "link set to-cut up");
}
await Promise.all([client("run", tables, "--out", out), cutOff()]);
// The worker that is back must do no harm with the job that it still holds, and must take work again.
steady.kill("SIGKILL");
await client("run", tables, "--out", later);
await measure([...MATRYOSHKA, "run", tables, ...into(alone)]);
await s3.stop();

const hashes = await Promise.all([out, later, join(alone, "out")].map(hashOfExport));
print(`Across hosts: ${hashes[0]}\nAgain, by the worker that was cut off: ${hashes[1]}\nOn one machine: ${hashes[2]}`);
process.exit(new Set(hashes).size === 1 ? 0 : 1);
