import { resolve } from "node:path";
import { tableFromIPC, tableToIPC } from "apache-arrow";
import { InputError } from "../catalog/input-error.ts";
import type { Codec } from "./codec.ts";
import { DamageError, FormatError } from "./errors.ts";
import { folderObjects } from "./folder-objects.ts";
import type { Objects } from "./objects.ts";
import { BLANK_SEAL, isIntact, seal } from "./seal.ts";

export const STORE_FORMAT = 2;

/** Sealed Arrow files under keys. */
export interface Store {
  location: string;
  objects: Objects;
  /** Nothing, if the object is missing or damaged. */
  find<T>(key: string, codec: Codec<T>): Promise<T | undefined>;
  /** Throws a DamageError, if the object is missing or damaged. */
  read<T>(key: string, codec: Codec<T>): Promise<T>;
  write<T>(key: string, codec: Codec<T>, value: T): Promise<void>;
  holdsIntact(key: string): Promise<boolean>;
}

/** `location` is a folder or `s3://BUCKET/PREFIX`. Nothing is read or written yet. */
export async function openStore(location: string): Promise<Store> {
  checkLocation(location);
  const objects = location.startsWith("s3://")
    ? (await import("./s3-objects.ts")).s3Objects(location)
    : folderObjects(resolve(location));
  return storeOn(location, objects);
}

export function storeOn(location: string, objects: Objects): Store {
  async function intactBytes(key: string): Promise<Uint8Array | undefined> {
    const bytes = await objects.get(key);
    return bytes && isIntact(key, bytes) ? bytes : undefined;
  }

  async function find<T>(key: string, codec: Codec<T>): Promise<T | undefined> {
    const bytes = await intactBytes(key);
    if (!bytes) return undefined;
    const table = tableFromIPC(bytes);
    refuseNewer(location, Number(table.schema.metadata.get("matryoshka.format")));
    return codec.decode(table);
  }

  return {
    location,
    objects,
    find,
    async read(key, codec) {
      const value = await find(key, codec);
      if (value === undefined) throw new DamageError(`The stored object ${key} is missing or damaged.`);
      return value;
    },
    write(key, codec, value) {
      const table = codec.encode(value);
      table.schema.metadata.set("matryoshka.format", String(STORE_FORMAT)).set("matryoshka.seal", BLANK_SEAL);
      return objects.put(key, seal(key, tableToIPC(table, "file")));
    },
    holdsIntact: async (key) => Boolean(await intactBytes(key)),
  };
}

/** The message does not quote the location, which may hold a password. */
function checkLocation(location: string): void {
  if (location.trim() === "" || (/^\w+:\/\//.test(location) && !/^s3:\/\/[\w.-]+(\/[^?@]*)?$/.test(location))) {
    throw new InputError(
      "--store must be a folder or s3://BUCKET/PREFIX. An S3 server's address goes in AWS_ENDPOINT_URL, " +
        "and its keys in the usual AWS settings.",
    );
  }
}

/** The store's format is the name of an empty object, so it has no content to damage. False for a new store. */
export async function checkFormat(store: Store): Promise<boolean> {
  const markers = await store.objects.list("format");
  for (const { key } of markers) refuseNewer(store.location, Number(key.slice("format/".length)));
  return markers.length > 0;
}

export async function prepareForWriting(store: Store): Promise<void> {
  await checkFormat(store);
  await store.objects.put(`format/${STORE_FORMAT}`, new Uint8Array());
}

function refuseNewer(location: string, format: number): void {
  if (format > STORE_FORMAT) {
    throw new FormatError(
      `The store ${location} has format ${format}, and this version of Matryoshka reads format ${STORE_FORMAT}. ` +
        "Upgrade Matryoshka, or name another store.",
    );
  }
}
