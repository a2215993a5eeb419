import { access, constants, stat } from "node:fs/promises";
import pMap from "p-map";
import { SOURCE_FIELDS } from "../catalog/entry.ts";
import { isLocal, type NamedEntry } from "../catalog/expand-sources.ts";
import { classFileBeside } from "../catalog/file-names.ts";
import { count } from "../catalog/wording.ts";
import { buildId, VERSION } from "../infra/package-files.ts";
import type { Options } from "../steps/index.ts";
import type { RunOptions } from "../steps/options.ts";
import { keepFile } from "../store/files.ts";
import { keys } from "../store/keys.ts";
import { prepareForWriting, type Store } from "../store/store.ts";
import { type DatasetRequest, manifestCodec } from "../store/tables/run.ts";

const UPLOADS_AT_ONCE = 4;

export interface RunRequest {
  entries: NamedEntry[];
  options: RunOptions;
}

/** The hash of each local file that has been copied into the store, by its path. */
export type Uploads = Map<string, string>;

/** A run's label in Temporal's UI. */
export function summarise(datasets: number, { steps }: Options): string {
  return `${count(datasets, "dataset")}: ${steps.join(", ")}`;
}

/** `upload` copies local files into the store, for workers that don't share this disk. */
export async function createRun(store: Store, run: string, request: RunRequest, upload: boolean): Promise<void> {
  await prepareForWriting(store);
  const uploads: Uploads = upload ? await uploadAll(store, request.entries.flatMap(localFiles)) : new Map();
  await writeManifest(store, run, request, uploads);
}

/** The manifest is all that a run's workflow needs. */
export async function writeManifest(store: Store, run: string, request: RunRequest, hashes: Uploads): Promise<void> {
  const { entries, options } = request;
  const datasets = entries.map(
    (entry): DatasetRequest => ({
      name: entry.name,
      entry: JSON.stringify(entry),
      uploads: localFiles(entry).flatMap((source) => {
        const sha256 = hashes.get(source);
        return sha256 ? { source, sha256 } : [];
      }),
    }),
  );
  const started = new Date().toISOString();
  const manifest = { run, version: VERSION, build: buildId(), started, options: JSON.stringify(options), datasets };
  await store.write(keys.manifest(run), manifestCodec, manifest);
}

export function localFiles(entry: NamedEntry): string[] {
  return [
    ...SOURCE_FIELDS.flatMap((field) => entry[field] ?? []),
    ...[entry.source, entry.cohort ?? []].flat().flatMap(classFileBeside),
  ].filter(isLocal);
}

/** A file that is missing or unreadable is passed over here, so that only its own dataset fails. */
export async function uploadAll(store: Store, paths: string[]): Promise<Uploads> {
  const hashes = new Map<string, string>();
  async function upload(path: string): Promise<void> {
    const file = await access(path, constants.R_OK)
      .then(() => stat(path))
      .catch(() => undefined);
    if (file?.isFile()) hashes.set(path, await keepFile(store, path));
  }
  await pMap(new Set(paths), upload, { concurrency: UPLOADS_AT_ONCE });
  return hashes;
}
