import type { LocalFile } from "../dataset.ts";
import { inFile } from "../in-file.ts";
import { InputError } from "../input-error.ts";
import { checkShape } from "../limits.ts";
import { decide } from "../reading.ts";
import { collectGeneRows } from "../table/collect-table.ts";
import { findHeader, readHead } from "../table/find-header.ts";
import type { Hints } from "../table/hints.ts";
import type { Table } from "../table/table.ts";
import { count, list } from "../wording.ts";
import { detectFormat } from "./detect-format.ts";
import { matchGenes, readSampleFiles } from "./read-sample-files.ts";
import { readSeries, readSeriesValues } from "./read-series-matrix.ts";
import { readSeriesHead } from "./series-head.ts";
import { textGrid } from "./text-grid.ts";

/** A table that lies in several files: one for each sample, or a series' matrix files, alone or with NCBI's counts. */
export async function readParts(parts: LocalFile[], counts: LocalFile | undefined, hints: Hints): Promise<Table> {
  const format = await inFile(parts[0], () => detectFormat(parts[0]));
  if (format !== "series-matrix") return readSampleFiles(parts, hints);
  const heads = await Promise.all(parts.map((part) => inFile(part, () => readSeriesHead(part.path))));
  return readSeries(heads, hints, async (leftOut) => {
    if (counts) {
      const samples = heads.flatMap((head) => head.samples).filter((id) => !leftOut.has(id));
      return inFile(counts, () => readCounts(counts.path, samples));
    }
    const tables = [];
    for (const [index, part] of parts.entries()) {
      tables.push(await inFile(part, () => readSeriesValues(part.path, heads[index], leftOut)));
    }
    return sideBySide(tables, parts);
  });
}

/** NCBI has one table for all of a series' platforms, and leaves out the samples that fail its checks. */
async function readCounts(path: string, samples: string[]): Promise<Table> {
  const grid = await textGrid(path);
  const header = findHeader(await readHead(grid), grid.unit);
  const [wanted, counted] = [new Set(samples), new Set(header.names)];
  const valueColumns = [...header.names.keys()].filter((column) => wanted.has(header.names[column]));
  if (valueColumns.length === 0) throw new InputError(`NCBI has counted none of the samples ${list(samples)}.`);
  const table = await collectGeneRows(grid, { header, valueColumns });
  const lacking = samples.filter((id) => !counted.has(id));
  table.notes.push("The series' table is empty, so the values are NCBI's own counts of its reads.");
  if (lacking.length > 0)
    table.notes.push(`NCBI has no counts of ${count(lacking.length, "sample")}: ${list(lacking)}.`);
  return {
    ...table,
    stated: { by: "NCBI", kind: "counts" },
    reading: [...(table.reading ?? []), ...decide("left out", lacking, "samples that NCBI has not counted")],
  };
}

async function sideBySide(tables: Table[], parts: LocalFile[]): Promise<Table> {
  const { genes } = tables[0];
  const samples = tables.flatMap((table) => table.samples);
  checkShape(samples.length, genes.length);
  const values = new Float64Array(samples.length * genes.length);
  let offset = 0;
  for (const [index, table] of tables.entries()) {
    const order = await inFile(parts[index], () => matchGenes(table.genes, genes, parts[0].name));
    const width = table.samples.length;
    for (let gene = 0; gene < genes.length; gene++) {
      const start = (order?.[gene] ?? gene) * width;
      values.set(table.values.subarray(start, start + width), gene * samples.length + offset);
    }
    offset += width;
  }
  return { ...tables[0], samples, values, notes: [...new Set(tables.flatMap(({ notes }) => notes))] };
}
