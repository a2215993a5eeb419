import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import Papa from "papaparse";
import type { LocalFile } from "../catalog/dataset.ts";
import { readDataset } from "../catalog/read-dataset.ts";
import { scratch } from "./command.ts";
import { type Dialect, type WrittenTable, writers } from "./writers.ts";

const REPEATS = 2;
const CSV: Dialect = {
  delimiter: ",",
  newline: "\n",
  quotes: false,
  mark: ".",
  missing: "",
  encoding: "utf8",
  title: false,
};

/** Seconds to read the values of a CSV table, once they are written in another format. */
export async function timeReader(csv: string, format: string, { gzip = false } = {}): Promise<number> {
  const [content, { classes } = {}] = await writers[format](await readTable(csv), CSV);
  const table = await save(gzip ? gzipSync(content, { level: 1 }) : content);
  const files = { table, classes: classes ? await save(classes) : undefined };
  return quickest(() => readDataset(files));
}

/** Seconds for papaparse alone to turn the table into rows of numbers. */
export function timePapaparse(csv: string): Promise<number> {
  return quickest(async () => Papa.parse<string[]>(await readFile(csv, "utf8")).data.map((row) => row.map(Number)));
}

export async function readTable(path: string): Promise<WrittenTable> {
  const { samples, labels = [], genes, values } = await readDataset({ table: { path, name: "table.csv" } });
  const columns = genes.map((_, gene) => [...values.subarray(gene * samples.length, (gene + 1) * samples.length)]);
  // GEO's formats know no other ids.
  const ids = samples.map((_, sample) => `GSM${sample + 1}`);
  return { samples: ids, labels, genes, columns, order: [...samples.keys()] };
}

/** Seconds for the quickest of a few calls in this process. */
export async function quickest(call: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  while (times.length < REPEATS) {
    const began = performance.now();
    await call();
    times.push((performance.now() - began) / 1000);
  }
  return Math.min(...times);
}

async function save(content: string | Uint8Array): Promise<LocalFile> {
  const path = join(scratch(), "table");
  await writeFile(path, content);
  return { path, name: "table" };
}
