import { InputError } from "../input-error.ts";
import { checkLimit, checkShape, LIMITS } from "../limits.ts";
import { asHttps } from "../sources/source-kind.ts";
import { collectGeneRows } from "../table/collect-table.ts";
import { cellText, type Field, type Table } from "../table/table.ts";
import { count, list } from "../wording.ts";
import { type Attributes, gatherFields, geoFields } from "./geo-fields.ts";
import { markedTable } from "./marked-table.ts";
import { readLines } from "./read-lines.ts";
import { cellSplitter } from "./split-rows.ts";

const USED_ATTRIBUTE = /^(geo_accession|title|description|platform_id|source_name_ch\d|characteristics(_ch\d)?)$/;
const TABLE_END = "!series_matrix_table_end";

interface Series {
  samples: string[];
  attributes: Attributes[];
  supplements: string[];
  /** The line of the table's begin marker. */
  tableStart: number;
}

export async function readSeriesMatrix(path: string): Promise<Table> {
  const series = await readDescription(path);
  return describedTable(await readSeriesValues(path, series), [series]);
}

export async function isEmptySeries(path: string): Promise<boolean> {
  const { header } = await markedTable(path, (await readDescription(path)).tableStart, TABLE_END);
  return header.body.length === 0;
}

export async function readSeriesValues(path: string, series: Series): Promise<Table> {
  const { grid, header } = await markedTable(path, series.tableStart, TABLE_END);
  if (header.body.length === 0) throw emptySeries(series.supplements);
  const samples = header.names.slice(1);
  const described = new Set(series.samples);
  const strangers = samples.filter((id) => !described.has(id));
  if (strangers.length > 0) throw new InputError(`the table's samples ${list(strangers)} are not described above it.`);
  return collectGeneRows(grid, { header, valueColumns: samples.map((_, sample) => sample + 1) });
}

/** Adds what a series, in one part or several, says of the table's samples. */
export function describedTable(table: Table, parts: Series[]): Table {
  const described = new Map(
    parts.flatMap(({ samples, attributes }) => samples.map((id, row) => [id, attributes[row]])),
  );
  const attributes = table.samples.map((id) => described.get(id) ?? []);
  const platform = attributes[0].find(([name]) => name === "platform_id")?.[1];
  return { ...table, fields: geoFields(attributes), fromGeo: true, ...(platform && { platform }) };
}

/** A series as the sample sheet of a counts table, whose columns may be named by accession, title or description. */
export async function readSeriesFields(path: string): Promise<Field[]> {
  const { samples, attributes } = await readDescription(path);
  const names = attributes.map((all) => all.filter(([name]) => name === "title" || name === "description"));
  const ids = gatherFields(names).map(({ name, values }) => ({ name: `full ${name}`, values }));
  const distinct = ids.filter(({ values }) => new Set(values).size === values.length);
  return [{ name: "geo_accession", values: samples }, ...distinct, ...geoFields(attributes)];
}

export function emptySeries(supplements: string[]): InputError {
  const files = supplements.length > 0 ? ` Its supplementary files are ${list(supplements, asHttps)}.` : "";
  return new InputError(
    "the series' table is empty, as is usual for RNA-seq: GEO keeps the values in other files. " +
      "Given as geo:ACCESSION, a series is read from NCBI's own counts, if NCBI has made them." +
      `${files} Otherwise run the table of counts instead, with --transform log-cpm and with --samples for the classes: ` +
      "a sheet of your own, or the series matrix if the table names its samples by accession or title.",
  );
}

export async function readDescription(path: string): Promise<Series> {
  const split = cellSplitter("\t");
  const supplements = [];
  const rows = [];
  for await (const { number, text } of readLines(path)) {
    const [key, ...cells] = split(text) ?? text.split("\t");
    const name = key.trim().toLowerCase();
    if (name === "!series_matrix_table_begin") return { ...bySample(rows), supplements, tableStart: number };
    if (name === "!series_supplementary_file") supplements.push(cellText(cells[0]));
    const attribute = name.replace(/^!sample_/, "");
    if (attribute === name || !USED_ATTRIBUTE.test(attribute)) continue;
    checkShape(cells.length, 0);
    checkLimit(rows.push({ number, attribute, cells: cells.map(cellText) }), LIMITS.fields, "characteristics");
  }
  throw new InputError("the file is cut off: it ends before !series_matrix_table_begin.");
}

function bySample(
  rows: { number: number; attribute: string; cells: string[] }[],
): Pick<Series, "samples" | "attributes"> {
  const samples = rows.find(({ attribute }) => attribute === "geo_accession")?.cells.filter(Boolean);
  if (!samples?.length) throw new InputError("it has no line !Sample_geo_accession to name its samples.");
  for (const { number, cells } of rows) {
    if (cells.length >= samples.length && !cells.slice(samples.length).some(Boolean)) continue;
    throw new InputError(`line ${number} describes ${count(cells.length, "sample")}, but there are ${samples.length}.`);
  }
  const attributes = samples.map(
    (_, sample): Attributes => rows.map(({ attribute, cells }) => [attribute, cells[sample]]),
  );
  return { samples, attributes };
}
