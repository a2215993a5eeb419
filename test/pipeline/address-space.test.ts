import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { example, readCsv, scratch } from "../support/command.ts";

function runWithin(gigabytes) {
  const cwd = scratch();
  const command = [process.execPath, resolve("dist/cli/main.js"), "run", example("iris.csv"), "--steps", "sm,panels"];
  const shell = ["-c", `ulimit -v ${gigabytes * 2 ** 20}; exec "$@"`, "sh", ...command, "--threads", "4"];
  return { cwd, ...spawnSync("sh", shell, { cwd, encoding: "utf8", timeout: 120_000, killSignal: "SIGKILL" }) };
}

// No other system enforces the limit.
test.runIf(process.platform === "linux")("a limit on address space is met with fewer threads, or named", () => {
  const { cwd, status, stderr } = runWithin(8);
  expect([status, stderr]).toEqual([0, expect.stringContaining("Computing on 1 thread")]);
  expect(readCsv(cwd, "out/summary.csv")[0].status).toBe("done");
  expect(runWithin(4)).toMatchObject({ status: 1, stderr: expect.stringMatching(/^matryoshka: .*4 GB.*ulimit -v/) });
});
