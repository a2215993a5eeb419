import { stat } from "node:fs/promises";
import { sep } from "node:path";
import { type Addition, type Entry, SOURCE_FIELDS } from "./entry.ts";
import { datasetName, isSoftFile } from "./file-names.ts";
import { InputError } from "./input-error.ts";
import { fold } from "./labels.ts";
import { withAdditions, withSampleFlags } from "./sample-flags.ts";
import { scanFolder } from "./scan-folder.ts";
import { expandRemote } from "./sources/expand-remote.ts";
import { normalSource, resolvePaths } from "./sources/normal-source.ts";
import { sourceKind } from "./sources/source-kind.ts";
import { uniqueNames } from "./unique-names.ts";
import { list } from "./wording.ts";

export type NamedEntry = Entry & { name: string };
export type EntrySettings = Omit<Entry, "source">;

/** The files that an entry names besides its table. */
export function otherFiles(entry: Entry): string[] {
  return SOURCE_FIELDS.flatMap((field) => (field === "source" ? [] : (entry[field] ?? [])));
}

const CATALOG_FILE = /\.(ya?ml|json)$/i;

export interface SourceFilters {
  /** Of cumida and of catalogs, only the datasets of these tissues. */
  tissues?: readonly string[];
  /** A folder or file that this refuses is not looked into. It stays one entry, which fails when it is loaded. */
  mayRead?(path: string): Promise<boolean>;
}

export function isLocal(source: string): boolean {
  return sourceKind(source) === "file";
}

/** One entry for each dataset, with absolute paths and a name of its own. `settings` override a catalog's. */
export async function expandSources(
  sources: readonly string[],
  { exclude, setAside, ...settings }: EntrySettings,
  { tissues, mayRead }: SourceFilters = {},
): Promise<NamedEntry[]> {
  const entries: Entry[] = [];
  const listed = new Set<Entry>();
  const additions: Addition[] = [];
  for (const typed of sources) {
    const source = normalSource(typed, ".");
    if (isLocal(source) && !(await stat(source).catch(() => undefined))) {
      throw new InputError(`There is no file or folder ${typed}.`);
    }
    const isCatalog = CATALOG_FILE.test(source);
    if (isCatalog && !isLocal(source)) throw new InputError("A catalog must be a local file. Download it first.");
    const given = isCatalog ? await (await import("./read-catalog.ts")).readCatalog(typed) : [{ source }];
    for (const entry of given) {
      if ("dataset" in entry) {
        additions.push(entry);
        continue;
      }
      for (const dataset of await expandEntry(resolvePaths({ ...entry, ...settings }, "."), mayRead)) {
        entries.push(dataset);
        if (isCatalog || source === "cumida") listed.add(dataset);
      }
    }
  }
  const chosen = tissues?.length ? new Set(ofTissues([...listed], tissues)) : listed;
  const named = withNames(entries.filter((entry) => chosen.has(entry) || !listed.has(entry)));
  return withSampleFlags(withAdditions(named, additions, withNames(entries)), { exclude, setAside });
}

/** A catalog's file that is missing stays an entry, so that it fails alone. */
async function expandEntry(entry: Entry, mayRead: SourceFilters["mayRead"]): Promise<Entry[]> {
  if (!isLocal(entry.source)) return expandRemote(entry);
  const isRefused = async ({ source }: Entry): Promise<boolean> => (await mayRead?.(source)) === false;
  if (await isRefused(entry)) return [entry];
  const isFolder = (await stat(entry.source).catch(() => undefined))?.isDirectory();
  const tables = isFolder ? await scanFolder(entry, otherFiles(entry), mayRead) : [entry];
  return (
    await Promise.all(tables.map(async (table) => ((await isRefused(table)) ? table : byPlatform(table))))
  ).flat();
}

/** A series' family file holds a dataset for each of its platforms. One that can't be read fails later, alone. */
async function byPlatform(entry: Entry): Promise<Entry[]> {
  if (entry.platform || !isSoftFile(entry.source)) return [entry];
  const { familyPlatforms } = await import("./formats/read-soft-family.ts");
  const platforms = await familyPlatforms(entry.source).catch(() => []);
  const name = entry.name ?? datasetName(entry.source);
  return platforms.length > 1
    ? platforms.map((platform) => ({ ...entry, platform, name: `${name}-${platform}` }))
    : [entry];
}

/** Drops repeats, and gives each entry a name of its own. */
export function withNames(entries: Entry[]): NamedEntry[] {
  const distinct = [...new Map(entries.map((entry) => [JSON.stringify(entry), entry])).values()];
  const names = uniqueNames(
    distinct.map((entry) => ({
      name: entry.name ?? datasetName(entry.source),
      // Only the end of the path, so that a moved project keeps its names.
      identity: JSON.stringify([entry.source.split(sep).slice(-2), entry.label, entry.classes]),
    })),
  );
  return distinct.map((entry, index) => ({ ...entry, name: names[index] }));
}

/** The entries of these tissues. A tissue that none has is a slip, and would silently shorten the run. */
function ofTissues(entries: Entry[], tissues: readonly string[]): Entry[] {
  const known = [...new Set(entries.flatMap(({ tissue }) => tissue ?? []))];
  if (known.length === 0) throw new InputError("--tissue chooses from cumida, or from a catalog that states tissues.");
  const unknown = tissues.filter((tissue) => !known.some((name) => fold(name) === fold(tissue)));
  if (unknown.length > 0) {
    throw new InputError(`--tissue: no dataset has the tissue ${list(unknown)}. The tissues are ${known.join(", ")}.`);
  }
  const wanted = new Set(tissues.map(fold));
  return entries.filter(({ tissue }) => tissue !== undefined && wanted.has(fold(tissue)));
}
