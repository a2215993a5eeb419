import { keyMeans } from "./column-names.ts";
import { type Cell, type Column, cellText } from "./table.ts";

/** What read.csv and readr call a column that had no name. A lower-case x is a variable. */
const NAMED_BY_R = /^(X(\.\d+)?|\.\.\.\d+)$/;

export function areWhole(cells: (Cell | undefined)[]): boolean {
  return cells.every((cell) => /^\d+$/.test(cellText(cell)));
}

export function areDistinct(cells: (Cell | undefined)[]): boolean {
  return new Set(cells.map(cellText)).size === cells.length;
}

export function countsRows(cells: (Cell | undefined)[]): boolean {
  return areWhole(cells) && cells.every((cell, row) => Number(cell) === Number(cells[0]) + row);
}

export function isUnnamed({ name, key }: Column): boolean {
  return keyMeans(key, "rowName") || NAMED_BY_R.test(name);
}

/**
 * R and pandas add such a column at each saving, and it has gaps once rows are filtered. Taken for a gene, it would
 * separate the classes of any sorted table; taken for ids, it would join a sheet by order.
 */
export function isRowNumbers(column: Column): boolean {
  return (isUnnamed(column) || keyMeans(column.key, "counter")) && areWhole(column.cells) && areDistinct(column.cells);
}
