import type { Dataset, LocalFile } from "./dataset.ts";
import type { Entry } from "./entry.ts";
import { detectFormat } from "./formats/detect-format.ts";
import { openGrid } from "./formats/open-grid.ts";
import { readArff } from "./formats/read-arff.ts";
import { readCls } from "./formats/read-cls.ts";
import { readGct } from "./formats/read-gct.ts";
import { readParts } from "./formats/read-parts.ts";
import { readSeriesMatrix } from "./formats/read-series-matrix.ts";
import { readSoft } from "./formats/read-soft.ts";
import { inFile } from "./in-file.ts";
import { InputError } from "./input-error.ts";
import { LIMITS } from "./limits.ts";
import { collectTable } from "./table/collect-table.ts";
import { nameKey } from "./table/column-names.ts";
import { findHeader, readHead } from "./table/find-header.ts";
import type { Hints } from "./table/hints.ts";
import { labelSamples } from "./table/label-samples.ts";
import { planTable } from "./table/plan-table.ts";
import { joinSampleSheet, readSampleSheet } from "./table/sample-sheet.ts";
import type { Table } from "./table/table.ts";
import { count, list, quote } from "./wording.ts";

export interface DatasetFiles {
  table: LocalFile;
  /** The files of a table that lies in several: one for each sample, or a series' matrix files. */
  parts?: LocalFile[];
  /** NCBI's counts, for a series whose matrix files are empty. */
  counts?: LocalFile;
  /** The CLS file of a GCT table. */
  classes?: LocalFile;
  /** A sample sheet. */
  samples?: LocalFile;
}

export interface ReadOptions extends Pick<Entry, "label" | "patient" | "batch" | "layout" | "sheet" | "platform"> {
  /** For new samples, whose classes are not known. */
  labelsOptional?: boolean;
  /** Genes that the table should hold. They tell the layout of a table that has no classes. */
  expectedGenes?: readonly string[];
}

/** Reads a table in any supported format, with its classes. A fault is an InputError that names file, place and cause. */
export async function readDataset(files: DatasetFiles, options: ReadOptions = {}): Promise<Dataset> {
  const { samples: sheetFile = files.table, classes: classFile } = files;
  const sheet = files.samples && (await inFile(sheetFile, () => readSampleSheet(sheetFile)));
  const sheetColumns = sheet?.columns.map(({ name, values }) => [name, ...values]);
  const table = await inFile(files.table, () => readTable(files, { ...options, sheetColumns }));
  if (classFile) {
    const { labels, notes } = await inFile(classFile, () => readCls(classFile.path, table.samples.length));
    table.classField = { name: "class", values: labels };
    table.fields = [table.classField, ...table.fields.filter(({ name }) => nameKey(name) !== "class")];
    table.notes.push(...notes);
  }
  const { notes, ...labelled } = await inFile(sheetFile, () => {
    const joined = sheet && { ...sheet, ...joinSampleSheet(sheet, table) };
    const result = labelSamples(table, joined, options);
    checkNames(result.labels, result.patients ?? []);
    return { ...result, notes: [...table.notes, ...(joined?.notes ?? []), ...result.notes] };
  });
  const { genes, symbols, samples, values, platform } = table;
  return { genes, samples, values, ...labelled, ...(symbols && { symbols }), ...(platform && { platform }), notes };
}

async function readTable(files: DatasetFiles, options: ReadOptions & Hints): Promise<Table> {
  const table = await readFormat(files, options);
  checkNames(table.genes, table.samples);
  return table;
}

async function readFormat(files: DatasetFiles, options: ReadOptions & Hints): Promise<Table> {
  if (files.parts) return readParts(files.parts, files.counts, options);
  const { path } = files.table;
  const format = await detectFormat(files.table);
  if (format === "series-matrix") return readSeriesMatrix(path);
  if (format === "soft") return readSoft(path, options.platform);
  if (format === "arff") return readArff(path, options);
  if (format === "gct") {
    const table = await readGct(path);
    if (files.classes || files.samples || options.labelsOptional || table.fields.length > 0) return table;
    throw new InputError(
      "a GCT file has no classes. Put its CLS file beside it, under the same name, or give --samples.",
    );
  }
  const grid = await openGrid(path, format, options);
  const header = findHeader(await readHead(grid), grid.unit);
  if (header.body.length === 0) throw new InputError("it has a header but no rows of values.");
  const plan = planTable(header, options);
  const table = await collectTable(grid, plan);
  const ignored =
    plan.layout === "genes-in-rows" ? plan.textColumns.filter((column) => column !== plan.symbolColumn) : [];
  if (ignored.length > 0)
    table.notes.push(`Not taken as samples: ${list(ignored.map((column) => header.names[column]))}.`);
  if (table.numbered) table.notes.push(`No column holds sample ids, so ${quote(table.genes[0])} is the first gene.`);
  // In the CuMiDa layout the class is "type", whatever else describes the samples.
  const types = table.fields.filter(({ name }) => nameKey(name) === "type");
  const isCumida = header.names.slice(0, 2).map(nameKey).join() === "samples,type" && types.length === 1;
  return isCumida ? { ...table, classField: types[0] } : table;
}

/** Bytes that are not UTF-8 all decode to one mark, which could make two classes one. */
function checkNames(...lists: string[][]): void {
  for (const name of lists.flat()) {
    if (name.includes("\uFFFD")) throw new InputError(`${quote(name)} is not in UTF-8. Save the file as UTF-8.`);
    if (name.length > LIMITS.nameLength) {
      throw new InputError(`${quote(name)} is longer than ${count(LIMITS.nameLength)} characters, which is the limit.`);
    }
  }
}
