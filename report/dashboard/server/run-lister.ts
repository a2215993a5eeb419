import pMap from "p-map";
import type { RunListing } from "../../../page/payloads.ts";
import type { RunOptions } from "../../../steps/options.ts";
import { lruCache } from "../../../store/cache.ts";
import { keys } from "../../../store/keys.ts";
import { IN_PARALLEL } from "../../../store/objects.ts";
import type { Store } from "../../../store/store.ts";
import { endingCodec, manifestCodec } from "../../../store/tables/run.ts";
import { listRuns, runReader } from "../../run-reader.ts";
import type { RunState } from "../../run-state.ts";
import { isSilent } from "../data/overview.ts";

/** Each call of the result lists the store's runs, newest first. A run that has ended is read only once. */
export function runLister(store: Store): () => Promise<RunListing[]> {
  const ended = new Map<string, RunListing>();
  const readers = lruCache<() => Promise<RunState>>();

  async function stateOfUnended(run: string): Promise<RunListing["state"]> {
    const state = await (await readers(run, () => runReader(store, run)))();
    if (state.stage !== "loading" && state.stage !== "screening") return state.stage;
    return isSilent(state) ? "no worker" : "running";
  }

  async function describe(run: string): Promise<RunListing | undefined> {
    const manifest = await store.find(keys.manifest(run), manifestCodec);
    if (!manifest) return undefined;
    const { steps }: RunOptions = JSON.parse(manifest.options);
    const ending = (await store.find(keys.ending(run), endingCodec))?.state;
    const listing: RunListing = {
      run,
      started: manifest.started,
      datasets: manifest.datasets.map(({ name }) => name),
      steps,
      state: ending ?? (await stateOfUnended(run)),
    };
    if (ending) ended.set(run, listing);
    return listing;
  }

  return async () => {
    const runs = await listRuns(store);
    const listings = await pMap(runs, (run) => ended.get(run) ?? describe(run), IN_PARALLEL);
    return listings.filter((listing) => listing !== undefined);
  };
}
