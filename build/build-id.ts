import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { build } from "esbuild";

/** All that a worker runs is reached from these. Views are not: they run in the reader's browser. */
const ENTRY_POINTS = ["worker/start-worker.ts", "worker/pool.ts", "worker/thread.ts", "workflows/index.ts"];

/**
 * A hash of all that decides what a worker writes: its code without comments, the version, the libraries' versions and
 * the data that the package ships. The same source gives the same id on every machine.
 */
export async function computeBuildId(root = "."): Promise<string> {
  const readJson = async (path: string) => JSON.parse(await readFile(join(root, path), "utf8"));
  const { version, dependencies, files } = await readJson("package.json");
  const locked = Object.entries<{ version: string; dev?: boolean }>((await readJson("package-lock.json")).packages);
  const hash = createHash("sha256").update(JSON.stringify([version, dependencies]));
  for (const [path, { version, dev }] of locked) if (!dev) hash.update(`${path}@${version}`);
  for (const name of Object.keys(dependencies)) {
    hash.update((await readJson(`node_modules/${name}/package.json`)).version);
  }
  for (const file of files.filter((file: string) => file.endsWith(".gz")))
    hash.update(await readFile(join(root, file)));
  const { outputFiles } = await build({
    absWorkingDir: resolve(root),
    entryPoints: ENTRY_POINTS,
    outdir: "unwritten",
    write: false,
    bundle: true,
    packages: "external",
    format: "esm",
    platform: "node",
    minifyWhitespace: true,
    legalComments: "none",
  });
  for (const { contents } of outputFiles) hash.update(contents);
  return hash.digest("hex").slice(0, 10);
}

export async function writeBuildId(): Promise<void> {
  await writeFile("dist/build-id", await computeBuildId());
}
