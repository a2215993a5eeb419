/**
 * `npx tsx bench/cumida.ts FOLDER [FLAG...]` screens synthetic tables in the shapes of all of CuMiDa, with classes of
 * equal size and a contrast for each tissue, on every core.
 * Tables that FOLDER lacks are written first: 3.5 GB in all. The flags go to `run`.
 */
import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { CUMIDA_DATASETS } from "../catalog/sources/cumida-datasets.ts";
import { print } from "../cli/print-table.ts";
import { into, MATRYOSHKA, scratch } from "./command.ts";
import { measure } from "./measure.ts";
import { writeSynthetic } from "./synthetic.ts";

const [folder, ...flags] = process.argv.slice(2);
await mkdir(folder, { recursive: true });
for (const [seed, { name, samples, genes, classes: count }] of CUMIDA_DATASETS.entries()) {
  const [table, partial] = [join(folder, `${name}.csv`), join(folder, ".partial")];
  if (existsSync(table)) continue;
  const classes = Array.from({ length: count }, (_, label) => Math.floor((samples + label) / count));
  await writeSynthetic(partial, { classes, genes, seed });
  await rename(partial, table);
}

const catalog = join(scratch(), "catalog.json");
const datasets = CUMIDA_DATASETS.map(({ name, tissue }) => ({ source: resolve(folder, `${name}.csv`), tissue }));
await writeFile(catalog, JSON.stringify({ datasets }));

const run = await measure([...MATRYOSHKA, "run", catalog, "--json", ...into(scratch()), ...flags]);
const { arrays, contrasts = [] } = JSON.parse(run.stdout);
const percent = (seconds: number): string => `${((100 * seconds) / run.cpuSeconds).toFixed(1)}%`;
print(`${arrays.length} arrays and ${contrasts.length} contrasts in ${(run.seconds / 60).toFixed(1)} minutes.`);
print(`${Math.round(run.megabytes)} MB, and ${Math.round(run.cpuSeconds)} s of CPU.`);
print(`Of that, the main thread, which holds the client and the export, took ${percent(run.mainThreadSeconds)}.`);
print(`Cores stood idle for ${percent(availableParallelism() * run.seconds - run.cpuSeconds)} as long.`);
