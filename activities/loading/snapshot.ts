import { createHash, randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError } from "../../catalog/input-error.ts";
import { checkBytes, LIMITS } from "../../catalog/limits.ts";
import { scratchError } from "../../store/errors.ts";

const CHUNK_BYTES = 1 << 20;

/**
 * Copies a user's file into `scratch`, and hashes the bytes on their way. Readers open a file several times, so they
 * get the copy: whatever becomes of the original, the hash is that of the bytes they read.
 */
export async function takeSnapshot(original: string, scratch: string): Promise<{ path: string; sha256: string }> {
  const path = join(scratch, randomUUID());
  const hash = createHash("sha256");
  async function* hashed(file: FileHandle): AsyncGenerator<Buffer> {
    try {
      for await (const chunk of file.createReadStream({ highWaterMark: CHUNK_BYTES, autoClose: false })) {
        yield chunk;
        hash.update(chunk);
      }
    } catch (error) {
      throw unreadable(error);
    }
  }

  const file = await open(original).catch((error: unknown) => Promise.reject(unreadable(error)));
  try {
    const before = await file.stat();
    checkBytes(before.size, LIMITS.textBytes, "data");
    await pipeline(hashed(file), createWriteStream(path)).catch((error: unknown) => {
      throw error instanceof InputError ? error : scratchError(error);
    });
    const after = await file.stat();
    // The copy would be half of one version and half of another. This is no InputError, so it is tried again.
    if (before.isFile() && (after.size !== before.size || after.mtimeMs !== before.mtimeMs)) {
      throw new Error("A file was written to while it was read. Run the command again when it is complete.");
    }
    return { path, sha256: hash.digest("hex") };
  } finally {
    await file.close();
  }
}

function unreadable(error: unknown): InputError {
  return new InputError(`it can't be read (${(error as NodeJS.ErrnoException).code}).`);
}
