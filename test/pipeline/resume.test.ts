import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test, vi } from "vitest";
import { csvFiles, filesIn, matryoshka, scratch, start } from "../support/command.ts";
import { syntheticCsv, writeTable } from "../support/tables.ts";

const table = writeTable(scratch(), "tall.csv", syntheticCsv({ samples: 150, genes: 12_000 }));
const COMMAND = ["run", table, "--steps", "lsd,sm,bgs,cv"];

const stored = (cwd, folder) => {
  const path = join(cwd, ".matryoshka", folder);
  return existsSync(path) ? filesIn(path).filter((file) => file.endsWith(".arrow")) : [];
};
const writeTimes = (cwd) =>
  Object.fromEntries(
    stored(cwd, "results").map((file) => [file, statSync(join(cwd, ".matryoshka/results", file)).mtimeMs]),
  );

/** The tasks whose results a run wrote. */
async function tasksComputedBy(args, cwd) {
  const before = writeTimes(cwd);
  expect((await matryoshka(args, { cwd })).status).toBe(0);
  const written = Object.entries(writeTimes(cwd)).filter(([file, time]) => before[file] !== time);
  return [...new Set(written.map(([file]) => file.split("/")[0]))];
}

let clean = null;
let cleanFiles = null;
beforeAll(async () => {
  clean = await matryoshka(COMMAND);
  cleanFiles = csvFiles(join(clean.cwd, "out"));
});

test("a run that is killed three times ends with a clean run's bytes", async () => {
  const cwd = scratch();
  for (const moment of ["matrices", "checkpoints", "results/split"]) {
    const { child, ended } = start([...COMMAND, "--threads", "1"], { cwd });
    await vi.waitUntil(() => stored(cwd, moment).length > 0, { timeout: 150_000, interval: 10 });
    child.kill("SIGKILL");
    expect((await ended).status).toBeNull();
  }
  // The last kill may fall between a result and the removal of its checkpoint, which is then left to `prune`.
  const orphans = stored(cwd, "checkpoints").filter((file) => stored(cwd, "results").includes(file));
  await matryoshka(COMMAND, { cwd });
  expect(csvFiles(join(cwd, "out"))).toEqual(cleanFiles);
  expect(stored(cwd, "checkpoints")).toEqual(orphans);
});

test("a repeat computes nothing, and another seed only what depends on it", async () => {
  expect(await tasksComputedBy(COMMAND, clean.cwd)).toEqual([]);
  expect(csvFiles(join(clean.cwd, "out"))).toEqual(cleanFiles);
  expect(await tasksComputedBy([...COMMAND, "--seed", "2"], clean.cwd)).toEqual([
    "draws",
    "export",
    "method1",
    "record",
  ]);
});

test("a repeat needs no server, until an input has changed", async () => {
  const cwd = scratch();
  const write = (samples) => writeTable(cwd, "small.csv", syntheticCsv({ samples, genes: 20 }));
  const command = ["run", write(20), "--steps", "lsd", "--json"];
  const env = { MATRYOSHKA_TEMPORAL_BIN: join(cwd, "none") };
  const first = JSON.parse((await matryoshka(command, { cwd })).stdout);
  for (const out of ["second", "third"]) {
    const repeat = JSON.parse((await matryoshka([...command, "--out", out], { cwd, env })).stdout);
    expect(repeat.arrays).toEqual(first.arrays);
    expect(filesIn(join(cwd, out))).toEqual(filesIn(join(cwd, "out")));
    expect(csvFiles(join(cwd, out))).toEqual(csvFiles(join(cwd, "out")));
  }
  write(24);
  const changed = JSON.parse((await matryoshka(command, { cwd })).stdout);
  expect(changed.arrays[0]).not.toEqual(first.arrays[0]);
  const { stdout } = await matryoshka(["runs", "--json"], { cwd });
  expect(stdout.match(/"finished"/g)).toHaveLength(4);
});

test("a damaged result and a damaged matrix are made again", async () => {
  for (const folder of ["results/method1", "matrices"]) {
    for (const file of stored(clean.cwd, folder)) {
      const path = join(clean.cwd, ".matryoshka", folder, file);
      const bytes = readFileSync(path);
      bytes[bytes.length >> 1] ^= 1;
      writeFileSync(path, bytes);
    }
  }
  expect(await tasksComputedBy(COMMAND, clean.cwd)).toEqual(["dataset", "method1", "record"]);
  expect(csvFiles(join(clean.cwd, "out"))).toEqual(cleanFiles);
});

test("two runs share a store at once", async () => {
  const cwd = scratch();
  const runs = await Promise.all(
    ["a", "b"].map((out) => matryoshka([...COMMAND, "--genes", "600", "--out", out], { cwd })),
  );
  expect(runs.map(({ status }) => status)).toEqual([0, 0]);
  expect(csvFiles(join(cwd, "a"))).toEqual(csvFiles(join(cwd, "b")));
});
