import { serverOf } from "../../catalog/sources/server-of.ts";
import { keys } from "../../store/keys.ts";
import type { Store } from "../../store/store.ts";
import { loadedCodec } from "../../store/tables/run.ts";
import type { DatasetJob, Page } from "../../tasks/jobs.ts";
import { readManifest } from "../read-manifest.ts";
import { allIntact, pageOf } from "./page.ts";

/** The datasets that are not loaded yet, failed for a passing cause, or have been damaged since. */
export async function pendingDatasets(store: Store, run: string, from: number): Promise<Page<DatasetJob>> {
  const { datasets } = await readManifest(store, run);
  return pageOf(datasets, from, async ({ name, entry }, index) => {
    const loaded = await store.find(keys.dataset(run, index), loadedCodec);
    const settled = loaded && (loaded.failure ? loaded.failure.permanent : await allIntact(store, loaded.objects));
    const mayRecover = loaded?.failedParts?.some(({ failure }) => !failure.permanent);
    return settled && !mayRecover ? undefined : { run, name, index, server: serverOf(JSON.parse(entry)) };
  });
}
