import { appendFileSync, cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { computeBuildId } from "../../build/build-id.ts";
import { scratch } from "../support/command.ts";

test("the build changes with all that decides a worker's output, and with nothing else", async () => {
  const root = scratch();
  for (const name of readdirSync(".").filter((name) => !/^(\.|node_modules|dist|test|docs|out|examples)/.test(name)))
    cpSync(name, join(root, name), { recursive: true });
  symlinkSync(resolve("node_modules"), join(root, "node_modules"));
  const append = (file, text) => appendFileSync(join(root, file), text);
  const replace = (file, pattern, text) =>
    writeFileSync(join(root, file), readFileSync(join(root, file), "utf8").replace(pattern, text));

  append("steps/panels/view.tsx", "// A comment.\nconsole.log(1);\n");
  append("store/keys.ts", "// A comment.\n");
  const ids = [await computeBuildId(root)];
  expect(ids[0]).toBe(await computeBuildId());
  for (const change of [
    () => replace("package.json", /"version": "/, '"version": "9'),
    () => replace("package-lock.json", /("node_modules\/highs": {\s*"version": ")/, "$19"),
    () => append("worker/thread.ts", "console.log(1);\n"),
    () => append("catalog/genes/human-genes.tsv.gz", "\0"),
  ]) {
    change();
    ids.push(await computeBuildId(root));
  }
  expect(new Set(ids).size).toBe(5);
});
