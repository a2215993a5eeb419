import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { locateProgram, TEMPORAL } from "../../infra/programs.ts";
import { scratch } from "../support/command.ts";
import { installAll, programsOf } from "../support/setup.ts";

const createLocal = vi.hoisted(() => vi.fn());
vi.mock("@temporalio/testing", () => ({ TestWorkflowEnvironment: { createLocal } }));

function downloadLeaving(name, folder) {
  createLocal.mockImplementation(async ({ server }) => {
    writeFileSync(join(server.executable.downloadDir, name), "");
    throw new Error("The SDK gave up.");
  });
  return TEMPORAL.download(folder);
}

test("a whole download counts though the SDK's trial start is too slow, and a partial one does not", async () => {
  const folder = scratch();
  expect(await downloadLeaving("temporal", folder)).toBe(join(folder, "temporal"));
  await expect(downloadLeaving("temporal.downloading", scratch())).rejects.toThrow("gave up");
});

test("the set-up asks only for the programs that the chosen files use", () => {
  const commands = (file) => programsOf([resolve(file)]).map(({ command }) => command);
  expect(commands("test/store/heartbeats.test.ts")).toEqual([]);
  expect(commands("test/support/servers.ts")).toEqual(["temporal", expect.any(String)]);
  expect(commands("test/dashboard/views/everywhere.ts")).toEqual(expect.arrayContaining(["chromium", "firefox"]));
});

test("where one program can't be installed, the set-up installs none, and names one command", async () => {
  vi.stubEnv("PATH", scratch());
  onTestFinished(vi.unstubAllEnvs);
  const download = vi.fn();
  const absent = (command, more) => ({ command, setting: `MATRYOSHKA_${command}`, condaPackage: command, ...more });
  await expect(installAll([absent("A", { download }), absent("B"), absent("C")])).rejects.toThrow(
    "Run: conda install -c conda-forge B C\n",
  );
  expect(download).not.toHaveBeenCalled();
});

test("a copy that fails its probe does not count", async () => {
  const node = (code) => ({ command: process.execPath, setting: "MATRYOSHKA_NONE", probe: ["-e", code] });
  expect(await locateProgram(node("0"))).toBe(process.execPath);
  expect(await locateProgram(node("process.exit(1)"))).toBeUndefined();
});
