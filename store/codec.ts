import { type Data, RecordBatch, Schema, type Struct, Table } from "apache-arrow";
import * as z from "zod";
import { fromColumn, toColumn } from "./columns.ts";

/** How one kind of value is laid out as an Arrow table. */
export interface Codec<T> {
  encode(value: T): Table;
  decode(table: Table): T;
}

/**
 * One table row for each value. Fields may be numbers (infinite ones with `anyNumber`), `z.int()`, text, enums,
 * booleans, arrays and objects, each optional if need be. A field that is added later must be optional.
 */
export function rowsOf<Row extends z.ZodObject>(row: Row): Codec<z.output<Row>[]> {
  const rows = z.array(row);
  return {
    encode(values) {
      const data = toColumn(row, rows.parse(values)) as Data<Struct>;
      return new Table(new RecordBatch(new Schema(data.type.children), data));
    },
    decode: (table) => rows.parse(table.batches.flatMap(({ data }) => fromColumn(data))),
  };
}

/** A table of one row. */
export function recordOf<Row extends z.ZodObject>(row: Row): Codec<z.output<Row>> {
  const rows = rowsOf(row);
  return { encode: (value) => rows.encode([value]), decode: (table) => rows.decode(table)[0] };
}

/** As `rowsOf`, for rows that mostly repeat: each distinct row is stored once. It reads plain rows too. */
export function repeatingRowsOf<Row extends z.ZodObject>(row: Row): Codec<z.output<Row>[]> {
  const plain = rowsOf(row);
  const packed = recordOf(z.object({ distinct: z.array(row), places: z.array(z.int()) }));
  return {
    encode(values) {
      const texts = values.map((value) => JSON.stringify(value));
      const distinct = new Map(texts.map((text, index) => [text, values[index]]));
      const placeOf = new Map([...distinct.keys()].map((text, place) => [text, place]));
      return packed.encode({ distinct: [...distinct.values()], places: texts.map((text) => placeOf.get(text) ?? 0) });
    },
    decode(table) {
      if (!table.getChild("places")) return plain.decode(table);
      const { distinct, places } = packed.decode(table);
      return places.map((place) => distinct[place]);
    },
  };
}
