import pMap from "p-map";
import { listRuns } from "../../report/run-reader.ts";
import { withClaim } from "../../store/claims.ts";
import { keys } from "../../store/keys.ts";
import { IN_PARALLEL } from "../../store/objects.ts";
import type { Store } from "../../store/store.ts";
import { endingCodec, loadedCodec, type Manifest, manifestCodec } from "../../store/tables/run.ts";
import { MANY_DATASETS } from "../../store/tables/settled.ts";
import { type Context, localContext } from "../../tasks/context.ts";
import type { Page } from "../../tasks/jobs.ts";
import { pendingDatasets } from "../bookkeeping/pending-datasets.ts";
import { pendingSubjects } from "../bookkeeping/pending-jobs.ts";
import { downloadsOf, reuseDatasets, timesWritten } from "./reuse-datasets.ts";
import { hasSameInputs } from "./same-inputs.ts";

/** Every new run pays for this search. An older run's results are found too, but by a worker. */
const RUNS_SEARCHED = 8;

type Asked = Pick<Manifest, "build" | "options" | "datasets">;

const asText = ({ build, options, datasets }: Asked): string =>
  JSON.stringify([build, options, datasets.map(({ entry, index }) => [entry, index])]);

/** A recent run that finished with the same entries, options and build. Its input files may have changed since. */
export async function findRepeated(store: Store, asked: Asked): Promise<string | undefined> {
  const runs = (await listRuns(store)).slice(0, RUNS_SEARCHED);
  async function isSame(run: string): Promise<boolean> {
    const manifest = await store.find(keys.manifest(run), manifestCodec);
    if (!manifest || asText(manifest) !== asText(asked)) return false;
    return (await store.find(keys.ending(run), endingCodec))?.state === "finished";
  }
  return runs[(await pMap(runs, isSame, IN_PARALLEL)).indexOf(true)];
}

/**
 * Takes over the unchanged datasets of the run that this one repeats, and then asks what each stage of the workflow
 * would ask. True if none has a job. It computes nothing, and the workflow can carry on from whatever it has written.
 */
export function settleRepeat(store: Store, run: string, earlier: string): Promise<boolean> {
  const context = localContext(store);
  return withClaim(store.objects, "intake", async () => {
    const manifest = await store.read(keys.manifest(run), manifestCodec);
    if (manifest.datasets.length < MANY_DATASETS) await copyLoads(manifest, earlier, context);
    else await reuseDatasets({ run, name: "unchanged datasets" }, context);
    if (await hasJobs((from) => pendingDatasets(store, { run, from }))) return false;
    for (const stage of ["answers", "arrays", "groups"] as const) {
      if (await hasJobs((from) => pendingSubjects(store, { run, stage, from }))) return false;
    }
    return true;
  });
}

async function hasJobs(list: (from: number) => Promise<Page<unknown>>, from = 0): Promise<boolean> {
  const { jobs, next } = await list(from);
  return jobs.length > 0 || (next !== undefined && hasJobs(list, next));
}

/** Gives the run what the earlier one made of each entry, if loading it again would read the very same files. */
async function copyLoads({ run, datasets }: Manifest, earlier: string, context: Context): Promise<void> {
  const { store } = context;
  const listed = await store.objects.list(keys.datasets(earlier));
  for (const [index, request] of datasets.entries()) {
    const own = listed.find(({ key }) => key === keys.dataset(earlier, index));
    const loaded = own && (await store.find(own.key, loadedCodec));
    if (!own || !loaded || loaded.failure || loaded.failedParts?.length) continue;
    const written = await timesWritten(store, downloadsOf(loaded));
    const isCurrent = downloadsOf(loaded).every((key) => (written.get(key) ?? Infinity) <= own.modified);
    if (isCurrent && (await hasSameInputs(request, loaded, context))) {
      await store.write(keys.dataset(run, index), loadedCodec, loaded);
    }
  }
}
