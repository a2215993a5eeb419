import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { fillExportFolder } from "../../report/export/export-folder.ts";
import { scratch } from "../support/command.ts";

/** A folder's count of changes left. At zero its command is dead: this change and all later ones never happen. */
const fuses = vi.hoisted(() => new Map());
vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  const fused =
    (name) =>
    (path, ...rest) => {
      const fuse = [...fuses].find(([folder]) => String(path).startsWith(folder))?.[1];
      if (!fuse) return real[name](path, ...rest);
      if (fuse.left-- > 0) return fuse.pending[fuse.pending.push(real[name](path, ...rest)) - 1];
      Promise.allSettled(fuse.pending).then(fuse.blown);
      return new Promise(() => undefined);
    };
  const changes = ["mkdir", "rename", "rm", "rmdir", "unlink", "writeFile"];
  return { ...real, ...Object.fromEntries(changes.map((name) => [name, fused(name)])) };
});

const EARLIER = { "summary.csv": "earlier", "arrays/a/sets.csv": "earlier", "arrays/b/sets.csv": "earlier" };

function contents(out) {
  const files = readdirSync(out, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [path.slice(out.length + 1), readFileSync(path, "utf8")]));
}

function exportFiles(out, files, end = async () => ({})) {
  return fillExportFolder(out, (write) => write(".", files).then(end));
}

test("an export replaces the earlier one's files, and leaves the user's", async () => {
  const out = scratch();
  await exportFiles(out, EARLIER);
  writeFileSync(join(out, "arrays/a/notes.txt"), "mine");
  const later = { "summary.csv": "later", "arrays/c/sets.csv": "later" };
  await exportFiles(out, later);
  const { "manifest.json": manifest, ...files } = contents(out);
  expect(files).toEqual({ ...later, "arrays/a/notes.txt": "mine" });
  expect(JSON.parse(manifest).files).toEqual(Object.keys(later));
  expect(readdirSync(join(out, "arrays"))).toEqual(["a", "c"]);
});

test("a user's file is not overwritten by an export's of the same name, nor by predictions", async () => {
  const out = scratch();
  await exportFiles(out, EARLIER);
  for (const name of ["contrasts.csv", "cohorts.csv"]) writeFileSync(join(out, name), "mine");
  const before = contents(out);
  await expect(exportFiles(out, { "contrasts.csv": "later" })).rejects.toThrow(
    "contrasts.csv is not part of an export",
  );
  await expect(exportFiles(out, { "cohorts.csv": "later" }, async () => undefined)).rejects.toThrow("not part");
  expect(contents(out)).toEqual(before);
});

test("an export that fails half way leaves the earlier one as it was", async () => {
  const out = scratch();
  await exportFiles(out, EARLIER);
  const before = contents(out);
  const failing = exportFiles(out, { "arrays/a/sets.csv": "later" }, () => Promise.reject(new Error("damaged")));
  await expect(failing).rejects.toThrow("damaged");
  expect(contents(out)).toEqual(before);
});

const NOTICE = "EXPORT-IS-INCOMPLETE.txt";
const LATER = { "summary.csv": "later", "arrays/a/sets.csv": "later", "arrays/c/sets.csv": "later" };
const visible = (out) => Object.fromEntries(Object.entries(contents(out)).filter(([file]) => file.endsWith(".csv")));

test("killed at any file operation, a folder holds one whole export or says that it does not", async () => {
  const seen = new Set();
  for (let left = 0, isKilled = true; isKilled; left++) {
    const [doomed, out] = [scratch(), scratch()];
    await exportFiles(doomed, EARLIER, async () => ({ run: "earlier" }));
    isKilled = await new Promise((ended) => {
      fuses.set(doomed, { left, pending: [], blown: () => ended(true) });
      exportFiles(doomed, LATER, async () => ({ run: "later" })).then(() => ended(false));
    });
    renameSync(doomed, out);
    const { run } = JSON.parse(contents(out)["manifest.json"]);
    seen.add(run);
    if (run) expect(visible(out)).toEqual(run === "later" ? LATER : EARLIER);
    else expect(contents(out)[NOTICE]).toMatch(/incomplete/);
    expect(new Set(Object.values(visible(out))).size).toBeLessThan(2);
    if (visible(out)["summary.csv"]) expect([EARLIER, LATER]).toContainEqual(visible(out));

    // The claim of a real victim dies with its process. The next command mends the folder, even if it fails itself.
    for (const name of readdirSync(out)) if (name.startsWith("matryoshka-claim")) rmSync(join(out, name));
    await expect(exportFiles(out, {}, () => Promise.reject(new Error("damaged")))).rejects.toThrow("damaged");
    const { "manifest.json": manifest, ...files } = contents(out);
    expect(files).toEqual(JSON.parse(manifest).run === "later" ? LATER : EARLIER);
  }
  expect(seen).toEqual(new Set(["earlier", undefined, "later"]));
});

test("of several commands on one folder, each waits for the one before", async () => {
  const out = scratch();
  const filesOf = (run) => ({ "summary.csv": run, [`arrays/${run}/sets.csv`]: run });
  await Promise.all(["a", "b", "c"].map((run) => exportFiles(out, filesOf(run), async () => ({ run }))));
  const { "manifest.json": manifest, ...files } = contents(out);
  expect(files).toEqual(filesOf(JSON.parse(manifest).run));
});

test("predictions go with the export that they were added to, and with the next predictions", async () => {
  const out = scratch();
  const add = (files) => exportFiles(out, files, async () => undefined);
  await exportFiles(out, EARLIER, async () => ({ run: "earlier" }));
  await add({ "predictions.csv": "first", "arrays/b/cohort-sets.csv": "first" });
  await add({ "predictions.csv": "second" });
  expect(visible(out)).toEqual({ ...EARLIER, "predictions.csv": "second" });
  expect(JSON.parse(contents(out)["manifest.json"]).run).toBe("earlier");
  await exportFiles(out, LATER);
  expect(visible(out)).toEqual(LATER);
});

test("so do the predictions that version 0.1.0 added without listing them", async () => {
  const out = scratch();
  writeFileSync(join(out, "manifest.json"), JSON.stringify({ generator: "matryoshka", files: [] }));
  for (const name of ["predictions.csv", "mine.csv"]) writeFileSync(join(out, name), "old");
  await exportFiles(out, LATER);
  expect(visible(out)).toEqual({ ...LATER, "mine.csv": "old" });
});

test("an export that can't be written names its folder, in the error that a run waits out", async () => {
  const out = scratch();
  mkdirSync(join(out, "arrays/a/sets.csv"), { recursive: true });
  await expect(exportFiles(out, EARLIER, async () => ({ run: "later" }))).rejects.toMatchObject({
    name: "StoreError",
    message: expect.stringContaining(`the export folder ${out}`),
  });
  expect(JSON.parse(contents(out)["manifest.json"])).toMatchObject({ incomplete: true });
});
