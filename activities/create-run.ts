import type { NamedEntry } from "../catalog/expand-sources.ts";
import type { Search } from "../catalog/find/finding.ts";
import { count } from "../catalog/wording.ts";
import { buildId, VERSION } from "../infra/package-files.ts";
import type { Options } from "../steps/index.ts";
import type { RunOptions } from "../steps/options.ts";
import { withClaim } from "../store/claims.ts";
import { keys } from "../store/keys.ts";
import { prepareForWriting, type Store } from "../store/store.ts";
import { type Manifest, manifestCodec } from "../store/tables/run.ts";
import { type Uploads, uploadAll, uploadsOf } from "./loading/upload.ts";

export interface RunRequest {
  entries: NamedEntry[];
  options: RunOptions;
  schedule?: string;
  searches?: Search[];
}

/** A run's label in Temporal's UI. */
export function summarise(datasets: number, { steps }: Options): string {
  return `${count(datasets, "dataset")}: ${steps.join(", ")}`;
}

/** `upload` copies local files into the store, for workers that don't share this disk. */
export async function createRun(store: Store, run: string, request: RunRequest, upload: boolean): Promise<void> {
  await prepareForWriting(store);
  // Until the manifest names them, the uploads would be garbage to `prune`.
  await withClaim(store.objects, "intake", async () => {
    await writeManifest(store, run, request, upload ? await uploadAll(store, request.entries) : new Map());
  });
}

/** The manifest is all that a run's workflow needs. */
export async function writeManifest(store: Store, run: string, request: RunRequest, hashes: Uploads): Promise<void> {
  const manifest = { run, started: new Date().toISOString(), ...describeRequest(request, hashes) };
  await store.write(keys.manifest(run), manifestCodec, manifest);
}

export function describeRequest(request: RunRequest, hashes: Uploads = new Map()): Omit<Manifest, "run" | "started"> {
  const { entries, options, schedule, searches } = request;
  const datasets = entries.map((entry) => ({
    name: entry.name,
    entry: JSON.stringify(entry),
    uploads: uploadsOf(entry, hashes),
  }));
  return { version: VERSION, build: buildId(), schedule, options: JSON.stringify(options), datasets, searches };
}
