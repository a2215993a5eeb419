import { InputError } from "../input-error.ts";
import { decide } from "../reading.ts";
import { asHttps } from "../sources/source-kind.ts";
import { collectGeneRows } from "../table/collect-table.ts";
import type { Hints } from "../table/hints.ts";
import { type Field, fieldAt, type Table } from "../table/table.ts";
import { list } from "../wording.ts";
import { NOT_EXPRESSION, otherSamples } from "./bulk-expression.ts";
import { gatherFields, geoFields } from "./geo-fields.ts";
import { markedTable } from "./marked-table.ts";
import { readSeriesHead, type SeriesHead, sampleAttributes } from "./series-head.ts";

const TABLE_END = "!series_matrix_table_end";

export async function readSeriesMatrix(path: string, hints: Hints): Promise<Table> {
  const head = await readSeriesHead(path);
  return readSeries([head], hints, (leftOut) => readSeriesValues(path, head, leftOut));
}

export async function isEmptySeries(path: string): Promise<boolean> {
  const { header } = await markedTable(path, (await readSeriesHead(path)).tableStart, TABLE_END);
  return header.body.length === 0;
}

export async function readSeriesValues(path: string, head: SeriesHead, leftOut: Set<string>): Promise<Table> {
  const { grid, header } = await markedTable(path, head.tableStart, TABLE_END);
  if (header.body.length === 0) throw emptySeries(head.about.supplementary_file);
  const samples = header.names.slice(1);
  const described = new Set(head.samples);
  const strangers = samples.filter((id) => !described.has(id));
  if (strangers.length > 0) throw new InputError(`the table's samples ${list(strangers)} are not described above it.`);
  const valueColumns = samples.flatMap((id, sample) => (leftOut.has(id) ? [] : sample + 1));
  return collectGeneRows(grid, { header, valueColumns });
}

/** The values of a series' bulk expression samples, with what its heads say of them. */
export async function readSeries(
  parts: SeriesHead[],
  hints: Hints,
  readValues: (leftOut: Set<string>) => Promise<Table>,
): Promise<Table> {
  const [samples, attributes] = [parts.flatMap((part) => part.samples), sampleAttributes(parts)];
  const leftOut = otherSamples(samples, attributes, parts[0].about.type, hints);
  const table = await readValues(new Set(leftOut));
  // From all samples, as `find` reads them: which numbers in a title are replicates' depends on the others.
  const places = new Map(samples.map((id, place) => [id, place]));
  const present = table.samples.map((id) => places.get(id) ?? -1);
  const fields = geoFields(attributes).map((field) => fieldAt(field, present));
  const platform = attributes[0].find(([name]) => name === "platform_id")?.[1];
  const reading = [...(table.reading ?? []), ...decide("left out", leftOut, NOT_EXPRESSION)];
  const stated = table.stated ?? { by: "GEO", description: parts.flatMap((part) => part.processing).join(" ") };
  return { ...table, fields, reading, stated, fromGeo: true, ...(platform && { platform }) };
}

/** A series as the sample sheet of a counts table, whose columns may be named by accession, title or description. */
export async function readSeriesFields(path: string): Promise<Field[]> {
  const head = await readSeriesHead(path);
  const attributes = sampleAttributes([head]);
  const names = attributes.map((all) => all.filter(([name]) => name === "title" || name === "description"));
  const ids = gatherFields(names).map(({ name, values }) => ({ name: `full ${name}`, values }));
  const distinct = ids.filter(({ values }) => new Set(values).size === values.length);
  return [{ name: "geo_accession", values: head.samples }, ...distinct, ...geoFields(attributes)];
}

export function emptySeries(supplements: string[]): InputError {
  const files = supplements.length > 0 ? ` Its supplementary files are ${list(supplements, asHttps)}.` : "";
  return new InputError(
    "the series' table is empty, as is usual for RNA-seq: GEO keeps the values in other files. " +
      "Given as geo:ACCESSION, a series is read from NCBI's own counts, if NCBI has made them." +
      `${files} Otherwise run the table of counts instead, with --samples for the classes: ` +
      "a sheet of your own, or the series matrix if the table names its samples by accession or title.",
  );
}
