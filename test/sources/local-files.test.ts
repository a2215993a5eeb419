import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test, vi } from "vitest";
import { openFiles } from "../../activities/loading/open-files.ts";
import { openSource } from "../../activities/loading/open-source.ts";
import { storeDataset } from "../../activities/loading/store-dataset.ts";
import { withScratch } from "../../store/scratch.ts";
import { scratch } from "../support/command.ts";
import { syntheticCsv, writeTable } from "../support/tables.ts";
import { newContext } from "./loading.ts";

const renameOver = (path, content) => renameSync(writeTable(scratch(), "new", content), path);

test.each([
  ["renamed over", renameOver],
  ["written over", writeFileSync],
])("a file that is %s once it is hashed still gives the bytes of its hash", async (_, replace) => {
  const path = writeTable(scratch(), "any.txt", "the original");
  const file = await openSource(path, await newContext());
  replace(path, "another version");
  const bytes = readFileSync((await file.fetch()).path);
  expect(bytes.toString()).toBe("the original");
  expect(file.sha256).toBe(createHash("sha256").update(bytes).digest("hex"));
});

test("a table that is replaced while it loads, and then restored, does not poison the store", async () => {
  const context = await newContext();
  const original = syntheticCsv({ samples: 12 });
  const source = writeTable(scratch(), "table.csv", original);
  const files = await openFiles({ source }, context);
  renameOver(source, syntheticCsv({ samples: 8 }));
  await storeDataset(context.store, files, {});
  renameOver(source, original);
  const { dataset } = await storeDataset(context.store, await openFiles({ source }, context), {});
  expect(dataset.samples).toHaveLength(12);
});

test("the scratch folder of a process stays while it lives, and goes once it is killed", async () => {
  const temporary = scratch();
  const hold = `import { withScratch } from ${JSON.stringify(resolve("store/scratch.ts"))};
    await withScratch(() => new Promise(() => setInterval(() => console.log("holding"), 50)));`;
  const holder = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "--eval", hold], {
    env: { ...process.env, TMPDIR: temporary, TSX_DISABLE_CACHE: "1" },
  });
  const leftAfterLoad = async () => {
    vi.stubEnv("TMPDIR", temporary);
    await withScratch(async () => undefined).finally(vi.unstubAllEnvs);
    return readdirSync(temporary).filter((name) => name.startsWith("matryoshka-"));
  };
  await once(holder.stdout, "data");
  const whileAlive = await leftAfterLoad();
  holder.kill("SIGKILL");
  await once(holder, "exit");
  expect(whileAlive).toHaveLength(1);
  expect(await leftAfterLoad()).toEqual([]);
});
