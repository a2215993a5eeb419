import {
  Binary,
  Bool,
  type Data,
  DataType,
  Field,
  Float64,
  Int32,
  List,
  makeData,
  makeVector,
  Struct,
  Utf8,
  util,
  type Vector,
} from "apache-arrow";
import * as z from "zod";

/** `z.number()` refuses infinities and NaN. */
export const anyNumber: z.ZodType<number> = z.custom<number>((value) => typeof value === "number");

const listOf = (isItem: (item: unknown) => boolean): z.ZodType<number[]> =>
  z.custom<number[]>((list) => Array.isArray(list) && list.every(isItem));
/** For lists as long as the genes: `z.array` takes many times as long over each number, and copies them all. */
export const numberList: z.ZodType<number[]> = listOf(Number.isFinite);
export const intList: z.ZodType<number[]> = listOf(Number.isSafeInteger);
const LISTED = new Map<z.core.$ZodType, z.ZodType>([
  [numberList, z.number()],
  [intList, z.int()],
]);

export const bytesSchema: z.ZodType<Uint8Array> = z.instanceof(Uint8Array);

type Fields = Record<string, unknown>;

/**
 * Values as a column of the Arrow type that their zod schema implies; undefined is null. Arrow's own builders can't
 * make a null struct, and they and its row proxies are many times slower than working column by column.
 */
export function toColumn(schema: z.core.$ZodType, values: readonly unknown[]): Data {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) return toColumn(schema.unwrap(), values);
  const nullCount = values.reduce<number>((count, value) => count + Number(value === undefined), 0);
  const nullBitmap = nullCount > 0 ? util.packBools(values.map((value) => value !== undefined)) : undefined;
  const common = { length: values.length, nullCount, nullBitmap };

  if (schema instanceof z.ZodNumber && schema.format === "safeint") {
    return makeData({ ...common, type: new Int32(), data: new Int32Array(values as number[]) });
  }
  if (schema instanceof z.ZodNumber || schema === anyNumber) {
    return makeData({ ...common, type: new Float64(), data: new Float64Array(values as number[]) });
  }
  if (schema instanceof z.ZodBoolean) return makeData({ ...common, type: new Bool(), data: util.packBools(values) });
  if (schema instanceof z.ZodString || schema instanceof z.ZodEnum) {
    const texts = values.map((value) => ((value ?? "") as string).toWellFormed());
    const valueOffsets = offsetsOf(texts.map((text) => Buffer.byteLength(text)));
    return makeData({ ...common, type: new Utf8(), valueOffsets, data: Buffer.from(texts.join("")) });
  }
  if (schema === bytesSchema) {
    const blobs = values as Uint8Array[];
    const valueOffsets = offsetsOf(blobs.map(({ length }) => length));
    return makeData({ ...common, type: new Binary(), valueOffsets, data: Buffer.concat(blobs) });
  }
  const element = schema instanceof z.ZodArray ? schema.element : LISTED.get(schema);
  if (element) {
    const lists = values.map((value) => (value ?? []) as unknown[]);
    const items: unknown[] = [];
    for (const list of lists) for (const item of list) items.push(item);
    const child = toColumn(element, items);
    const valueOffsets = offsetsOf(lists.map((list) => list.length));
    return makeData({ ...common, type: new List(new Field("item", child.type, true)), valueOffsets, child });
  }
  if (schema instanceof z.ZodObject) {
    const fields = Object.entries(schema.shape);
    const children = fields.map(([name, field]) =>
      toColumn(
        field,
        values.map((value) => (value as Fields | undefined)?.[name]),
      ),
    );
    const type = new Struct(fields.map(([name], column) => new Field(name, children[column].type, true)));
    return makeData({ ...common, type, children });
  }
  throw new TypeError(`No Arrow type for a zod ${schema._zod.def.type}`);
}

function offsetsOf(lengths: number[]): Int32Array {
  const offsets = new Int32Array(lengths.length + 1);
  for (let row = 0; row < lengths.length; row++) offsets[row + 1] = offsets[row] + lengths[row];
  return offsets;
}

/** The reverse of `toColumn`. */
export function fromColumn(column: Data): unknown[] {
  const values = valuesOf(column);
  return column.nullCount === 0 ? values : values.map((value, row) => (column.getValid(row) ? value : undefined));
}

function valuesOf(column: Data): unknown[] {
  const { type, length, children, valueOffsets } = column;
  if (length === 0) return [];
  if (DataType.isList(type)) {
    const items = fromColumn(children[0]);
    return Array.from({ length }, (_, row) => items.slice(valueOffsets[row], valueOffsets[row + 1]));
  }
  if (DataType.isStruct(type)) {
    const rows = Array.from({ length }, (): Fields => ({}));
    for (const [index, { name }] of type.children.entries()) {
      const values = fromColumn(children[index]);
      for (let row = 0; row < length; row++) if (values[row] !== undefined) rows[row][name] = values[row];
    }
    return rows;
  }
  const cells: ArrayLike<unknown> = (makeVector(column) as Vector).toArray();
  // `Array.from` would go through an iterator, which is several times slower.
  const values = [];
  for (let row = 0; row < length; row++) values.push(cells[row]);
  return values;
}
