import { createHash } from "node:crypto";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

/** All that decides what a worker writes. */
const FOLDERS = [
  "activities",
  "catalog",
  "discriminant",
  "methods",
  "numerics",
  "page",
  "report",
  "steps",
  "store",
  "tasks",
  "upgrade",
  "workflows",
];

/** The same source gives the same id on every machine. */
export async function writeBuildId(): Promise<void> {
  const hash = createHash("sha256");
  for (const folder of FOLDERS) {
    const files = (await readdir(folder, { recursive: true })).filter((file) => /^(?!generated).*\.tsx?$/.test(file));
    for (const file of files.sort()) hash.update(await readFile(join(folder, file)));
  }
  await writeFile("dist/build-id", hash.digest("hex").slice(0, 10));
}
