import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { sum } from "d3-array";

const SAMPLE_MS = 100;
const TICKS_PER_SECOND = 100;

export interface Measurement {
  seconds: number;
  /** The sum of the peaks of the process and its children. */
  megabytes: number;
  /** Of the process and its children, and of its main thread alone. */
  cpuSeconds: number;
  mainThreadSeconds: number;
  stdout: string;
}

type Use = Pick<Measurement, "megabytes" | "cpuSeconds" | "mainThreadSeconds">;

/** Runs a command to its end. Memory is read from /proc, so this needs Linux. */
export async function measure([program, ...args]: string[], env: NodeJS.ProcessEnv = {}): Promise<Measurement> {
  const began = performance.now();
  const child = spawn(program, args, { env: { ...process.env, ...env } });
  const uses = new Map<string, Use>();
  const sampler = setInterval(() => noteUse(String(child.pid), uses), SAMPLE_MS);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  const seconds = (performance.now() - began) / 1000;
  clearInterval(sampler);
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} ended with ${status}:\n${stderr}${stdout}`);
  return {
    seconds,
    megabytes: sum(uses.values(), ({ megabytes }) => megabytes),
    cpuSeconds: sum(uses.values(), ({ cpuSeconds }) => cpuSeconds),
    mainThreadSeconds: uses.get(String(child.pid))?.mainThreadSeconds ?? 0,
    stdout,
  };
}

/** Of a process that is still running. */
export function peakMegabytes({ pid }: ChildProcess): number {
  const uses = new Map<string, Use>();
  noteUse(String(pid), uses);
  return sum(uses.values(), ({ megabytes }) => megabytes);
}

function noteUse(pid: string, uses: Map<string, Use>): void {
  try {
    const kibibytes = readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)?.[1];
    if (kibibytes) {
      const [cpuSeconds, mainThreadSeconds] = [`/proc/${pid}`, `/proc/${pid}/task/${pid}`].map(secondsUsed);
      uses.set(pid, { megabytes: (Number(kibibytes) * 1024) / 1e6, cpuSeconds, mainThreadSeconds });
    }
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
    for (const child of children) noteUse(child, uses);
  } catch {
    // The process has just ended.
  }
}

/** User and system time: the 12th and 13th fields after the program's name. */
function secondsUsed(folder: string): number {
  const stat = readFileSync(`${folder}/stat`, "utf8");
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND;
}

/** What a process that is still running has spent so far. */
export const cpuSeconds = ({ pid }: ChildProcess): number => secondsUsed(`/proc/${pid}`);
