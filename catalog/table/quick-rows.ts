import { POWERS_OF_TEN } from "../../numerics/rounding.ts";
import type { NumberReader } from "./number-reader.ts";
import type { Cell, QuickRow } from "./table.ts";

const [MINUS, ZERO] = [45, 48];
const SIMPLE_TEXT = /^(?:[^"]*|"[^"]*")$/;

/**
 * Reads the ordinary lines of a table without making a string of each number, which is most of what loading costs. It
 * takes only lines that leave no doubt, and gives the general reader's bits: a quotient of two exact doubles is
 * correctly rounded (Clinger, 1990). Every other line, and so every fault, is left to the general reader.
 */
export function quickRows(delimiter: string, width: number, valueColumns: number[], numbers: NumberReader): QuickRow {
  const separator = delimiter.charCodeAt(0);
  const isValue = new Uint8Array(width);
  for (const column of valueColumns) isValue[column] = 1;
  const nextRow = rowAllocator(valueColumns.length);
  let spareRow = nextRow();
  let bytes = Buffer.alloc(0);

  return (text) => {
    if (Buffer.byteLength(text) !== text.length) return undefined;
    if (bytes.length <= text.length) bytes = Buffer.alloc(2 * text.length + 1);
    const line = bytes;
    line[line.write(text, "latin1")] = separator;
    const mark = numbers.certainMark?.charCodeAt(0) ?? -1;
    const values = spareRow;
    const cells: Cell[] = [];
    let at = 0;
    let next = 0;
    let plainNumbers = 0;
    for (let column = 0; column < width; column++, at++) {
      if (at > text.length) return undefined;
      const start = at;
      const negative = line[at] === MINUS;
      if (negative) at++;
      const first = at;
      let digits = 0;
      for (let digit = line[at] - ZERO; digit >>> 0 < 10; digit = line[++at] - ZERO) digits = 10 * digits + digit;
      const wholeDigits = at - first;
      if (line[at] === mark && mark !== separator) at++;
      const fraction = at;
      for (let digit = line[at] - ZERO; digit >>> 0 < 10; digit = line[++at] - ZERO) digits = 10 * digits + digit;
      const decimals = at - fraction;
      const isExact = decimals < POWERS_OF_TEN.length && digits <= Number.MAX_SAFE_INTEGER;
      if (isValue[column] && line[at] === separator && wholeDigits + decimals > 0 && isExact) {
        values[next++] = (negative ? -digits : digits) / POWERS_OF_TEN[decimals];
        plainNumbers++;
        continue;
      }
      while (line[at] !== separator) at++;
      const cell = text.slice(start, at);
      if (isValue[column]) {
        const value = numbers.readIfPlain(cell);
        if (value === undefined) return undefined;
        if (!Number.isNaN(value)) plainNumbers++;
        values[next++] = value;
      } else if (SIMPLE_TEXT.test(cell)) cells[column] = cell;
      else return undefined;
    }
    if (at <= text.length || plainNumbers === 0) return undefined;
    if (mark < 0) numbers.noteWholeNumber();
    spareRow = nextRow();
    return { cells, quick: { values, allCells: () => text.split(delimiter) } };
  };
}

/** 64 MB. Blocks this large go back to the system once they are collected, which thousands of small ones do not. */
const LARGEST_BLOCK = 1 << 23;

/** Hands out rows of zeros from blocks that grow with the table. */
function rowAllocator(width: number): () => Float64Array {
  let block = new Float64Array(0);
  let used = 0;
  return () => {
    if (used + width > block.length) {
      block = new Float64Array(Math.max(width, Math.min(LARGEST_BLOCK, 16 * block.length)));
      used = 0;
    }
    used += width;
    return block.subarray(used - width, used);
  };
}
