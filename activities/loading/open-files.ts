import { basename, relative, sep } from "node:path";
import type { Entry } from "../../catalog/entry.ts";
import { otherFiles } from "../../catalog/expand-sources.ts";
import { classFileBeside } from "../../catalog/file-names.ts";
import { chooseSampleFiles, findSampleFiles } from "../../catalog/find-sample-files.ts";
import { checkShape } from "../../catalog/limits.ts";
import { parseGeo } from "../../catalog/sources/geo.ts";
import { sourceKind } from "../../catalog/sources/source-kind.ts";
import type { InputHash } from "../../store/tables/run.ts";
import { allowedPath } from "../../tasks/allowed-path.ts";
import { download } from "../downloads/download.ts";
import { locateParts } from "../downloads/locate-remote.ts";
import { ncbiCounts } from "../downloads/ncbi-counts.ts";
import { findSource, openSource } from "./open-source.ts";
import type { SourceContext, SourceFile } from "./source-file.ts";
import type { DatasetSources } from "./store-dataset.ts";

/** A table with the files that hold its classes. */
export async function openFiles(entry: Entry, context: SourceContext): Promise<DatasetSources> {
  const files = await openTable(entry, context);
  // A server is not asked for classes that a sheet gives.
  const places = entry.samples && sourceKind(entry.source) !== "file" ? [] : classFileBeside(entry.source);
  for (const beside of places) files.classes ??= await findSource(beside, context);
  if (entry.samples) files.samples = await openSource(entry.samples, context);
  return files;
}

async function openTable(entry: Entry, context: SourceContext): Promise<DatasetSources> {
  const { source } = entry;
  if (/^geo:GSE/i.test(source)) return openSeries(source, context);
  const paths = sourceKind(source) === "file" ? await sampleFilesOf(entry, context) : [];
  if (paths.length === 0) return { table: await openSource(source, context) };
  checkShape(paths.length, 0);
  const parts: SourceFile[] = [];
  for (const path of paths) {
    const file = await openSource(path, context);
    const name = relative(source, path).replaceAll(sep, "/");
    parts.push({ ...file, name, fetch: async () => ({ ...(await file.fetch()), name }) });
  }
  return wholeOf(basename(source), parts);
}

async function openSeries(source: string, context: SourceContext): Promise<DatasetSources> {
  const parts = [];
  for (const part of await locateParts(source, context)) parts.push(await download(part, context));
  const { accession } = parseGeo(source);
  const counts = await ncbiCounts(accession, parts[0], context);
  return parts.length === 1 && !counts ? { table: parts[0] } : { ...wholeOf(accession, parts), counts };
}

/** With parts, `table` only lends the whole its name. */
function wholeOf(name: string, parts: SourceFile[]): DatasetSources {
  const [first] = parts;
  return { table: { name, sha256: first.sha256, fetch: async () => ({ ...(await first.fetch()), name }) }, parts };
}

/** None, unless the source is a folder with a file for each sample. */
async function sampleFilesOf(entry: Entry, context: SourceContext): Promise<string[]> {
  const others = otherFiles(entry);
  const isOther = (path: string): boolean =>
    others.some((other) => other === path || (isInside(other, entry.source) && isInside(path, other)));
  const uploads = context.uploads.map(({ source }) => source).filter((path) => isInside(path, entry.source));
  const uploaded = uploads.filter((path) => !isOther(path));
  // Tables of the run's other datasets may lie in the same folder.
  const bytesOf = async (path: string): Promise<string> => (await (await openSource(path, context)).fetch()).path;
  if (uploaded.length > 0) return (await chooseSampleFiles(uploaded, bytesOf)).chosen;
  const mayRead = async (path: string): Promise<boolean> =>
    !isOther(path) && (await allowedPath(path, context)) !== undefined;
  return (await mayRead(entry.source)) ? (await findSampleFiles(entry.source, mayRead)).chosen : [];
}

function isInside(path: string, folder: string): boolean {
  return path.startsWith(folder + sep);
}

/** Each file that a dataset was read from. */
export function filesOf({ table, parts, counts, classes, samples }: DatasetSources): SourceFile[] {
  return [...(parts ?? [table]), counts, classes, samples].filter((file) => file !== undefined);
}

export function hashesOf(files: (InputHash | undefined)[]): InputHash[] {
  return files.flatMap((file) => (file ? { name: file.name, sha256: file.sha256 } : []));
}
