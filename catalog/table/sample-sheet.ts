import type { LocalFile } from "../dataset.ts";
import { detectFormat } from "../formats/detect-format.ts";
import { openGrid } from "../formats/open-grid.ts";
import { readSeriesFields } from "../formats/read-series-matrix.ts";
import { InputError } from "../input-error.ts";
import { checkLimit, LIMITS } from "../limits.ts";
import { isFactKey, means, nameKey } from "./column-names.ts";
import { checkWidth, filledCells, findHeader, headerAt } from "./find-header.ts";
import { cellText, type Field, type Row } from "./table.ts";

/** A sheet with a column for each sample has at least this many. */
const FEWEST_TRANSPOSED = 5;

export interface SampleSheet {
  columns: Field[];
  fromGeo: boolean;
}

export async function readSampleSheet(file: LocalFile): Promise<SampleSheet> {
  const format = await detectFormat(file);
  if (format === "series-matrix") return { columns: await readSeriesFields(file.path), fromGeo: true };
  const grid = await openGrid(file.path, format, { isSampleSheet: true });
  const rows: Row[] = [];
  let cells = 0;
  for await (const row of grid.rows()) {
    cells += row.cells.length;
    checkLimit(cells, LIMITS.sheetCells, "cells");
    if (filledCells(row) > 0) rows.push(row);
    checkLimit(rows.length, LIMITS.samples + LIMITS.fields, "rows");
  }
  // Illumina's sheets list their samples in a section of their own, below the instrument's settings.
  rows.splice(0, rows.findIndex((row) => filledCells(row) === 1 && row.cells[0] === "[Data]") + 1);
  let header = findHeader(rows, grid.unit);
  // Above two columns, a header that names only the second looks like a title.
  const above = rows.findLast(({ number }) => number < header.number);
  const namesSecondOnly = above && (means(cellText(above.cells[0]), "class") || above.cells[0] === "");
  if (header.names.length === 2 && namesSecondOnly && !means(header.names[0], "sample", "id")) {
    header = headerAt(above, rows.slice(rows.indexOf(above) + 1), grid.unit);
  }
  const { names, body, aliases } = header;
  if (body.length === 0) throw new InputError("the sample sheet has a header but no rows.");
  checkLimit(names.length, body.length > LIMITS.fields ? LIMITS.fields : LIMITS.samples + 1, "columns");
  for (const row of body) checkWidth(row, names.length, grid.unit);
  const columns = names.map((name, column) => ({
    name,
    alias: aliases?.[column],
    values: body.map((row) => saidOnce(cellText(row.cells[column]))),
  }));
  return { columns: columns.filter(({ name, values }) => name !== "" || values.some(Boolean)), fromGeo: false };
}

/** GDC's sheets repeat a value for each aliquot: "Primary Tumor, Primary Tumor". */
function saidOnce(text: string): string {
  const [first, ...rest] = text.split(", ");
  return rest.every((part) => part === first) ? first : text;
}

/** The lists among which the sample ids are: each column under its name, and a header that could name samples. */
export function idLists({ columns }: SampleSheet): string[][] {
  const names = columns.map(({ name }) => name);
  const facts = names.slice(1).filter((name) => isFactKey(nameKey(name)));
  const mayNameSamples = names.length >= FEWEST_TRANSPOSED && !(facts.length > 0 && facts.length < names.length / 2);
  return [...columns.map(({ name, values }) => [name, ...values]), ...(mayNameSamples ? [names] : [])];
}

export function transposed([first, ...rest]: Field[]): Field[] {
  checkLimit(first.values.length, LIMITS.fields, "rows that describe samples");
  const rows = first.values.map((name, row) => ({ name, values: rest.map(({ values }) => values[row]) }));
  return [{ name: first.name, values: rest.map(({ name }) => name) }, ...rows];
}

export function repeated(ids: readonly string[]): string[] {
  const seen = new Set<string>();
  return [...new Set(ids.filter((id) => seen.size === seen.add(id).size))];
}
