import { InputError } from "../input-error.ts";
import { tidy } from "../labels.ts";
import { checkLimit, checkShape, LIMITS } from "../limits.ts";
import { cellText } from "../table/table.ts";
import { count } from "../wording.ts";
import type { Attributes } from "./geo-fields.ts";
import { readLines } from "./read-lines.ts";
import { cellSplitter } from "./split-rows.ts";

export const TABLE_BEGIN = "!series_matrix_table_begin";

const OF_SERIES = [
  "geo_accession",
  "title",
  "summary",
  "overall_design",
  "type",
  "relation",
  "supplementary_file",
] as const;
const OF_SAMPLES =
  /^(geo_accession|title|description|platform_id|source_name_ch\d|characteristics(_ch\d)?|type|(molecule|organism)_ch1|library_(strategy|source)|data_row_count)$/;

/** What a series matrix says above its values. */
export interface SeriesHead {
  /** The lines `!Series_…`, by the rest of their names. */
  about: Record<(typeof OF_SERIES)[number], string[]>;
  samples: string[];
  /** The lines `!Sample_…`, with a cell for each sample. */
  rows: { attribute: string; cells: string[] }[];
  /** The cells that have doubled spaces, as they were before they were tidied. */
  spaced: string[];
  /** Each distinct account of how the values were made. */
  processing: string[];
  /** The line of the table's begin marker. */
  tableStart: number;
}

/** Reads no further than the head. */
export async function readSeriesHead(path: string): Promise<SeriesHead> {
  const split = cellSplitter("\t");
  const about = Object.fromEntries(OF_SERIES.map((name) => [name, [] as string[]])) as SeriesHead["about"];
  const processing = new Set<string>();
  const spaced: string[] = [];
  const rows: (SeriesHead["rows"][number] & { number: number })[] = [];
  for await (const { number, text } of readLines(path)) {
    const cells = (): string[] => (split(text) ?? text.split("\t")).slice(1);
    const name = cellText(text.split("\t", 1)[0].trim()).toLowerCase();
    if (name === TABLE_BEGIN) {
      return { about, samples: samplesOf(rows), rows, spaced, processing: [...processing], tableStart: number };
    }
    const ofSeries = OF_SERIES.find((own) => name === `!series_${own}`);
    // A summary may be longer than any name.
    if (ofSeries) about[ofSeries].push(tidy(cells()[0] ?? ""));
    if (name === "!sample_data_processing") for (const cell of new Set(cells())) processing.add(tidy(cell));
    const attribute = name.replace(/^!sample_/, "");
    if (attribute === name || !OF_SAMPLES.test(attribute)) continue;
    const texts = cells();
    checkShape(texts.length, 0);
    const tidied = new Map([...new Set(texts)].map((cell) => [cell, cellText(cell)]));
    for (const [cell, tidier] of tidied) if (cell !== tidier && cell.replace(/ +/g, " ") === tidier) spaced.push(cell);
    rows.push({ number, attribute, cells: texts.map((cell) => tidied.get(cell) ?? "") });
    checkLimit(rows.length, LIMITS.fields, "characteristics");
  }
  throw new InputError(`the file is cut off: it ends before ${TABLE_BEGIN}.`);
}

function samplesOf(rows: { number: number; attribute: string; cells: string[] }[]): string[] {
  const samples = rows.find(({ attribute }) => attribute === "geo_accession")?.cells.filter(Boolean);
  if (!samples?.length) throw new InputError("it has no line !Sample_geo_accession to name its samples.");
  for (const { number, cells } of rows) {
    if (cells.length >= samples.length && !cells.slice(samples.length).some(Boolean)) continue;
    throw new InputError(`line ${number} describes ${count(cells.length, "sample")}, but there are ${samples.length}.`);
  }
  return samples;
}

/** Each sample's own lines, for a series in one part or several. */
export function sampleAttributes(parts: readonly SeriesHead[]): Attributes[] {
  return parts.flatMap(({ samples, rows }) =>
    samples.map((_, sample): Attributes => rows.map(({ attribute, cells }) => [attribute, cells[sample]])),
  );
}
