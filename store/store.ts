import { resolve } from "node:path";
import { type Table, tableFromIPC, tableToIPC } from "apache-arrow";
import { max } from "d3-array";
import { InputError } from "../catalog/input-error.ts";
import { type Bundle, containerOf, findBundle, partsOf } from "./bundles.ts";
import { lruCache } from "./cache.ts";
import type { Codec } from "./codec.ts";
import { DamageError, FormatError } from "./errors.ts";
import { folderObjects } from "./folder-objects.ts";
import type { Objects } from "./objects.ts";
import { BLANK_SEAL, isIntact, seal } from "./seal.ts";

export const STORE_FORMAT = 3;
/** A bundle never changes, and readers go array by array, a few at once. */
const BUNDLES_REMEMBERED = 8;
const ORIGIN = "matryoshka.origin";

/** Sealed Arrow files under keys. */
export interface Store {
  location: string;
  objects: Objects;
  /** The same for a store and its views, so that they share what is remembered in memory. */
  identity: object;
  /** Undefined if the object is missing or damaged. */
  find<T>(key: string, codec: Codec<T>): Promise<T | undefined>;
  /** Throws a DamageError, if the object is missing or damaged. */
  read<T>(key: string, codec: Codec<T>): Promise<T>;
  write<T>(key: string, codec: Codec<T>, value: T): Promise<void>;
  holdsIntact(key: string): Promise<boolean>;
  /** The keys that an object was made from, if its writer gave them. */
  originOf(key: string): Promise<string[]>;
  /** The store through other `objects`, or marking all that it writes with an `origin`. */
  view(changes: { objects?: Objects; origin?: string[] }): Store;
}

/** `location` is a folder or `s3://BUCKET/PREFIX`. Nothing is read or written yet. */
export async function openStore(location: string): Promise<Store> {
  checkLocation(location);
  const objects = location.startsWith("s3://")
    ? (await import("./s3-objects.ts")).s3Objects(location)
    : folderObjects(resolve(location));
  return storeOn(location, objects);
}

export function storeOn(location: string, objects: Objects, identity: object = {}, origin?: string[]): Store {
  const bundles = lruCache<Bundle | undefined>(BUNDLES_REMEMBERED, Boolean);
  const readBundle = (key: string) => bundles(key, () => findBundle(store, key));

  async function intactBytes(key: string): Promise<Uint8Array | undefined> {
    const [container, inner] = partsOf(key);
    const bytes = inner ? (await readBundle(container))?.get(inner) : await objects.get(key);
    return bytes && isIntact(inner ?? key, bytes) ? bytes : undefined;
  }

  async function findTable(key: string): Promise<Table | undefined> {
    const bytes = await intactBytes(key);
    const table = bytes && tableFromIPC(bytes);
    refuseNewer(location, Number(table?.schema.metadata.get("matryoshka.format")));
    return table;
  }

  const store: Store = {
    location,
    objects,
    identity,
    async find(key, codec) {
      const table = await findTable(key);
      return table && codec.decode(table);
    },
    async read(key, codec) {
      const value = await store.find(key, codec);
      if (value === undefined) throw new DamageError(`The stored object ${containerOf(key)} is missing or damaged.`);
      return value;
    },
    write(key, codec, value) {
      const table = codec.encode(value);
      const { metadata } = table.schema;
      if (origin) metadata.set(ORIGIN, origin.join(" "));
      metadata.set("matryoshka.format", String(STORE_FORMAT)).set("matryoshka.seal", BLANK_SEAL);
      return objects.put(key, seal(key, tableToIPC(table, "file")));
    },
    holdsIntact: async (key) => Boolean(await intactBytes(key)),
    originOf: async (key) => (await findTable(key))?.schema.metadata.get(ORIGIN)?.split(" ") ?? [],
    view: (changes) => storeOn(location, changes.objects ?? objects, identity, changes.origin ?? origin),
  };
  return store;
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

/** The store's format, or undefined for a new store. It is the name of an empty object, so it has no content to damage. */
export async function checkFormat(store: Store): Promise<number | undefined> {
  const format = max(await store.objects.list("format"), ({ key }) => Number(key.slice("format/".length)));
  refuseNewer(store.location, format ?? 0);
  return format;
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
