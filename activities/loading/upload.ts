import { stat } from "node:fs/promises";
import { sep } from "node:path";
import pMap from "p-map";
import { isLocal, type NamedEntry, otherFiles } from "../../catalog/expand-sources.ts";
import { classFileBeside } from "../../catalog/file-names.ts";
import { findSampleFiles, type MayRead } from "../../catalog/find-sample-files.ts";
import { InputError } from "../../catalog/input-error.ts";
import { hashFile, keepFile } from "../../store/files.ts";
import { keys } from "../../store/keys.ts";
import { withScratch } from "../../store/scratch.ts";
import type { Store } from "../../store/store.ts";
import type { DatasetRequest } from "../../store/tables/run.ts";
import { MANY_DATASETS } from "../../store/tables/settled.ts";
import { takeSnapshot } from "./snapshot.ts";

const UPLOADS_AT_ONCE = 4;

/** The hash of each local file that has been copied into the store, by its path. */
export type Uploads = Map<string, string>;

/** Copies the entries' local files into the store, for workers that don't share this disk. */
export async function uploadAll(store: Store, entries: NamedEntry[], mayRead: MayRead = () => true): Promise<Uploads> {
  const paths = await pMap(entries, (entry) => localFiles(entry, mayRead), { concurrency: UPLOADS_AT_ONCE });
  const hashes: Uploads = new Map();
  // One listing saves fetching each copy to check it. A worker that finds one damaged removes it.
  const listed = entries.length < MANY_DATASETS ? [] : await store.objects.list("files");
  const keptSizes = new Map(listed.map(({ key, size }) => [key, size]));
  const sizes = new Set(keptSizes.values());
  async function upload(path: string): Promise<void> {
    const file = await stat(path).catch(() => undefined);
    if (!file?.isFile()) return;
    const sha256 = sizes.has(file.size) && (await hashFile(path).catch(() => undefined));
    if (sha256 && keptSizes.get(keys.file(sha256)) === file.size) return void hashes.set(path, sha256);
    await withScratch(async (scratch) =>
      hashes.set(path, await keepFile(store, (await takeSnapshot(path, scratch)).path)),
    )
      // A file that can't be read is passed over here, so that only its own dataset fails.
      .catch((error: unknown) => (error instanceof InputError ? undefined : Promise.reject(error)));
  }
  await pMap(new Set(paths.flat()), upload, { concurrency: UPLOADS_AT_ONCE });
  return hashes;
}

/** The uploads that an entry names, or that lie in a folder which it names. */
export function uploadsOf(entry: NamedEntry, hashes: Uploads): DatasetRequest["uploads"] {
  const named = namedFiles(entry);
  const folders = tablesOf(entry).filter((table) => !hashes.has(table));
  const inFolders = folders.flatMap((folder) => [...hashes.keys()].filter((path) => path.startsWith(folder + sep)));
  return [...new Set([...named, ...inFolders])].flatMap((source) => {
    const sha256 = hashes.get(source);
    return sha256 ? { source, sha256 } : [];
  });
}

function tablesOf({ source, cohort }: NamedEntry): string[] {
  return [source, cohort ?? []].flat().filter(isLocal);
}

function namedFiles(entry: NamedEntry): string[] {
  return [entry.source, ...otherFiles(entry), ...tablesOf(entry).flatMap(classFileBeside)].filter(isLocal);
}

export async function localFiles(entry: NamedEntry, mayRead: MayRead): Promise<string[]> {
  const named = namedFiles(entry);
  const paths: string[] = [];
  for (const path of named) if (await mayRead(path)) paths.push(path);
  for (const table of tablesOf(entry).filter((path) => paths.includes(path))) {
    if ((await stat(table).catch(() => undefined))?.isFile()) continue;
    paths.push(...(await findSampleFiles(table, (path) => !named.includes(path) && mayRead(path))).chosen);
  }
  return paths;
}
