import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import * as z from "zod";
import type { Table } from "../../steps/results.ts";
import { rowsOf } from "../../store/codec.ts";
import { bytesSchema } from "../../store/columns.ts";
import type { Files } from "../../store/csv.ts";

/**
 * A rendered part of an export: a file, an array's rows of a run's CSV file, its part of the run's index of genes, or
 * a payload of the dashboard. Payloads are as the page takes them, and the rest is in Brotli.
 */
export const pieceSchema = z.object({
  kind: z.enum(["file", "rows", "index", "payload"]),
  path: z.string(),
  bytes: bytesSchema,
});
export type Piece = z.infer<typeof pieceSchema>;

/** The pieces of an array or a group are one object. Those that a dataset's pairings share are stored once. */
export const OWN_FILES: Table<Piece[]> = { name: "files", codec: rowsOf(pieceSchema) };
export const SHARED_FILES: Table<Piece[]> = { ...OWN_FILES, name: "shared-files" };

/** Level 4 is a tenth smaller, and takes three times as long. */
const COMPRESSION = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } };

export function pack(kind: Piece["kind"], folder: string, files: Files | undefined): Piece[] {
  return Object.entries(files ?? {}).map(([name, content]) => {
    const whole = typeof content === "string" || content instanceof Uint8Array ? content : [...content].join("");
    return { kind, path: folder + name, bytes: brotliCompressSync(whole, COMPRESSION) };
  });
}

export const unpack = ({ bytes }: Piece): Buffer => brotliDecompressSync(bytes);

/** The pieces that go into the run's own files, as copies: a stored piece is a view that keeps its whole pack alive. */
export function forRun(pieces: readonly Piece[]): Piece[] {
  const parts = pieces.filter(({ kind }) => kind === "rows" || kind === "index");
  return parts.map((piece) => ({ ...piece, bytes: Uint8Array.from(piece.bytes) }));
}
