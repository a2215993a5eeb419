import { existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { Client, Connection } from "@temporalio/client";
import { vi } from "vitest";
import { filesIn, matryoshka, scratch, start } from "../support/command.ts";
import { syntheticCsv, writeTable } from "../support/tables.ts";

export const until = (condition) => vi.waitUntil(condition, { timeout: 150_000, interval: 25 });

/** Waits for a command that `start` began to say something. */
export const says = (command, pattern) =>
  vi.waitFor(
    () => {
      if (!pattern.test(command.output.stderr)) throw new Error(`No ${pattern} in:\n${command.output.stderr}`);
    },
    { timeout: 150_000, interval: 25 },
  );

export const QUICK = ["--steps", "lsd,sm"];

/** Its split into BGSs passes a checkpoint. */
export const tallTable = (folder = scratch()) =>
  writeTable(folder, "tall.csv", syntheticCsv({ samples: 150, genes: 12_000 }));

export const smallTable = (folder = scratch(), name = "small.csv", seed = 1) =>
  writeTable(folder, name, syntheticCsv({ seed }));

export const storedIn = (store, folder) =>
  existsSync(join(store, folder)) ? filesIn(join(store, folder)).filter((file) => file.endsWith(".arrow")) : [];

export const logOf = (worker) =>
  worker.output.stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export async function startWorker(env, ...flags) {
  const worker = start(["worker", "--threads", "1", ...flags], { env });
  await says(worker, /Ready for work/);
  return worker;
}

export async function json(args, settings) {
  const { stdout, stderr } = await matryoshka([...args, "--json"], settings);
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}

export async function withClient(address, use) {
  const connection = await Connection.connect({ address });
  return use(new Client({ connection })).finally(() => connection.close());
}

/** The processes that work in a folder, each with its command line and environment. Linux only. */
export function processesIn(cwd) {
  return readdirSync("/proc").flatMap((pid) => {
    try {
      if (!/^\d+$/.test(pid) || readlinkSync(`/proc/${pid}/cwd`) !== cwd) return [];
      const read = (name) => readFileSync(`/proc/${pid}/${name}`, "utf8");
      return { pid: Number(pid), command: read("cmdline").replaceAll("\0", " "), environment: read("environ") };
    } catch {
      return [];
    }
  });
}
