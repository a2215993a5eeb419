import { means } from "../table/column-names.ts";
import { namesIn } from "../table/find-header.ts";
import { isMissing, isNumberLike } from "../table/number-reader.ts";
import { cellText, type Grid, isBlank, type Row } from "../table/table.ts";
import { readLines } from "./read-lines.ts";
import { textGrid } from "./text-grid.ts";

/** Where the file of one sample has its values. Its first column holds the ids. */
export interface SampleFileLayout {
  /** The kind of file, for messages. Files of one kind are one table. */
  kind: string;
  /** Of several kinds in a folder, the lowest is read: genes before transcripts. */
  rank: number;
  header: { names: string[]; number: number };
  /** One column, or STAR's three: unstranded, forward and reverse. */
  valueColumns: number[];
  symbolColumn?: number;
}

/** Each tool's name for its ids and its counts. Counts, since they can be scaled and TPM can't be turned back. */
const TOOLS = [
  { kind: "GDC's STAR counts", id: "gene_id", values: ["unstranded", "stranded_first", "stranded_second"] },
  { kind: "RSEM's genes", id: "gene_id", values: ["expected_count"] },
  { kind: "salmon's estimates", id: "Name", values: ["NumReads"] },
  { kind: "kallisto's transcripts", id: "target_id", values: ["est_counts"] },
  { kind: "RSEM's transcripts", id: "transcript_id", values: ["expected_count"] },
];
/** The one kind that does not say what its values are. */
export const PLAIN_KIND = "one value a gene";
const STAR_COLUMNS = ["gene", "unstranded", "forward strand", "reverse strand"];
const FEATURE_COUNTS_START = "Geneid,Chr,Start,End,Strand,Length";
/** The widest of these files is RSEM's, with credibility intervals. */
const MOST_COLUMNS = 24;
/** HTSeq can write a name and a type between an id and its count. */
const MOST_PLAIN_COLUMNS = 4;
const HEAD_ROWS = 12;
const MOST_TITLE_ROWS = 3;
const ID_HEADING = /^(|id|name|symbol|gene[ _.]?(id|name|symbol)?)$/i;

/** Nothing, unless the file holds the values of exactly one sample. */
export async function openSampleFile(path: string): Promise<(SampleFileLayout & { grid: Grid }) | undefined> {
  if (await isWide(path)) return undefined;
  const grid = await textGrid(path);
  const head: Row[] = [];
  for await (const row of grid.rows()) {
    if (row.cells.every(isBlank) || cellText(row.cells[0]).startsWith("#")) continue;
    if (head.push(row) === HEAD_ROWS) break;
  }
  const layout = head.map(toolLayout).find(Boolean) ?? plainLayout(head);
  return layout && { ...layout, grid };
}

/** Spares a folder of ordinary tables the closer look. */
async function isWide(path: string): Promise<boolean> {
  for await (const { text } of readLines(path)) {
    if (!text.startsWith("#"))
      return text.includes("\0") || text.split(/[\t,;]/, MOST_COLUMNS + 1).length > MOST_COLUMNS;
  }
  return true;
}

function toolLayout(row: Row, position: number): SampleFileLayout | undefined {
  const names = namesIn(row);
  const header = { names, number: row.number };
  if (position === 0 && names[0] === "N_unmapped" && names.length === STAR_COLUMNS.length) {
    const above = { names: STAR_COLUMNS, number: row.number - 1 };
    return { kind: "STAR's counts", rank: 0, header: above, valueColumns: [1, 2, 3] };
  }
  if (names.slice(0, -1).join() === FEATURE_COUNTS_START) {
    return { kind: "featureCounts' counts", rank: 1, header, valueColumns: [names.length - 1] };
  }
  const columnOf = (wanted: string): number => names.findIndex((name) => name.toLowerCase() === wanted.toLowerCase());
  const rank = TOOLS.findIndex(({ id, values }) => columnOf(id) === 0 && values.every((name) => columnOf(name) > 0));
  if (rank < 0) return undefined;
  const { kind, values } = TOOLS[rank];
  const symbolColumn = columnOf("gene_name") > 0 ? columnOf("gene_name") : undefined;
  return { kind, rank: rank + 2, header, valueColumns: values.map(columnOf), symbolColumn };
}

/** An id and one number a row, with a header or without: what HTSeq writes, and most submitters to GEO. */
function plainLayout(head: Row[]): SampleFileLayout | undefined {
  const rows = head.map(namesIn);
  const endsInValue = (cells: string[]): boolean => isNumberLike(cells.at(-1)) || isMissing(cells.at(-1));
  const start = rows.findIndex((cells) => cells.length > 1 && endsInValue(cells) && !ID_HEADING.test(cells[0]));
  if (start < 0 || start > MOST_TITLE_ROWS || rows[start].length > MOST_PLAIN_COLUMNS) return undefined;
  const last = rows[start].length - 1;
  const hasOneValue = (cells: string[]): boolean =>
    (cells.length <= last || (cells.length === last + 1 && endsInValue(cells))) &&
    !cells.slice(1, last).some(isNumberLike);
  const heading = rows[start - 1] ?? [];
  const describesSamples = heading.slice(0, last).some((name) => means(name, "sample", "class"));
  if (describesSamples || !rows.slice(start).every(hasOneValue)) return undefined;
  const names = rows[start].map((_, column) => (heading.length === last + 1 && heading[column]) || `${column + 1}`);
  const header = { names, number: head[start].number - 1 };
  return { kind: PLAIN_KIND, rank: TOOLS.length + 2, header, valueColumns: [last] };
}
