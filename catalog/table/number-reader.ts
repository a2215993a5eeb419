import { InputError } from "../input-error.ts";
import { LIMITS } from "../limits.ts";
import { quote } from "../wording.ts";
import type { Cell } from "./table.ts";

/** TCGA puts its marks in brackets, as in [Not Available], GDC writes '--, and qPCR software Undetermined. */
const MISSING =
  /^\s*(|na|nan|null|n\/a|#n\/a|<na>|\?|'--|undetermined|no c[tq]|\[(not [a-z ]+|unknown|discrepancy|pending|completed)\])\s*$/i;
const WHOLE = /^-?\d+$/;
const DECIMAL = /^[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?$/i;
/** 1,234 or 1.234: a decimal, or a whole number with its thousands marked. */
export const GROUPED = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
/** Meant as a number, even if it can't be read as one: <0.5, 12%, 1 234, Inf, #DIV/0!. */
const NUMBER_LIKE = /^\s*(?:[<>=~+−-]*[.,]?\d[\d.,'\s]*(?:e[+-]?\d+)?%?|[+-]?inf(?:inity)?\s*|#[a-z/0]+[!?]\s*)$/i;

export function isMissing(cell: Cell | undefined): boolean {
  return typeof cell === "number" ? Number.isNaN(cell) : MISSING.test(cell ?? "");
}

export function isNumberLike(cell: Cell | undefined): boolean {
  return typeof cell === "number" ? !Number.isNaN(cell) : NUMBER_LIKE.test(cell ?? "");
}

export function isText(cell: Cell | undefined): boolean {
  return Number.isNaN(Number(cell)) && !isNumberLike(cell) && !isMissing(cell);
}

export function isWords(cells: (Cell | undefined)[]): boolean {
  return !cells.some(isNumberLike) && !cells.every(isMissing);
}

/** Fractions that seldom repeat are measured, whatever their name: a few doses could be classes. */
export function isMeasured(cells: (Cell | undefined)[]): boolean {
  const numbers = cells.filter((cell) => !isMissing(cell)).map((cell) => Number(String(cell).replace(",", ".")));
  const areVaried = new Set(numbers).size > Math.max(3, numbers.length / 2);
  return areVaried && numbers.every(Number.isFinite) && !numbers.every(Number.isInteger);
}

/** Reads the values of one table, and sees to it that they share one decimal mark. */
export class NumberReader {
  /** The decimal mark, once a value such as 0.5 has settled it. */
  certainMark?: string;
  /** Where a comma is the decimal mark, spreadsheets part cells by semicolons or tabs, and thousands by points. */
  readonly #pointIsDecimal: boolean;
  #first?: { mark: string; example: string };
  #sawWhole = false;

  constructor(delimiter?: string) {
    this.#pointIsDecimal = delimiter !== ";" && delimiter !== "\t";
  }

  /** NaN if the value is missing. `place` is asked for only when there is something to say. */
  read(cell: Cell, place: () => string): number {
    return this.readIfPlain(cell) ?? this.#readCarefully(String(cell).trim(), place);
  }

  /** Nothing, if the cell could be a fault or could bear on the decimal mark. */
  readIfPlain(cell: Cell): number | undefined {
    const value = Number(cell);
    if (Math.abs(value) <= LIMITS.magnitude) {
      // Number() also takes "" and "0x1A", but a fraction can only have come from a decimal.
      if (typeof cell === "number" || (this.certainMark === "." && !Number.isInteger(value))) return value;
      if (WHOLE.test(cell)) {
        this.noteWholeNumber();
        return value;
      }
    }
    return isMissing(cell) ? Number.NaN : undefined;
  }

  /** Beside whole numbers, 1,234 may be one too. */
  noteWholeNumber(): void {
    this.#sawWhole = true;
  }

  /** Call after the last value. */
  finish(): void {
    if (!this.#first || this.certainMark || !this.#sawWhole) return;
    if (this.#first.mark === "." && this.#pointIsDecimal) return;
    throw new InputError(
      `${this.#first.example} could be a decimal or have a thousands separator, and no other value settles it. ` +
        "Save the table with commas between the cells, decimal points and no thousands separators.",
    );
  }

  #readCarefully(cell: string, place: () => string): number {
    const text = cell.replace("−", "-");
    if (!DECIMAL.test(text)) {
      const hint = /^[+-]?inf/i.test(text) ? " A logarithm of 0 gives that; --transform log2 adds 1 first." : "";
      throw new InputError(`${place()}: ${quote(cell)} is not a number.${hint} A missing value is empty or NA.`);
    }
    const mark = text.includes(",") ? "," : text.includes(".") ? "." : undefined;
    if (mark) {
      this.#first ??= { mark, example: `${quote(cell)} (${place()})` };
      if (mark !== this.#first.mark) {
        throw new InputError(
          `${place()}: ${quote(cell)} has another decimal mark than ${this.#first.example}. ` +
            "Use one mark throughout, and no thousands separators.",
        );
      }
      if (!GROUPED.test(text)) this.certainMark = mark;
    } else this.noteWholeNumber();
    const value = Number(text.replace(",", "."));
    if (Math.abs(value) <= LIMITS.magnitude) return value;
    throw new InputError(`${place()}: ${quote(cell)} is beyond ±${LIMITS.magnitude}, which is the limit.`);
  }
}
