import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";

const HAS_PROC = existsSync("/proc/self/ns/pid");

const short = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 8);

/** Process ids are unique within this. The host name alone won't do, since containers may share one. */
const MACHINE = short(hostname() + (HAS_PROC ? readlinkSync("/proc/self/ns/pid") : ""));

/** A hash of its start time, which tells it from a later process with its id. Undefined if it has ended. */
function birthOf(pid: number): string | undefined {
  if (!HAS_PROC) {
    const env = { PATH: process.env.PATH, LC_ALL: "C", TZ: "UTC" };
    const line = spawnSync("ps", ["-o", "state=,lstart=", "-p", String(pid)], { encoding: "utf8", env }).stdout?.trim();
    return line && !line.startsWith("Z") ? short(line.replace(/^\S+\s+/, "")) : undefined;
  }
  try {
    // After the name, which may hold anything, come the state and, as the twentieth, the start time.
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8")
      .replace(/^.*\) /s, "")
      .split(" ");
    return fields[0] === "Z" ? undefined : short(fields[19]);
  } catch {
    // Another user's process may be hidden.
    return processExists(pid) ? "hidden" : undefined;
  }
}

export function processExists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

let ownMark: string | undefined;

/** Names this process among those of all machines, at any time. It is safe in a file's name. */
export function processMark(): string {
  ownMark ??= `${MACHINE}-${process.pid}-${birthOf(process.pid)}`;
  return ownMark;
}

/** Certain for a process of this machine, however busy it is or full its disk. Undefined for any other. */
export function isRunning(mark: string): boolean | undefined {
  if (mark === processMark()) return true;
  const [machine, pid, birth] = mark.split("-");
  const found = machine === MACHINE ? birthOf(Number(pid)) : "hidden";
  return found === "hidden" ? undefined : found === birth;
}
