import { stat } from "node:fs/promises";
import { SOURCE_FIELDS } from "../../catalog/entry.ts";
import type { NamedEntry } from "../../catalog/expand-sources.ts";
import { classFileBeside } from "../../catalog/file-names.ts";
import { serverSettings } from "../../catalog/sources/addresses.ts";
import { sourceKind } from "../../catalog/sources/source-kind.ts";
import { hashFile } from "../../store/files.ts";
import { contentId, keys } from "../../store/keys.ts";
import type { DatasetRequest, LoadedDataset } from "../../store/tables/run.ts";
import { allowedPath } from "../../tasks/allowed-path.ts";
import type { Context } from "../../tasks/context.ts";
import { localFiles } from "../loading/upload.ts";

/** Whether loading the entry now would read the very files that `loaded` came from. In any doubt, it would not. */
export async function hasSameInputs(
  request: DatasetRequest,
  loaded: LoadedDataset,
  context: Context,
): Promise<boolean> {
  const entry: NamedEntry = JSON.parse(request.entry);
  if (!loaded.localFiles || entry.refresh || loaded.servers !== contentId(serverSettings())) return false;
  try {
    const hashes = new Map(request.uploads.map(({ source, sha256 }) => [source, sha256]));
    for (const path of await localFiles(entry, async (path) => Boolean(await allowedPath(path, context)))) {
      if (hashes.has(path)) continue;
      const file = await stat(path);
      if (file.isFile()) hashes.set(path, await hashFile(path));
      else if (!file.isDirectory()) return false;
    }
    const isSame = ({ source, sha256 }: DatasetRequest["uploads"][number]): boolean => hashes.get(source) === sha256;
    return (
      hashes.size === loaded.localFiles.length &&
      loaded.localFiles.every(isSame) &&
      (await hasSameObjects(entry, loaded))
    );
  } catch {
    // Loading names the fault.
    return false;
  }
}

/** Other downloads are kept for good, but an object in S3 is asked for its version in every run. */
async function hasSameObjects(entry: NamedEntry, { caches }: LoadedDataset): Promise<boolean> {
  for (const source of SOURCE_FIELDS.flatMap((field) => entry[field] ?? [])) {
    if (sourceKind(source) !== "s3") continue;
    if (classFileBeside(source).length > 0) return false;
    const { address } = await (await import("../downloads/s3-remote.ts")).s3Remote(source);
    if (!caches?.includes(keys.download(address))) return false;
  }
  return true;
}
