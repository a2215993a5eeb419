import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { csvFiles, matryoshka, readCsv, scratch, start } from "../support/command.ts";
import { json, processesIn, QUICK, says, smallTable, storedIn, tallTable, until } from "./cluster.ts";

const tall = tallTable();
const stored = (cwd, folder) => storedIn(join(cwd, ".matryoshka"), folder);
const isScreening = (cwd) => stored(cwd, "runs").some((file) => file.endsWith("plan.arrow"));
const stateOf = async (cwd) => (await json(["status"], { cwd })).state;
const onLinux = test.runIf(process.platform === "linux");

const detached = [];
afterAll(() => {
  for (const { pid } of process.platform === "linux" ? detached.flatMap(processesIn) : []) process.kill(pid, "SIGKILL");
});

onLinux.each([
  ["while its server starts", (cwd) => processesIn(cwd).length > 1],
  ["as the run is created", (cwd) => stored(cwd, "runs").length > 0],
  ["while it screens", isScreening],
])("Ctrl-C %s leaves no process and no running run", async (_, isTime) => {
  const { child, ended, cwd } = start(["run", tall, "--threads", "1"]);
  await until(() => isTime(cwd));
  child.kill("SIGINT");
  const { status } = await ended;
  expect(status ?? child.signalCode).toBeOneOf([130, "SIGINT"]);
  await until(() => processesIn(cwd).length === 0);
  const hasRun = stored(cwd, "runs").some((file) => !file.includes("/"));
  if (hasRun) expect(await stateOf(cwd)).toBe("cancelled");
});

test("a killed run shows as stopped, and its export is partial", async () => {
  const { child, ended, cwd } = start(["run", tall, smallTable(), "--threads", "2"]);
  const isUnderWay = async () => {
    const { arrays } = await json(["status"], { cwd });
    return arrays.some(({ status }) => status === "done") && arrays.find(({ status }) => status === "running");
  };
  await until(() => isScreening(cwd));
  expect(await until(isUnderWay)).toMatchObject({
    dataset: "tall",
    attempts: 1,
    error: null,
    step: expect.any(String),
  });
  child.kill("SIGKILL");
  await ended;
  expect(await json(["status"], { cwd })).toMatchObject({ state: "stopped", seconds_left: null });

  const before = stored(cwd, ".");
  const { status, stderr } = await matryoshka(["export"], { cwd });
  expect([status, stderr]).toEqual([0, expect.stringContaining("partial: 1 of 2")]);
  expect(readCsv(cwd, "out/summary.csv").map(({ status }) => status)).toEqual(["waiting", "done"]);
  expect(stored(cwd, ".")).toEqual(before);
});

onLinux("a detached run keeps keys from its children's command lines, and can be cancelled", async () => {
  const cwd = scratch();
  detached.push(cwd);
  const env = { TEMPORAL_API_KEY: "key-5c1e", AWS_SECRET_ACCESS_KEY: "key-5c1e", TEMPORAL_NAMESPACE: "elsewhere" };
  const { run } = await json(["run", tall, "--detach", "--threads", "1"], { cwd, env });
  await until(() => isScreening(cwd));
  const processes = processesIn(cwd);
  expect(processes.map(({ command }) => command).join()).not.toContain("key-5c1e");
  expect(processes.find(({ command }) => command.includes("start-dev")).environment).not.toContain("key-5c1e");

  expect((await matryoshka(["cancel"], { cwd })).stdout).toContain(`Cancelled ${run}`);
  await until(() => processesIn(cwd).length === 0);
  expect(readFileSync(join(cwd, "out/run.log"), "utf8")).toContain("The run was cancelled.");
  expect((await matryoshka(["cancel", run], { cwd })).stdout).toContain("not running: it is cancelled");
});

test("a detached run writes its export, and `export` writes the same or names the damage", async () => {
  const cwd = scratch();
  detached.push(cwd);
  const { stdout } = await matryoshka(["run", smallTable(), ...QUICK, "--detach"], { cwd });
  await until(() => existsSync(join(cwd, "out/summary.csv")));
  await until(async () => (await stateOf(cwd)) === "finished");
  expect((await matryoshka(["export", stdout.trim(), "--out", "again"], { cwd })).status).toBe(0);
  expect(csvFiles(join(cwd, "again"))).toEqual(csvFiles(join(cwd, "out")));

  writeFileSync(join(cwd, ".matryoshka/results/record", stored(cwd, "results/record")[0]), "torn");
  expect(await matryoshka(["export"], { cwd })).toMatchObject({ status: 1, stderr: expect.stringMatching(/damaged/) });
  expect(await matryoshka(["status", "../x"], { cwd })).toMatchObject({ status: 2 });
  rmSync(join(cwd, ".matryoshka"), { recursive: true });
  expect((await matryoshka(["status"], { cwd })).stderr).toContain("holds no run");
});

onLinux("a run outlives its embedded server and a damaged manifest", async () => {
  const command = start(["run", tall, "--steps", "bgs", "--threads", "1"]);
  await until(() => isScreening(command.cwd));
  const isServer = ({ command }) => /^\S*temporal server start-dev/.test(command);
  process.kill(processesIn(command.cwd).find(isServer).pid, "SIGKILL");
  const manifest = stored(command.cwd, "runs").find((file) => !file.includes("/"));
  writeFileSync(join(command.cwd, ".matryoshka/runs", manifest), "torn");
  await says(command, /Starting it again/);
  expect((await command.ended).status).toBe(0);
  expect(await stateOf(command.cwd)).toBe("finished");
  await until(() => processesIn(command.cwd).length === 0);
});
