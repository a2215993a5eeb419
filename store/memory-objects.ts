import { readFile } from "node:fs/promises";
import { Readable } from "node:stream";
import { type ObjectInfo, type Objects, prefixOf } from "./objects.ts";
import { type Store, storeOn } from "./store.ts";

/** Objects that end with the process. Whatever they lack is read from `below`, which is never changed or listed. */
export function memoryObjects(below?: Objects): Objects {
  const held = new Map<string, { bytes: Uint8Array; info: ObjectInfo }>();
  let writes = 0;

  async function put(key: string, bytes: Uint8Array): Promise<void> {
    held.set(key, { bytes, info: { key, version: String(writes++), size: bytes.length, modified: Date.now() } });
  }

  async function walk(folder: string): Promise<ObjectInfo[]> {
    const found = [...held.values()].flatMap(({ info }) => (info.key.startsWith(prefixOf(folder)) ? info : []));
    return found.sort((first, second) => (first.key < second.key ? -1 : 1));
  }

  async function deleteAll(keys: string[]): Promise<void> {
    for (const key of keys) held.delete(key);
  }

  return {
    get: async (key) => held.get(key)?.bytes ?? below?.get(key),
    async stream(key, take) {
      const bytes = held.get(key)?.bytes;
      return bytes ? take(Readable.from([bytes])) : below?.stream(key, take);
    },
    has: async (key) => held.has(key) || Boolean(await below?.has(key)),
    put,
    putFile: async (key, path) => put(key, await readFile(path)),
    delete: (key) => deleteAll([key]),
    deleteAll,
    list: async (folder) => (await walk(folder)).filter(({ key }) => !key.includes("/", prefixOf(folder).length)),
    walk,
    dropUnfinished: async () => undefined,
  };
}

/** For the library and for `predict` with a panel file. */
export const memoryStore = (): Store => storeOn("memory", memoryObjects());

/** The store, with every write kept in memory: it may be read-only, and nothing of this work stays in it. */
export const withScratchLayer = (store: Store): Store => storeOn(store.location, memoryObjects(store.objects));
