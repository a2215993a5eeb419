import { chmodSync, existsSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findProgram, TEMPORAL } from "../../infra/programs.ts";
import { csvFiles, matryoshka, scratch } from "../support/command.ts";
import { writeTable } from "../support/tables.ts";

/** Preloaded into every thread: the solver's first start ends its thread, and its second traps. */
const FAULTS = `
const { appendFileSync, readFileSync } = require("node:fs");
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    if (!args[1]?.env?.memory) return new Instance(...args);
    const done = readFileSync(process.env.FAULT_LOG, "utf8");
    if (done === "") {
      appendFileSync(process.env.FAULT_LOG, "died");
      process.exit(1);
    }
    if (done === "died") {
      appendFileSync(process.env.FAULT_LOG, ", trapped");
      throw new WebAssembly.RuntimeError("unreachable");
    }
    return new Instance(...args);
  },
});`;

test("a dead thread and a solver's trap are retried, and change no byte", async () => {
  const folder = scratch();
  const command = [
    "run",
    writeTable(folder, "a.csv"),
    writeTable(folder, "b.csv"),
    "--steps",
    "sm,bgs",
    "--threads",
    "1",
  ];
  const env = {
    NODE_OPTIONS: `--require "${writeTable(folder, "faults.cjs", FAULTS)}"`,
    FAULT_LOG: writeTable(folder, "faults.log", ""),
  };
  const [clean, faulty] = await Promise.all([matryoshka(command), matryoshka(command, { env })]);
  expect(readFileSync(env.FAULT_LOG, "utf8")).toBe("died, trapped");
  expect(faulty.status).toBe(0);
  expect(csvFiles(join(faulty.cwd, "out"))).toEqual(csvFiles(join(clean.cwd, "out")));
});

/** The first server says that it is ready, but never answers. The script goes on with `next`. */
async function runOnDyingServer(next) {
  const folder = scratch();
  const script = `#!/bin/sh\nif mkdir "$0.started"; then echo ready; sleep 3; exit 1; fi\n${next}\n`;
  const program = writeTable(folder, "temporal", script);
  chmodSync(program, 0o755);
  const env = { MATRYOSHKA_TEMPORAL_BIN: program, REAL_SERVER: await findProgram(TEMPORAL, console.error) };
  return matryoshka(["run", writeTable(folder, "small.csv"), "--steps", "lsd"], { env });
}

test("an embedded server that dies before the worker has joined is replaced", async () => {
  const { status, stdout } = await runOnDyingServer('exec "$REAL_SERVER" "$@"');
  expect([status, stdout]).toEqual([0, expect.stringContaining("1 done, 0 failed")]);
});

test("an embedded server that can't be replaced ends the command, with the cause", async () => {
  const { status, stderr } = await runOnDyingServer("exit 1");
  expect([status, stderr]).toEqual([1, expect.stringContaining("The embedded Temporal server stopped")]);
});

test.skipIf(!existsSync("/dev/full"))("a log on a full disk does not end the run", async () => {
  const command = ["run", writeTable(scratch(), "small.csv"), "--steps", "lsd"];
  // So that there is certainly something to log.
  const { status, stdout } = await matryoshka(command, {
    env: { MATRYOSHKA_DEBUG: "1" },
    stderr: openSync("/dev/full", "w"),
  });
  expect([status, stdout]).toEqual([0, expect.stringContaining("1 done, 0 failed")]);
});
