import { csvFormatRows } from "d3-dsv";

export type Cell = string | number | boolean | undefined;

/** Each column's heading, and how to get its cell from a row. */
export type Columns<Row> = Record<string, (row: Row) => Cell>;

/** Each file's content, by its path: text, whole or in pieces, or bytes. */
export type Files = Record<string, Iterable<string> | Uint8Array>;

/** Text that a spreadsheet would run gets a leading apostrophe. A class called -1 is only a number. */
const FORMULA = /^(?![+-]\d+(\.\d+)?$)[=+\-@\t\r]/;

const ROWS_PER_PIECE = 1000;

/** The text in pieces, each made when it is asked for: one string of a wide array's genes is slow to build. */
export function* toCsv<Row>(columns: Columns<Row>, rows: readonly Row[]): Generator<string> {
  const cells = Object.values(columns);
  yield toLines([Object.keys(columns).map(asText)]);
  for (let first = 0; first < rows.length; first += ROWS_PER_PIECE) {
    yield toLines(rows.slice(first, first + ROWS_PER_PIECE).map((row) => cells.map((cell) => asText(cell(row)))));
  }
}

function asText(cell: Cell): string {
  return typeof cell === "string" && FORMULA.test(cell) ? `'${cell}` : String(cell ?? "");
}

function toLines(rows: string[][]): string {
  return `${csvFormatRows(rows)}\n`;
}

/** A step that did not run, or has nothing to say, leaves no file. */
export function csvIfAny<Row>(
  name: string,
  rows: readonly Row[],
  columns: Columns<NoInfer<Row>>,
): Record<string, Iterable<string>> {
  return rows.length > 0 ? { [name]: toCsv(columns, rows) } : {};
}

/** A row as an object for `--json`, with the CSV's headings as its fields. */
export function asObject<Row>(columns: Columns<Row>, row: Row): Record<string, Cell> {
  return Object.fromEntries(Object.entries(columns).map(([heading, cell]) => [heading, cell(row)]));
}
