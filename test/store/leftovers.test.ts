import { existsSync, mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { fetchFile, keepFile } from "../../store/files.ts";
import { withScratch } from "../../store/scratch.ts";
import { openStore } from "../../store/store.ts";
import { writeAtomically } from "../../store/write-atomically.ts";
import { scratch } from "../support/command.ts";
import { writeTable } from "../support/tables.ts";

const LONG_AGO = new Date(0);

test("a write removes the old partial files of killed runs, and nothing else", async () => {
  const root = scratch();
  for (const name of [".matryoshka-partial-old", ".matryoshka-partial-new", ".notes"]) writeTable(root, name);
  for (const name of [".matryoshka-partial-old", ".notes"]) utimesSync(join(root, name), LONG_AGO, LONG_AGO);
  await (await openStore(root)).objects.put("a/1", Uint8Array.of(1));
  expect(readdirSync(root).sort()).toEqual([".matryoshka-partial-new", ".notes", "a"]);
});

test("a load removes the old scratch folders of killed runs, and nothing else", async () => {
  const temporary = scratch();
  const [old, recent] = ["a", "b"].map((digit) => `matryoshka-${digit.repeat(36)}-XXXXXX`);
  for (const name of [old, recent, "matryoshka-notes"]) mkdirSync(join(temporary, name));
  for (const name of [old, "matryoshka-notes"]) utimesSync(join(temporary, name), LONG_AGO, LONG_AGO);
  vi.stubEnv("TMPDIR", temporary);
  await withScratch(async () => undefined).finally(vi.unstubAllEnvs);
  expect(readdirSync(temporary).sort()).toEqual([recent, "matryoshka-notes"]);
});

test("a write that fails half way leaves nothing", async () => {
  const root = scratch();
  const writeHalf = async (path) => {
    writeFileSync(path, "half");
    throw new Error("full");
  };
  await expect(writeAtomically(root, "sets.csv", writeHalf)).rejects.toThrow("full");
  expect(readdirSync(root)).toEqual([]);
});

test.skipIf(!existsSync("/dev/full"))("a full temporary disk is not blamed on the store", async () => {
  const store = await openStore(scratch());
  const sha256 = await keepFile(store, writeTable(scratch(), "table.csv"));
  await expect(fetchFile(store, sha256, "/dev/full")).rejects.toThrow(/disk of the temporary folder .* is full/);
});
