import { existsSync } from "node:fs";
import { join } from "node:path";
import { readCsv } from "../support/command.ts";

/** A number that stands by itself, and not in a name such as "HPN#2" or "g12". It may be a bound. */
const NUMBER = /(< )?(?<![\w.#]|\w-)-?\d+(,\d{3})*(\.\d+)?(e[+-]?\d+)?(?!\w|\.\d)/g;
const isNumber = (cell) => cell !== "" && Number.isFinite(Number(cell));
const columnOf = (heading) => heading.toLowerCase().replace(/ %$/, "").replaceAll(" ", "_");

/** Reads the rows of an export's file that have these cells. A file that is not there has none. */
export function readerOf(folder) {
  const files = new Map();
  return (file, cells = {}) => {
    if (!files.has(file)) files.set(file, existsSync(join(folder, file)) ? readCsv(folder, file) : []);
    return files.get(file).filter((row) => Object.entries(cells).every(([column, cell]) => row[column] === cell));
  };
}

/** The export's cells, as text. Null for words that state no figure, and undefined if the export has no such column. */
function expected(row, source, column) {
  if (source === undefined) return column in row ? [String(row[column] ?? "")] : undefined;
  const cells = typeof source === "string" ? source.split(" ").map((own) => row[own] ?? "") : source?.(row);
  return cells === null || source === null ? null : [cells].flat().map((cell) => String(cell ?? ""));
}

function roundsFrom(shown, cell) {
  if (shown.startsWith("<")) return Number(cell) < Number(shown.slice(1));
  const [digits, exponent = 0] = shown.replaceAll(",", "").split("e");
  const lastDigit = 10 ** (exponent - (digits.split(".")[1]?.length ?? 0));
  return Math.abs(`${digits}e${exponent}` - cell) <= 0.500001 * lastDigit;
}

/** The text holds each of the cells that is a word, and its other numbers are the remaining cells, in order. */
function shows(text, cells) {
  let rest = text.toLowerCase();
  for (const cell of cells.filter((own) => own !== "" && !isNumber(own))) {
    const word = { true: "yes", false: "no" }[cell] ?? cell.toLowerCase();
    if (!rest.includes(word)) return false;
    if (word.match(NUMBER)) rest = rest.replace(word, " ");
  }
  const [numbers, figures] = [rest.match(NUMBER) ?? [], cells.filter(isNumber)];
  return numbers.length === figures.length && numbers.every((own, place) => roundsFrom(own, figures[place]));
}

function equals(saved, cell, digits) {
  if (saved === cell || !isNumber(saved) || !isNumber(cell)) return saved === cell;
  // A contrast's files end at the eighth decimal.
  if (+cell > 0.01 && +(+saved).toFixed(8) === +cell) return true;
  return Math.abs(saved - cell) <= (digits ? 10 ** -digits * Math.abs(cell) : 0);
}

/**
 * Every cell of a table, as `shown` and as `saved`, that is not the export's. Both are lists of rows by their headings.
 * A number with no place in the export is a difference too.
 */
export function differences({ shown = [], saved }, source) {
  const { key, digits } = source;
  const found = [];
  const keyOf = (cellOf) => key.split(" ").map(cellOf).join(", ");
  const exportedKey = (row) => keyOf((column) => expected(row, source.saved?.[column], column));
  const byKey = new Map(key && source.rows.map((row) => [exportedKey(row), row]));
  const rows = key ? saved.map((row) => byKey.get(keyOf((column) => row[column]))) : source.rows;
  const count = (saved ?? shown).length;
  if (rows.includes(undefined) || new Set(rows).size !== count || source.rows.length !== count)
    return [`has ${count} rows, of which ${rows.filter(Boolean).length} are among the export's ${source.rows.length}`];

  function compare(kind, own, sources, columnFor, agrees) {
    for (const [place, row] of own.entries()) {
      for (const [heading, text] of Object.entries(row)) {
        const cells = expected(rows[place], sources?.[heading], columnFor(heading));
        if (cells === null || (cells ? agrees(text, cells) : !text.match(NUMBER))) continue;
        found.push(`${kind} row ${place + 1}, ${heading}: "${text}" for ${cells?.join(" | ") ?? "no cell"}`);
      }
    }
  }
  compare("saved", saved ?? [], source.saved, String, (text, [cell]) => equals(text, cell, digits));
  compare("shown", shown, source.shown, columnOf, shows);
  return found;
}
