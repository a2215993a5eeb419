import { mkdtempSync, rmSync } from "node:fs";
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
