import { createHash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { scratchError } from "./errors.ts";
import { keys } from "./keys.ts";
import type { Store } from "./store.ts";

async function hashStream(stream: Readable): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(stream, hash);
  return hash.digest("hex");
}

export function hashFile(path: string): Promise<string> {
  return hashStream(createReadStream(path, { highWaterMark: 1 << 18 }));
}

/** Keeps a user's file, as it is, under its SHA-256. A damaged copy is replaced. */
export async function keepFile(store: Store, path: string): Promise<string> {
  const sha256 = await hashFile(path);
  if ((await store.objects.stream(keys.file(sha256), hashStream)) !== sha256)
    await store.objects.putFile(keys.file(sha256), path);
  return sha256;
}

/** Copies a kept file to the temporary `path`. False if it is missing or damaged. */
export async function fetchFile(store: Store, sha256: string, path: string): Promise<boolean> {
  const copied = await store.objects.stream(keys.file(sha256), async (kept) => {
    await pipeline(kept, createWriteStream(path)).catch((error: NodeJS.ErrnoException) => {
      throw error.code === "ENOSPC" || error.code === "EDQUOT" ? scratchError(error) : error;
    });
    return hashFile(path);
  });
  return copied === sha256;
}
