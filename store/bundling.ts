import { type Bundle, findBundle, keyInside, writeBundle } from "./bundles.ts";
import { keys } from "./keys.ts";
import { memoryObjects } from "./memory-objects.ts";
import type { Store } from "./store.ts";

export interface Bundling {
  /** It holds what is written in memory, and finds results in the array's earlier bundles too. */
  store: Store;
  /** Writes the new results as one object. The function gives the key under which any reader finds a result. */
  finish(): Promise<(key: string) => string>;
}

/** For one of very many small arrays, whose dozens of results would each cost a disk block or a request. */
export async function startBundling(store: Store, array: string): Promise<Bundling> {
  const places = new Map<string, { bundle: string; bytes: Uint8Array }>();
  const note = (key: string, bundle?: Bundle): void =>
    bundle?.forEach((bytes, inner) => void places.set(inner, { bundle: key, bytes }));
  for (const { key } of await store.objects.list(keys.bundles(array))) note(key, await findBundle(store, key));
  const layer = memoryObjects({
    ...store.objects,
    get: async (key) => places.get(key)?.bytes ?? store.objects.get(key),
  });
  return {
    store: store.view({ objects: layer }),
    async finish() {
      const fresh: Bundle = new Map();
      for (const { key } of await layer.walk("")) {
        const bytes = (await layer.get(key)) as Uint8Array;
        if (key.startsWith("results/")) fresh.set(key, bytes);
        else await store.objects.put(key, bytes);
      }
      const key = keys.bundle(array, [...fresh.keys()]);
      if (fresh.size > 0) await writeBundle(store, key, fresh);
      note(key, fresh);
      return (result) => {
        const place = places.get(result);
        return place ? keyInside(place.bundle, result) : result;
      };
    },
  };
}
