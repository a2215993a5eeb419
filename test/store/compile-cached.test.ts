import { chmodSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compileCached } from "../../infra/compile-cached.ts";
import { scratch } from "../support/command.ts";

/** A script whose code has been kept. `run` gives its value, and whether it came from the cache. */
function kept() {
  const [path, folder] = [join(scratch(), "script.js"), join(scratch(), "compiled")];
  function run(place = folder) {
    const { script, keep } = compileCached(path, place);
    const value = script.runInThisContext();
    keep();
    return [value, script.cachedDataRejected === false];
  }
  writeFileSync(path, "(() => 6 * 7)()");
  expect(run()).toEqual([42, false]);
  return { path, folder, run, file: join(folder, readdirSync(folder)[0]) };
}

test("compiled code is kept privately, and only for the very same source", () => {
  const { path, file, run } = kept();
  expect(run()).toEqual([42, true]);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  // V8 itself compares only the lengths.
  writeFileSync(path, "(() => 6 * 8)()");
  expect([run(), run()]).toEqual([
    [48, false],
    [48, true],
  ]);
});

test.each([
  ["empty", () => Buffer.alloc(0)],
  ["cut short", (bytes) => bytes.subarray(0, -9)],
  ["changed", (bytes) => bytes.map((byte, place) => (place === bytes.length - 30 ? byte ^ 1 : byte))],
])("a cache that is %s is replaced", (_, damage) => {
  const { file, run } = kept();
  writeFileSync(file, damage(readFileSync(file)));
  expect([run(), run()]).toEqual([
    [42, false],
    [42, true],
  ]);
});

test("a folder that others may write to, or that can't be made, is done without", () => {
  const { path, folder, run } = kept();
  chmodSync(folder, 0o777);
  expect(run()).toEqual([42, false]);
  expect(run(join(path, "below a file"))).toEqual([42, false]);
});

test("old files go when a new one is written", () => {
  const { path, folder, run } = kept();
  writeFileSync(join(folder, "old"), "");
  utimesSync(join(folder, "old"), 0, 0);
  writeFileSync(path, "1");
  run();
  expect(readdirSync(folder)).toHaveLength(1);
});
