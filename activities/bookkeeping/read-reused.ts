import type { Store } from "../../store/store.ts";
import { MANY_DATASETS, readSettled, type SettledDataset } from "../../store/tables/settled.ts";
import { readManifest } from "../read-manifest.ts";

/** The datasets that the run has taken over whole, and which no round looks at. */
export async function readReused(store: Store, run: string): Promise<SettledDataset[]> {
  const { datasets } = await readManifest(store, run);
  return datasets.length < MANY_DATASETS ? [] : readSettled(store, run, ["reused"]);
}
