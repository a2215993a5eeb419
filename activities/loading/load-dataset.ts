import { entrySchema } from "../../catalog/entry.ts";
import { keys } from "../../store/keys.ts";
import { withScratch } from "../../store/scratch.ts";
import type { Store } from "../../store/store.ts";
import { loadedCodec } from "../../store/tables/run.ts";
import type { Context } from "../../tasks/context.ts";
import type { DatasetJob } from "../../tasks/jobs.ts";
import { readManifest } from "../read-manifest.ts";
import { loadPlatforms } from "./load-platforms.ts";

/** Loads one entry of a run's manifest, and records its arrays for the run. */
export async function loadDataset({ run, index }: DatasetJob, context: Context): Promise<void> {
  const { options, datasets } = await readManifest(context.store, run);
  const { name, entry, uploads } = datasets[index];
  const used = new Set<string>();
  const store = noting(context.store, used);
  await withScratch(async (scratch) => {
    const named = { ...entrySchema.parse(JSON.parse(entry)), name };
    const sources = { ...context, store, run, uploads, scratch, refresh: named.refresh };
    const { loaded, fault } = await loadPlatforms(named, options, sources);
    const listed = new Set(loaded.objects);
    const caches = [...used].filter((key) => !listed.has(key) && !/^(runs|partial)\//.test(key));
    await context.store.write(keys.dataset(run, index), loadedCodec, { ...loaded, caches });
    if (fault) throw fault;
  });
}

/** The store, adding each key that is read or written to `used`. */
function noting(store: Store, used: Set<string>): Store {
  const { get, put } = store.objects;
  const noted = (key: string): string => {
    used.add(key);
    return key;
  };
  return store.view({
    objects: { ...store.objects, get: (key) => get(noted(key)), put: (key, bytes) => put(noted(key), bytes) },
  });
}
