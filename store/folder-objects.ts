import { copyFile, open, readdir, readFile, rmdir, stat, unlink, writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import pMap from "p-map";
import { storeError, writingError } from "./errors.ts";
import { IN_PARALLEL, type ObjectInfo, type Objects, prefixOf } from "./objects.ts";
import { PARTIAL, writeAtomically } from "./write-atomically.ts";

/** Writes are not synced to disk: an object that a power cut leaves torn fails its hash and is made again. */
export function folderObjects(root: string, blameAll?: typeof storeError): Objects {
  async function unlessMissing<T>(action: Promise<T>, blame = storeError): Promise<T | undefined> {
    try {
      return await action;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
      throw (blameAll ?? blame)(root, error);
    }
  }

  function put(key: string, write: (path: string) => Promise<void>): Promise<void> {
    return writeAtomically(root, key, write).catch((error: unknown) => {
      throw (blameAll ?? writingError)(root, error);
    });
  }

  async function describe(key: string): Promise<ObjectInfo[]> {
    const file = await unlessMissing(stat(join(root, key)));
    if (!file?.isFile()) return [];
    return [{ key, version: `${file.ino}-${file.mtimeMs}`, size: file.size, modified: file.mtimeMs }];
  }

  async function keysIn(folder: string, isDeep: boolean): Promise<string[]> {
    const found: string[][] = [];
    for (const entry of (await unlessMissing(readdir(join(root, folder), { withFileTypes: true }))) ?? []) {
      const key = prefixOf(folder) + entry.name;
      // Writes under way, and the files that a desktop leaves in any folder.
      if (entry.name.startsWith(".")) continue;
      if (!entry.isDirectory()) found.push([key]);
      else if (isDeep) found.push(await keysIn(key, true));
    }
    return found.flat();
  }

  const list = async (folder: string, isDeep: boolean): Promise<ObjectInfo[]> =>
    (await pMap((await keysIn(folder, isDeep)).sort(), describe, IN_PARALLEL)).flat();

  const remove = (key: string): Promise<void> => unlessMissing(unlink(join(root, key)), writingError);

  return {
    get: (key) => unlessMissing(readFile(join(root, key))),
    stream: (key, take) => unlessMissing(open(join(root, key)).then((file) => take(file.createReadStream()))),
    has: async (key) => (await describe(key)).length > 0,
    put: (key, bytes) => put(key, (partial) => writeFile(partial, bytes)),
    putFile: (key, path) => put(key, (partial) => copyFile(path, partial)),
    delete: remove,
    async deleteAll(keys) {
      await pMap(keys, remove, IN_PARALLEL);
      await removeEmptyFolders(root, keys);
    },
    list: (folder) => list(folder, false),
    walk: (folder) => list(folder, true),
    async dropUnfinished() {
      for (const name of (await unlessMissing(readdir(root))) ?? []) if (name.startsWith(PARTIAL)) await remove(name);
    },
  };
}

/** Removes the folders below `root` that held the files, if they are now empty. */
export async function removeEmptyFolders(root: string, files: string[]): Promise<void> {
  const folders = new Set<string>();
  for (const file of files) {
    for (
      let folder = posix.dirname(file);
      folder.length > 0 && !/^[./]$/.test(folder);
      folder = posix.dirname(folder)
    ) {
      folders.add(folder);
    }
  }
  // Inner ones first. Removal fails for a folder that is not empty.
  for (const folder of [...folders].sort().reverse()) await rmdir(join(root, folder)).catch(() => undefined);
}
