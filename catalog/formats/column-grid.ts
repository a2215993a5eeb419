import * as z from "zod";
import type { Cell, Grid } from "../table/table.ts";

export interface NamedColumn {
  name: string;
  cells: ArrayLike<Cell>;
}

/** A range index is described in place; any other names its column. */
const pandasSchema = z.object({ index_columns: z.array(z.unknown()) });

/** The columns of an Arrow or Parquet file, as rows. pandas stores its index after the other columns: it goes first. */
export function columnGrid(stored: NamedColumn[], length: number, pandasMetadata = "{}"): Grid {
  if (stored.some(({ cells }) => cells.length !== length)) throw new Error("its columns differ in length");
  const index = pandasSchema.safeParse(JSON.parse(pandasMetadata)).data?.index_columns ?? [];
  const rank = ({ name }: NamedColumn): number => (index.includes(name) ? 0 : 1);
  const columns = stored.toSorted((first, second) => rank(first) - rank(second));
  return {
    unit: "row",
    *rows() {
      yield { number: 0, cells: columns.map(({ name }) => name) };
      for (let row = 0; row < length; row++) yield { number: row + 1, cells: columns.map(({ cells }) => cells[row]) };
    },
  };
}

export function toCells(values: ArrayLike<unknown>): ArrayLike<Cell> {
  const isBig = values instanceof BigInt64Array || values instanceof BigUint64Array;
  if (ArrayBuffer.isView(values) && !isBig) return values as ArrayLike<number>;
  return Array.from(values, (value) => {
    if (value instanceof Date) return value.toISOString();
    // A longer integer is an id, and keeps its digits as text.
    if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Number(value);
    return typeof value === "number" ? value : String(value ?? "");
  });
}
