import type { Dataset, Field as Trait } from "../dataset.ts";
import type { Entry } from "../entry.ts";
import { tidy } from "../labels.ts";
import { LIMITS } from "../limits.ts";

export type Cell = string | number;
export type Layout = NonNullable<Entry["layout"]>;

export interface Row {
  /** The line or row as the user's editor shows it. */
  number: number;
  cells: Cell[];
  /** The file ends within this row's line. */
  isUnended?: boolean;
  /** The row's numbers, if they were read on the way. `cells` then holds only the other columns. */
  quick?: { values: Float64Array; allCells(): Cell[] };
}

/** Reads a line of a table's body, or leaves it to be split into cells. */
export type QuickRow = (text: string) => Omit<Row, "number"> | undefined;

/** Rows of cells whose meaning is not known yet. */
export interface Grid {
  unit: "line" | "row";
  delimiter?: string;
  /** Starts from the top at each call. */
  rows(quickRow?: QuickRow): AsyncIterable<Row> | Iterable<Row>;
  /** A quick pass over the rows that splits no cells. */
  rowNumbers?(): AsyncIterable<number>;
}

export interface Header {
  /** A name for each column, up to the last that has one. */
  names: string[];
  /** The header's own line or row: the table's body comes after it. */
  number: number;
  /** The first rows of the body. */
  body: Row[];
  /** Each column's other name, in a header of several rows. */
  aliases?: string[];
  /** Rows of the header that say something of each column's sample, such as its group. */
  fieldRows?: Field[];
  /** The names are those of two rows, put together. */
  isJoined?: boolean;
  /** With genes in rows: what the header declares each column to hold. */
  types?: ("sample" | "text" | "other")[];
  /** What the header itself declares some columns to be. */
  marks?: ("class" | "meta" | undefined)[];
}

/** A column of a sheet, a column or row of a table, or a GEO characteristic, before its role is chosen. */
export interface Field extends Trait {
  /** Its other name, in a header of several rows. */
  alias?: string;
  /** Cells were summed by it. */
  isDonor?: boolean;
  /** The evidence that took it out of a table's numbers. */
  whyNotGene?: string;
  /** The values of a sheet's column, if its gaps are merged cells. */
  filled?: string[];
  /** A sample whose rows in the sheet differ here. */
  differsFor?: string;
  /** The values of samples that are described, but are not in the table. An entry may name them too. */
  absent?: string[];
}

/** The field of a table that has only these samples, in this order. */
export function fieldAt(field: Field, samples: readonly number[]): Field {
  const own = (all: string[]): string[] => samples.map((sample) => all[sample]);
  const kept = new Set(samples);
  const absent = [...(field.absent ?? []), ...field.values.filter((_, sample) => !kept.has(sample))];
  return { ...field, values: own(field.values), filled: field.filled && own(field.filled), absent };
}

/** A column or row that may turn out to be a gene or a field, and so is kept as the file has it. */
export interface Written {
  cells: string[];
  /** As a gene's values. A cell that is no number is a fault. */
  read(): Float64Array;
}

/** What every format's reader gives: a dataset whose class is still to be chosen among its fields. */
export interface Table
  extends Pick<Dataset, "genes" | "symbols" | "samples" | "values" | "platform" | "cellTypes" | "stated" | "notes"> {
  /** What the reader decided about ids, and what it left out. */
  reading?: Dataset["reading"];
  fields: Field[];
  /** The field that the format itself marks as the class. */
  classField?: Field;
  /** The same by name, where it may still stand among the numbers. */
  className?: string;
  /** GEO's fields have free names, so the class is recognised by their values. */
  fromGeo?: boolean;
  /** The file has no sample ids, and the samples are numbered in its order. */
  numbered?: boolean;
  /** Set where the format does not say what is a gene, so that other numbers may stand among `genes`. */
  layout?: Layout;
  /** Those among `genes` that the file marks as controls or decoys, each with its mark. */
  marked?: Map<number, string>;
  /** The keys of the conditions that its cells met, before they were summed. */
  met?: string[];
  /** By position among `genes`. */
  written?: Map<number, Written>;
  /** Those that a column of text parts from the middle of the table. */
  fencedOff?: Set<number>;
}

export function valuesOf({ values, samples }: Table, gene: number): Float64Array {
  return values.subarray(gene * samples.length, (gene + 1) * samples.length);
}

/** Most ids. They need no tidying, and V8 copies so short a slice anyway. */
const SHORT_NAME = /^[!#-~]{0,12}$/;

/** A cell as a name. It is copied, since a slice of a line would keep the whole line in memory. */
export function cellText(cell: Cell | undefined): string {
  if (typeof cell !== "string") return cell === undefined || Number.isNaN(cell) ? "" : String(cell);
  if (SHORT_NAME.test(cell)) return cell;
  const text = tidy(cell.slice(0, 2 * LIMITS.nameLength)).replace(/^"(.*)"$/, "$1");
  return Buffer.from(text).toString();
}

export function isBlank(cell: Cell | undefined): boolean {
  return cell === undefined || (typeof cell === "string" && cell.trim() === "");
}

/** Which worksheet of a workbook is meant. */
export interface SheetChoice {
  sheet?: string;
  isSampleSheet?: boolean;
}

export interface Column {
  index: number;
  name: string;
  key: string;
  /** Its first cells. */
  cells: (Cell | undefined)[];
}
