import { createHash } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { builtFile } from "../infra/package-files.ts";

export const MATRYOSHKA = [process.execPath, builtFile("cli/main.js")];
/** Goes before a command, whose server and threads then share one core. */
export const ONE_CORE = ["taskset", "--cpu-list", process.env.BENCH_CORE ?? "0"];
export const SCREENING_STEPS = ["--steps", "lsd,sm,bgs,cv"];

const root = mkdtempSync(join(tmpdir(), "matryoshka-bench-"));
process.on("exit", () => rmSync(root, { recursive: true, force: true }));

/** An empty folder, removed when the benchmark ends. */
export function scratch(): string {
  return mkdtempSync(join(root, "folder-"));
}

/** The flags for an empty store and an export in `folder`. */
export function into(folder: string): string[] {
  return ["--store", join(folder, "store"), "--out", join(folder, "out")];
}

/** Of every CSV file that an export's arrays and run have, and so not of a night's changes. */
export async function hashOfExport(out: string): Promise<string> {
  const files = (await readdir(out, { recursive: true })).filter((file) => /(?<!^changes)\.csv$/.test(file));
  const hash = createHash("sha256");
  for (const file of files.sort()) hash.update(file).update(await readFile(join(out, file)));
  return `${hash.digest("hex").slice(0, 12)} (${files.length} files)`;
}
