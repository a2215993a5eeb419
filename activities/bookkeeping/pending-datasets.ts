import { serverOf } from "../../catalog/sources/server-of.ts";
import { keys } from "../../store/keys.ts";
import type { Store } from "../../store/store.ts";
import { loadedCodec } from "../../store/tables/run.ts";
import { MANY_DATASETS } from "../../store/tables/settled.ts";
import type { DatasetJob, Page } from "../../tasks/jobs.ts";
import { readManifest } from "../read-manifest.ts";
import { allIntact, pageOf } from "./page.ts";
import { readReused } from "./read-reused.ts";

/**
 * The datasets that are not loaded yet, failed for a passing cause, or have been damaged since. To one who `canReuse`,
 * the answer may be that `reuseDatasets` should come first.
 */
export async function pendingDatasets(
  store: Store,
  { run, from, canReuse }: { run: string; from: number; canReuse?: boolean },
): Promise<Page<DatasetJob> & { shouldReuse?: boolean }> {
  const { datasets } = await readManifest(store, run);
  if (canReuse && datasets.length >= MANY_DATASETS && !(await store.objects.has(keys.settled(run, "reused")))) {
    return { jobs: [], shouldReuse: true };
  }
  const reused = new Set((await readReused(store, run)).map(({ index }) => index));
  const own = [...datasets.entries()].filter(([index]) => !reused.has(index));
  return pageOf(own, from, async ([index, { name, entry }]) => {
    const loaded = await store.find(keys.dataset(run, index), loadedCodec);
    const settled = loaded && (loaded.failure ? loaded.failure.permanent : await allIntact(store, loaded.objects));
    const mayRecover = loaded?.failedParts?.some(({ failure }) => !failure.permanent);
    return settled && !mayRecover ? undefined : { run, name, index, server: serverOf(JSON.parse(entry)) };
  });
}
