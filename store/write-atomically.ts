import { randomUUID } from "node:crypto";
import { access, constants, mkdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { removeAbandoned } from "./remove-abandoned.ts";

export const PARTIAL = ".matryoshka-partial-";
/** A sweep of the store may take away the partial file, and then its empty folder. */
const ATTEMPTS = 3;

/** A file under `root` appears whole or not at all. Until then it lies at the top, where leftovers are easily found. */
export async function writeAtomically(
  root: string,
  file: string,
  write: (path: string) => Promise<void>,
): Promise<void> {
  const [path, partial] = [join(root, file), join(root, PARTIAL + randomUUID())];
  await removeAbandoned(root, /^\.matryoshka-partial-/);
  for (let attempt = 1; ; attempt++) {
    try {
      await mkdir(dirname(path), { recursive: true });
      await write(partial);
      return await rename(partial, path);
    } catch (error) {
      await rm(partial, { force: true }).catch(() => undefined);
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
      if (attempt < ATTEMPTS) continue;
      // On a read-only disk, `mkdir` says only that the folder is not there. This says why.
      await access(root, constants.W_OK);
      throw error;
    }
  }
}
