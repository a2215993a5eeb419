import Table from "cli-table3";
import { twoDecimals } from "../page/format.ts";
import type { Cell, Columns } from "../store/csv.ts";
import { printable } from "./exit.ts";

const BORDERS =
  "top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid";
/** The table library's layout is quadratic in the rows, and nobody reads more in a terminal. */
const ROWS_SHOWN = 250;

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export const localTime = (time?: Date): string | undefined =>
  time?.toLocaleString("sv-SE", { dateStyle: "short", timeStyle: "short" });

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, (_, field: unknown) => field ?? null, 2)}\n`);
}

/** Numbers are rounded and set right. A column that is empty throughout is left out. */
export function printTable<Row>(columns: Columns<Row>, rows: readonly Row[]): void {
  const shown = rows.slice(0, ROWS_SHOWN);
  const filled = Object.entries(columns).filter(([, cell]) => shown.some((row) => cell(row) !== undefined));
  const table = new Table({
    head: filled.map(([heading]) => heading),
    colAligns: filled.map(([, cell]) => (shown.some((row) => typeof cell(row) === "number") ? "right" : "left")),
    chars: { ...Object.fromEntries(BORDERS.split(" ").map((border) => [border, ""])), middle: "  " },
    style: { head: [], border: [], "padding-left": 0, "padding-right": 0 },
  });
  for (const row of shown) table.push(filled.map(([, cell]) => format(cell(row))));
  print(table.toString().replace(/ +$/gm, ""));
  if (rows.length > shown.length) print(`… and ${rows.length - shown.length} more rows`);
}

function format(cell: Cell): string {
  if (typeof cell === "number") return Number.isInteger(cell) ? String(cell) : `${twoDecimals(cell)}`;
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  return printable(cell ?? "");
}
