import { gunzipSync, gzipSync } from "node:zlib";
import * as z from "zod";
import { type Codec, recordOf } from "./codec.ts";
import { bytesSchema } from "./columns.ts";

/** The part of a store that bundles need: the store itself reads through this file. */
interface Store {
  find<T>(key: string, codec: Codec<T>): Promise<T | undefined>;
  write<T>(key: string, codec: Codec<T>, value: T): Promise<void>;
}

/** Joins a bundle's key and a result's into one that any reader of the store can use. */
const INSIDE = "#";

/** Many small objects as one. They are compressed together, since most of their bytes are like each other's. */
const bundleCodec = recordOf(z.object({ keys: z.array(z.string()), sizes: z.array(z.int()), gzipped: bytesSchema }));

export type Bundle = Map<string, Uint8Array>;

export const keyInside = (bundle: string, key: string): string => bundle + INSIDE + key;

/** The object that has to exist for a key to be read, and the key within it if that object is a bundle. */
export const partsOf = (key: string): [string, string?] =>
  key.startsWith("bundles/") ? (key.split(INSIDE) as [string, string?]) : [key];

export const containerOf = (key: string): string => partsOf(key)[0];

export function writeBundle(store: Store, key: string, bundle: Bundle): Promise<void> {
  const parts = [...bundle.values()];
  const gzipped = gzipSync(Buffer.concat(parts), { level: 1 });
  return store.write(key, bundleCodec, { keys: [...bundle.keys()], sizes: parts.map(({ length }) => length), gzipped });
}

export async function findBundle(store: Store, key: string): Promise<Bundle | undefined> {
  const stored = await store.find(key, bundleCodec);
  if (!stored) return undefined;
  const bytes = gunzipSync(stored.gzipped);
  let end = 0;
  return new Map(
    stored.keys.map((inner, index) => {
      const start = end;
      end += stored.sizes[index];
      // A copy, because Arrow needs its buffers aligned.
      return [inner, new Uint8Array(bytes.subarray(start, end))];
    }),
  );
}
