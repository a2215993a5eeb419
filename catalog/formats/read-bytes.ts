import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { wholeStream } from "../../infra/whole-stream.ts";
import { checkBytes, checkExpansion, LIMITS } from "../limits.ts";

const CHUNK_BYTES = 1 << 18;
const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);

/** A file's content in chunks, unpacked if it is gzipped, whatever its name. */
export async function* readBytes(path: string, limit = LIMITS.textBytes): AsyncGenerator<Buffer> {
  const { size } = await stat(path);
  checkBytes(size, limit, "data");
  const gzipped = await isGzipped(path);
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  // The pipeline hands a failure of either stream to the loop below.
  const content = gzipped ? pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : file;
  let bytes = 0;
  for await (const chunk of content) {
    bytes += chunk.length;
    checkBytes(bytes, limit, "data");
    checkExpansion(bytes, file.bytesRead);
    yield chunk;
  }
}

export async function readAllBytes(path: string, limit: number): Promise<Buffer> {
  if (!(await isGzipped(path))) {
    checkBytes((await stat(path)).size, limit, "data");
    return readFile(path);
  }
  // Measured first, so that too large a content is never held.
  let size = 0;
  for await (const chunk of readBytes(path, limit)) size += chunk.length;
  const content = Buffer.alloc(size);
  let offset = 0;
  for await (const chunk of readBytes(path, limit)) offset += chunk.copy(content, offset);
  return content;
}

export async function isGzipped(path: string): Promise<boolean> {
  return GZIP_MAGIC.equals(await wholeStream(createReadStream(path, { end: GZIP_MAGIC.length - 1 })));
}
