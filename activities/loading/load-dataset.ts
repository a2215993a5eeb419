import { entrySchema } from "../../catalog/entry.ts";
import { serverSettings } from "../../catalog/sources/addresses.ts";
import { contentId, keys } from "../../store/keys.ts";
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
  const [used, hashes] = [new Map<string, boolean>(), new Map<string, string>()];
  const store = noting(context.store, used);
  await withScratch(async (scratch) => {
    const named = { ...entrySchema.parse(JSON.parse(entry)), name };
    let hasMissed = false;
    const onMissed = (): void => {
      hasMissed = true;
    };
    const sources = { ...context, store, run, uploads, scratch, refresh: named.refresh, localFiles: hashes, onMissed };
    const { loaded, fault } = await loadPlatforms(named, options, sources);
    const listed = new Set(loaded.objects);
    const caches = [...used.keys()].filter((key) => !listed.has(key) && !/^(runs|partial)\//.test(key));
    // Each request to a server looks for a pause first.
    const hasAsked = [...used.keys()].some((key) => key.startsWith(keys.pauses(run)));
    const isComplete = !hasAsked || [...used].every(([key, exists]) => exists || !key.startsWith("downloads/"));
    const localFiles =
      isComplete && !hasMissed ? [...hashes].map(([source, sha256]) => ({ source, sha256 })) : undefined;
    const servers = contentId(serverSettings());
    await context.store.write(keys.dataset(run, index), loadedCodec, { ...loaded, caches, localFiles, servers });
    if (fault) throw fault;
  });
}

/** The store, adding each key that is read or written to `used`, with whether its object exists. */
function noting(store: Store, used: Map<string, boolean>): Store {
  const { objects } = store;
  async function get(key: string): Promise<Uint8Array | undefined> {
    const bytes = await objects.get(key);
    used.set(key, bytes !== undefined);
    return bytes;
  }
  function put(key: string, bytes: Uint8Array): Promise<void> {
    used.set(key, true);
    return objects.put(key, bytes);
  }
  return store.view({ objects: { ...objects, get, put } });
}
