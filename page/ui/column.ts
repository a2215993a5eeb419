import type { ComponentChildren } from "preact";
import type { Cell, Columns } from "../../store/csv.ts";

export interface Column<Row> {
  label: string;
  /** Names it in links and downloads, where the label would not tell it from another column. */
  key?: string;
  help?: string;
  /** What it sorts by and downloads. */
  value(row: Row): Cell;
  /** Makes it a column of numbers. */
  format?(value?: number): string | undefined;
  /** What it shows, if more than its value. */
  cell?(row: Row): ComponentChildren;
  /** Further columns of the download, for what the cell shows beyond its value. */
  alsoSaved?: Columns<Row>;
  /** Its cell shows a number without the sign. */
  sortsBySize?: boolean;
  wraps?: boolean;
  /** Stands close to the column before it, as a count and its chance value do. */
  isCompanion?: boolean;
}

/** A column that does not apply is left out. */
export type Optional<Own> = Own | false | undefined;

/** Shows a field of its row that is a number. */
export function numberColumn<Field extends string>(
  field: Field,
  label: string,
  format: Column<never>["format"],
  help?: string,
): Column<Partial<Record<Field, number>>> {
  return { label, help, format, value: (row) => row[field] };
}

export function keyOf({ key, label }: { key?: string; label: string }): string {
  return key ?? label.toLowerCase().replace(/ %$/, "").replace(/ /g, "_");
}

/** The columns of a table's download. */
export function savedColumns<Row>(columns: Column<Row>[]): Columns<Row> {
  return Object.assign({}, ...columns.map((column) => ({ [keyOf(column)]: column.value, ...column.alsoSaved })));
}

const { compare } = new Intl.Collator("en", { numeric: true });

/** `order` is a column's key, after a minus for falling order. Empty cells come last either way. */
export function sortRows<Row>(rows: readonly Row[], columns: Column<Row>[], order = ""): readonly Row[] {
  const column = columns.find((column) => keyOf(column) === order.replace(/^-/, ""));
  if (!column) return rows;
  const sortedBy = (cell: Cell): Cell => (column.sortsBySize && typeof cell === "number" ? Math.abs(cell) : cell);
  const direction = order.startsWith("-") ? -1 : 1;
  return rows
    .map((row) => ({ row, value: sortedBy(column.value(row)) }))
    .sort(({ value: first }, { value: second }) => {
      if (first === undefined || second === undefined)
        return Number(first === undefined) - Number(second === undefined);
      return direction * (typeof first === "string" ? compare(first, String(second)) : Number(first) - Number(second));
    })
    .map(({ row }) => row);
}
