import { CompressionType, setCompressionCodec, type Table, tableFromIPC } from "@uwdata/flechette";
import { decoding } from "../in-file.ts";
import { checkBytes, checkExpansion, checkLimit, LIMITS } from "../limits.ts";
import type { Grid } from "../table/table.ts";
import { columnGrid, toCells } from "./column-grid.ts";
import { readAllBytes } from "./read-bytes.ts";
import { type Unpack, unpackLz4, unpackZstd } from "./unpack-buffer.ts";

/** Arrow or Feather. Flechette reads it, since apache-arrow takes most of a minute over a column for each gene. */
export async function arrowGrid(path: string): Promise<Grid> {
  const bytes = await readAllBytes(path, LIMITS.arrowBytes);
  return decoding("an Arrow file", () => {
    checkSize(bytes);
    const table = decodeTable(bytes, unpackLz4, unpackZstd);
    const { fields, metadata } = table.schema;
    const columns = fields.map(({ name }, column) => ({ name, cells: toCells(table.getChildAt(column).toArray()) }));
    return columnGrid(columns, table.numRows, metadata?.get("pandas"));
  });
}

/** A pass that unpacks nothing: every compressed buffer states its size, and gets a view of the same blank one. */
function checkSize(bytes: Uint8Array): void {
  let unpacked = 0;
  let blank = new Uint8Array(0);
  const measure: Unpack = (_, size) => {
    unpacked += size;
    checkBytes(unpacked, LIMITS.arrowBytes, "unpacked Arrow data");
    checkExpansion(unpacked, bytes.length);
    if (size > blank.length) blank = new Uint8Array(size);
    return blank.subarray(0, size);
  };
  const { numRows, numCols } = decodeTable(bytes, measure, measure);
  checkLimit(numRows, LIMITS.genes, "rows");
  checkLimit(numRows * numCols, LIMITS.values, "values");
}

function decodeTable(bytes: Uint8Array, lz4Frame: Unpack, zstd: Unpack): Table {
  const encode = (content: Uint8Array): Uint8Array => content;
  setCompressionCodec(CompressionType.LZ4_FRAME, { decode: lz4Frame, encode });
  setCompressionCodec(CompressionType.ZSTD, { decode: zstd, encode });
  return tableFromIPC(bytes, { useDate: true });
}
