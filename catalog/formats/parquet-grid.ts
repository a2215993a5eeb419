import { type FileMetaData, parquetMetadata, parquetRead, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { decoding } from "../in-file.ts";
import { InputError } from "../input-error.ts";
import { checkBytes, checkExpansion, checkLimit, LIMITS } from "../limits.ts";
import type { Cell, Grid } from "../table/table.ts";
import { quote } from "../wording.ts";
import { columnGrid, toCells } from "./column-grid.ts";
import { readAllBytes } from "./read-bytes.ts";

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

    const columns = new Map(names.map((name) => [name, new Array<Cell>(length)]));
    let filled = 0;
    await parquetRead({
      file,
      metadata,
      compressors,
      onChunk({ columnName, columnData, rowStart }) {
        const [cells, column = []] = [toCells(columnData), columns.get(columnName)];
        for (let row = 0; row < cells.length; row++) column[rowStart + row] = cells[row];
        filled += cells.length;
      },
    });
    if (filled !== length * names.length) throw new Error("its columns differ in length");
    const pandas = metadata.key_value_metadata?.find(({ key }) => key === "pandas")?.value;
    return columnGrid(
      [...columns].map(([name, cells]) => ({ name, cells })),
      length,
      pandas,
    );
  });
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
