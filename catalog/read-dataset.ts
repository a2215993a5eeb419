import type { Dataset, LocalFile } from "./dataset.ts";
import type { Entry } from "./entry.ts";
import { detectFormat } from "./formats/detect-format.ts";
import { openGrid } from "./formats/open-grid.ts";
import { readArff } from "./formats/read-arff.ts";
import { isCls, readCls } from "./formats/read-cls.ts";
import { readGct } from "./formats/read-gct.ts";
import { readParts } from "./formats/read-parts.ts";
import { readSeriesMatrix } from "./formats/read-series-matrix.ts";
import { readSoft } from "./formats/read-soft.ts";
import { inFile } from "./in-file.ts";
import { InputError } from "./input-error.ts";
import { LIMITS } from "./limits.ts";
import { decide, inRoleOrder } from "./reading.ts";
import { collectTable } from "./table/collect-table.ts";
import { nameKey } from "./table/column-names.ts";
import { findHeader, readHead } from "./table/find-header.ts";
import type { Hints } from "./table/hints.ts";
import { joinSampleSheet } from "./table/join-sheet.ts";
import { keepGenes, withoutClassCopies } from "./table/keep-genes.ts";
import { keepSamples } from "./table/keep-samples.ts";
import { labelSamples } from "./table/label-samples.ts";
import { planTable } from "./table/plan-table.ts";
import { refuseCells } from "./table/refuse-cells.ts";
import { idLists, readSampleSheet } from "./table/sample-sheet.ts";
import type { Table } from "./table/table.ts";
import { count, quote } from "./wording.ts";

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

export type ReadOptions = Omit<Hints, "sheetColumns" | "hasClassFile"> & Pick<Entry, "sheet" | "platform">;

/** Reads a table in any supported format, with its classes. A fault is an InputError that names file, place and cause. */
export async function readDataset(given: DatasetFiles, options: ReadOptions = {}): Promise<Dataset> {
  const files = await withClassFile(given);
  const { samples: sheetFile = files.table, classes: classFile } = files;
  const sheet = files.samples && (await inFile(sheetFile, () => readSampleSheet(sheetFile)));
  const hints = { ...options, sheetColumns: sheet && idLists(sheet), hasClassFile: classFile !== undefined };
  const whole = await inFile(files.table, () => readTable(files, hints));
  if (classFile) {
    const { labels, notes } = await inFile(classFile, () => readCls(classFile.path, whole.samples.length));
    whole.classField = { name: "class", values: labels };
    whole.fields = [whole.classField, ...whole.fields.filter(({ name }) => nameKey(name) !== "class")];
    whole.notes.push(...notes);
  }
  const sheetOfWhole = sheet && (await inFile(sheetFile, () => joinSampleSheet(sheet, whole, hints)));
  const [table, joined] = await inFile(sheetFile, () => keepSamples(whole, sheetOfWhole, hints.where));
  const labelled = await inFile(sheetFile, () => {
    const result = labelSamples(table, joined, hints);
    checkNames(result.labels, result.patients ?? []);
    if (hints.patient === undefined && !hints.labelsOptional) refuseCells({ ...result, samples: table.samples });
    return result;
  });
  const final = await inFile(files.table, () => withoutClassCopies(table, labelled.labels, hints));
  const { genes, symbols, samples, values, platform, stated, cellTypes } = final;
  const reading = inRoleOrder([
    ...[final, joined, labelled].flatMap((part) => part?.reading ?? []),
    ...decide("genes", genes, WHERE[table.layout ?? "declared"]),
    ...decide("samples", samples, table.numbered ? "numbered, since no column holds ids" : ""),
  ]);
  const notes = [final, joined, labelled].flatMap((part) => part?.notes ?? []);
  return {
    genes,
    samples,
    values,
    ...labelled,
    ...(symbols && { symbols }),
    ...(platform && { platform }),
    ...(cellTypes && { cellTypes }),
    ...(stated && { stated }),
    reading,
    notes,
  };
}

const WHERE = { "genes-in-rows": "in rows", "genes-in-columns": "in columns", declared: "" };

/** A CLS file may be given in place of a sample sheet. */
async function withClassFile({ samples, ...files }: DatasetFiles): Promise<DatasetFiles> {
  return samples && (await inFile(samples, () => isCls(samples)))
    ? { ...files, classes: samples }
    : { ...files, samples };
}

async function readTable(files: DatasetFiles, options: ReadOptions & Hints): Promise<Table> {
  const found = await readFormat(files, options);
  checkNames(found.genes, found.samples);
  const table = keepGenes(found, options);
  if (table.numbered && !table.classField)
    table.notes.push(`No column holds sample ids, so ${quote(table.genes[0])} is the first gene.`);
  const marked = table.fields.filter(({ name }) => name === table.className);
  return marked.length === 1 ? { ...table, classField: marked[0] } : table;
}

async function readFormat(files: DatasetFiles, options: ReadOptions & Hints): Promise<Table> {
  if (files.parts) return readParts(files.parts, files.counts, options);
  const { path } = files.table;
  const format = await detectFormat(files.table);
  if (format === "series-matrix") return readSeriesMatrix(path, options);
  if (format === "soft") return readSoft(path, options);
  if (format === "h5ad") return (await import("./h5ad/read-h5ad.ts")).readH5ad(path, options);
  if (format === "arff") return { ...(await readArff(path, options)), layout: "genes-in-columns" };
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
  // In the CuMiDa layout the class is "type", whatever else describes the samples.
  const isCumida = header.names.slice(0, 2).map(nameKey).join() === "samples,type";
  const isOnlyRow = header.fieldRows?.length === 1 && table.fields.length === 1 && plan.layout === "genes-in-rows";
  const marked = header.names[isCumida ? 1 : (header.marks?.indexOf("class") ?? -1)];
  const className = isOnlyRow ? table.fields[0].name : marked;
  return { ...table, layout: plan.layout, className };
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
