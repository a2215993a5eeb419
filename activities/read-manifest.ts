import { buildId } from "../infra/package-files.ts";
import { optionsSchema, type RunOptions } from "../steps/options.ts";
import { lastPerStore } from "../store/cache.ts";
import { FormatError } from "../store/errors.ts";
import { keys } from "../store/keys.ts";
import type { Store } from "../store/store.ts";
import { type DatasetRequest, manifestCodec } from "../store/tables/run.ts";

interface RunRequest {
  options: RunOptions;
  datasets: DatasetRequest[];
}

const lastRun = lastPerStore<RunRequest>();

export function readManifest(store: Store, run: string): Promise<RunRequest> {
  return lastRun(store, run, async () => {
    const manifest = await store.find(keys.manifest(run), manifestCodec);
    if (!manifest) {
      throw new Error(
        `A worker finds no intact manifest of the run in its store, ${store.location}. ` +
          "Give the workers and the run the same --store.",
      );
    }
    if (manifest.build !== buildId()) {
      throw new FormatError(
        "The run was started by another version of Matryoshka. Repeat it with the workers' version.",
      );
    }
    return { options: optionsSchema.parse(JSON.parse(manifest.options)), datasets: manifest.datasets };
  });
}
