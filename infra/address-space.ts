import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";

/** Without it, each WebAssembly memory reserves 10 GB of addresses, so that its accesses need no checks. */
const FLAG = "--disable-wasm-trap-handler";
const RELAUNCHED = "MATRYOSHKA_RELAUNCHED";
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const GB = 2 ** 30;
/** What Node and Temporal's SDK reserve, and what each thread's JavaScript engine and solver do, before any data. */
const [PROCESS_BYTES, THREAD_BYTES] = [4 * GB, 3 * GB];
const LEAST_FOR_ANY_COMMAND = 2 * GB;

/** `ulimit -v`, as batch schedulers set it. Only Linux enforces one. */
export function addressLimit(): number {
  const limits = existsSync("/proc/self/limits") ? readFileSync("/proc/self/limits", "utf8") : "";
  return Number(/^Max address space\s+(\d+)/m.exec(limits)?.[1] ?? Number.POSITIVE_INFINITY);
}

function tooSmall(limit: number, needed: number): string {
  const [has, needs] = [limit, needed].map((bytes) => `${Number((bytes / GB).toFixed(1))} GB`);
  return (
    `This process may use ${has} of address space (ulimit -v), and needs at least ${needs}, though far less memory. ` +
    "Raise that limit, or have the scheduler limit real memory instead."
  );
}

/** How many of the threads fit under the limit, and the bytes that are left for their data. */
export function withinAddressSpace(threads: number, limit = addressLimit()): { threads: number; bytes: number } {
  // Each thread is left at least half a gigabyte.
  const fitting = Math.min(threads, Math.floor((limit - PROCESS_BYTES) / (THREAD_BYTES + GB / 2)));
  if (fitting < 1) throw new Error(tooSmall(limit, PROCESS_BYTES + THREAD_BYTES + GB / 2));
  return { threads: fitting, bytes: limit - PROCESS_BYTES - fitting * THREAD_BYTES };
}

/** Under a limit, runs the command again in a Node that reserves less, and ends as that does. */
export async function fitAddressSpace(): Promise<void> {
  if (process.env[RELAUNCHED]) {
    delete process.env[RELAUNCHED];
    process.on("disconnect", () => process.kill(process.pid, "SIGKILL")).channel?.unref();
  }
  const limit = addressLimit();
  if (limit === Number.POSITIVE_INFINITY || process.execArgv.includes(FLAG)) return;
  if (limit < LEAST_FOR_ANY_COMMAND) {
    process.stderr.write(`matryoshka: ${tooSmall(limit, PROCESS_BYTES + THREAD_BYTES + GB / 2)}\n`);
    process.exit(1);
  }
  const child = spawn(process.execPath, [FLAG, ...process.execArgv, ...process.argv.slice(1)], {
    stdio: ["inherit", "inherit", "inherit", "ipc"],
    // The C library would reserve 64 MB for each of eight arenas a core, and Temporal's SDK a stack for each core.
    env: { MALLOC_ARENA_MAX: "4", TOKIO_WORKER_THREADS: "4", ...process.env, [RELAUNCHED]: "true" },
  });
  for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
  const [status, signal] = await once(child, "exit");
  if (signal === "SIGABRT" || signal === "SIGTRAP") {
    process.stderr.write(`matryoshka: It may have run out of address space: ulimit -v is ${limit / 1024}.\n`);
  }
  if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  process.exit(status ?? 1);
}
