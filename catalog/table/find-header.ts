import { sum } from "d3-array";
import { InputError } from "../input-error.ts";
import { count } from "../wording.ts";
import { means } from "./column-names.ts";
import { readHeaderRows } from "./header-rows.ts";
import { type Cell, cellText, type Grid, type Header, isBlank, type Row } from "./table.ts";
import { takeHead } from "./take-head.ts";

export const filledCells = ({ cells }: Row): number => sum(cells, (cell) => Number(!isBlank(cell)));

export function readHead(grid: Grid): Promise<Row[]> {
  return takeHead(grid.rows(), (row) => (filledCells(row) > 0 ? row.cells.length : 0));
}

/** The header is the first row about as full as the table's. Titles, comments and export details stand above it. */
export function findHeader(head: Row[], unit: string): Header {
  if (head.length === 0) throw new InputError("the file is empty.");
  const filled = head.map(filledCells);
  // The second fullest row, since the fullest may be ragged.
  const usual = filled.toSorted((first, second) => second - first)[Math.min(1, head.length - 1)];
  const isComment = (index: number): boolean =>
    String(head[index].cells[0]).startsWith("#") && Math.abs(filled[index] - usual) > 1;
  const index = filled.findIndex((cells, row) => cells > usual / 2 && !isComment(row));
  const at = (row: number): Header => headerAt(head[row], head.slice(row + 1), unit);
  return readHeaderRows(head, index, at);
}

/** Up to the last cell that is filled. */
export const namesIn = ({ cells }: Row): string[] => cells.slice(0, usedWidth(cells)).map(cellText);

export function headerAt(row: Row, body: Row[], unit: string): Header {
  const names = namesIn(row);
  const isShort =
    body.length > 0 && body.filter(({ cells }) => cells.length === row.cells.length + 1).length > body.length / 2;
  if (isShort && lacksRowNameCell(names, body, `${unit} ${row.number}`)) names.unshift("");
  return { names, number: row.number, body };
}

/** Trailing separators add empty cells, which do no harm. Any other difference may have shifted the values. */
export function checkWidth({ number, cells, isUnended }: Row, width: number, unit: string, least = width): void {
  if (cells.length >= (isUnended ? Math.min(width, least + 1) : least) && usedWidth(cells) <= width) return;
  const found = cells.length < width ? cells.length : usedWidth(cells);
  const hint =
    found < width
      ? "Is the file cut off, or a cell lost?"
      : "Does a column lack its name, or a cell hold the separator?";
  throw new InputError(`${unit} ${number} has ${count(found, "cell")}, but the header has ${count(width)}. ${hint}`);
}

export function columnCells(body: Row[], column: number): (Cell | undefined)[] {
  return body.map(({ cells }) => cells[column]);
}

function usedWidth(cells: Cell[]): number {
  return cells.findLastIndex((cell) => !isBlank(cell)) + 1;
}

/** R names no column for its row names. A header is also one cell short if it lost a name, or rows end in a separator. */
function lacksRowNameCell(names: string[], body: Row[], place: string): boolean {
  const namesIds = means(names[0], "rowName", "sample", "id", "gene");
  const lastIsEmpty = columnCells(body, names.length).every(isBlank);
  if (namesIds && lastIsEmpty) return false;
  if (!namesIds && !lastIsEmpty) return true;
  const [first, second] = [0, 1].map((column) => columnCells(body, column).map(cellText));
  const areRowNames = first.every((name, row) => /^\d+$/.test(name) || name === second[row]);
  const areIds = new Set(second).size > 0.9 * body.length && !second.some((id) => /^-?\d*[.,]\d+$/.test(id));
  if (namesIds && names[0] !== "" && areRowNames && areIds) return true;
  throw new InputError(
    `the header (${place}) has ${count(names.length, "cell")} and the rows below have ${count(names.length + 1)}, ` +
      "and it is not plain which column lacks its name. Give every column a name.",
  );
}
