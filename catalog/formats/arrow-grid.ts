import { CompressionType, setCompressionCodec, type Table, tableFromIPC } from "@uwdata/flechette";
import { decompress as decompressZstd } from "fzstd";
import { decompressFrameSync } from "lz4-napi";
import { decoding } from "../in-file.ts";
import { checkBytes, checkExpansion, checkLimit, LIMITS } from "../limits.ts";
import type { Grid } from "../table/table.ts";
import { columnGrid, toCells } from "./column-grid.ts";
import { readAllBytes } from "./read-bytes.ts";

type Decode = (bytes: Uint8Array, size: number) => Uint8Array;

/** Arrow or Feather. Flechette reads it, since apache-arrow takes most of a minute over a column for each gene. */
export async function arrowGrid(path: string): Promise<Grid> {
  const bytes = await readAllBytes(path, LIMITS.arrowBytes);
  return decoding("an Arrow file", () => {
    checkSize(bytes);
    const table = decodeTable(bytes, decodeLz4, (packed) => decompressZstd(packed));
    const { fields, metadata } = table.schema;
    const columns = fields.map(({ name }, column) => ({ name, cells: toCells(table.getChildAt(column).toArray()) }));
    return columnGrid(columns, table.numRows, metadata?.get("pandas"));
  });
}

/** A pass that unpacks nothing: every compressed buffer states its size, and gets a view of the same blank one. */
function checkSize(bytes: Uint8Array): void {
  let unpacked = 0;
  let blank = new Uint8Array(0);
  const measure: Decode = (_, size) => {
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

function decodeTable(bytes: Uint8Array, lz4Frame: Decode, zstd: Decode): Table {
  for (const [type, unpack] of [
    [CompressionType.LZ4_FRAME, lz4Frame],
    [CompressionType.ZSTD, zstd],
  ] as const) {
    const decode: Decode = (packed, size) => {
      const content = unpack(packed, size);
      if (content.length !== size) throw new Error("a buffer unpacks to the wrong size");
      // Typed arrays need an aligned start, and zstd hands back a stored block where it lies.
      return content.byteOffset % 8 === 0 ? content : new Uint8Array(content);
    };
    setCompressionCodec(type, { decode, encode: (content) => content });
  }
  return tableFromIPC(bytes, { useDate: true });
}

function decodeLz4({ buffer, byteOffset, length }: Uint8Array): Uint8Array {
  return decompressFrameSync(Buffer.from(buffer, byteOffset, length));
}
