import { entrySchema } from "../../catalog/entry.ts";
import { withScratch } from "../../infra/scratch.ts";
import { keys } from "../../store/keys.ts";
import { loadedCodec } from "../../store/tables/run.ts";
import { readManifest } from "../read-manifest.ts";
import type { Context } from "../runtime/context.ts";
import type { DatasetJob } from "../runtime/jobs.ts";
import { loadPlatforms } from "./load-platforms.ts";

/** Loads one entry of a run's manifest, and records its arrays for the run. */
export async function loadDataset({ run, index }: DatasetJob, context: Context): Promise<void> {
  const { options, datasets } = await readManifest(context.store, run);
  const { name, entry, uploads } = datasets[index];
  await withScratch(async (scratch) => {
    const named = { ...entrySchema.parse(JSON.parse(entry)), name };
    const sources = { ...context, run, uploads, scratch, refresh: named.refresh };
    const { loaded, fault } = await loadPlatforms(named, options, sources);
    await context.store.write(keys.dataset(run, index), loadedCodec, loaded);
    if (fault) throw fault;
  });
}
