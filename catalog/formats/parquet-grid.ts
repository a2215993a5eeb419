import { type FileMetaData, parquetMetadata, parquetRead, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { decoding } from "../in-file.ts";
import { InputError } from "../input-error.ts";
import { checkBytes, checkExpansion, checkLimit, LIMITS } from "../limits.ts";
import type { Cell, Grid } from "../table/table.ts";
import { quote } from "../wording.ts";
import { columnGrid, type NamedColumn, toCells } from "./column-grid.ts";
import { readAllBytes } from "./read-bytes.ts";
import { unpackZstd } from "./unpack-buffer.ts";

/** The library's time grows with the square of the columns that it is shown, and a table may have one for each gene. */
const COLUMNS_AT_ONCE = 64;

export async function parquetGrid(path: string): Promise<Grid> {
  const bytes = await readAllBytes(path, LIMITS.arrowBytes);
  const file = new Uint8Array(bytes).buffer;
  return decoding("a Parquet file", async () => {
    const metadata = parquetMetadata(file);
    const length = Number(metadata.num_rows);
    const names = columnNames(metadata);
    checkLimit(length, LIMITS.genes, "rows");
    checkLimit(length * names.length, LIMITS.values, "values");
    const unpacked = metadata.row_groups.reduce((total, group) => total + Number(group.total_byte_size), 0);
    checkBytes(unpacked, LIMITS.arrowBytes, "unpacked Parquet data");
    checkExpansion(unpacked, bytes.length);

    const columns: NamedColumn[] = [];
    for (let start = 0; start < names.length; start += COLUMNS_AT_ONCE) {
      columns.push(...(await readColumns(file, narrowed(metadata, start, start + COLUMNS_AT_ONCE))));
    }
    return columnGrid(columns, length, metadata.key_value_metadata?.find(({ key }) => key === "pandas")?.value);
  });
}

/** The description of a flat file that has only these columns. */
function narrowed(metadata: FileMetaData, start: number, end: number): FileMetaData {
  const fields = metadata.schema.slice(1 + start, 1 + end);
  return {
    ...metadata,
    schema: [{ ...metadata.schema[0], num_children: fields.length }, ...fields],
    row_groups: metadata.row_groups.map((group) => ({ ...group, columns: group.columns.slice(start, end) })),
  };
}

async function readColumns(file: ArrayBuffer, metadata: FileMetaData): Promise<NamedColumn[]> {
  const length = Number(metadata.num_rows);
  const columns = new Map(metadata.schema.slice(1).map(({ name }) => [name, new Array<Cell>(length)]));
  let filled = 0;
  await parquetRead({
    file,
    metadata,
    compressors: { ...compressors, ZSTD: unpackZstd },
    onChunk({ columnName, columnData, rowStart }) {
      const [cells, column = []] = [toCells(columnData), columns.get(columnName)];
      for (let row = 0; row < cells.length; row++) column[rowStart + row] = cells[row];
      filled += cells.length;
    },
  });
  if (filled !== length * columns.size) throw new Error("its columns differ in length");
  return [...columns].map(([name, cells]) => ({ name, cells }));
}

/** The library finds a column by its name. */
function columnNames(metadata: FileMetaData): string[] {
  const names = new Set<string>();
  for (const { element, children } of parquetSchema(metadata).children) {
    const column = `the column ${quote(element.name)}`;
    if (children.length > 0) throw new InputError(`${column} holds lists or records. Save a flat table.`);
    if (names.has(element.name)) throw new InputError(`it has ${column} twice. Save it as Feather or CSV.`);
    names.add(element.name);
  }
  return [...names];
}
