import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import pMap from "p-map";
import { mayBeSampleFile } from "./file-names.ts";
import { openSampleFile } from "./formats/sample-file-layout.ts";

const FILES_AT_ONCE = 8;

/** Whether a file or folder may be looked into. */
export type MayRead = (path: string) => Promise<boolean> | boolean;

export interface SampleFiles {
  /** One for each sample, all of one kind. */
  chosen: string[];
  /** With the other kinds that a tool writes for the same samples. */
  all: string[];
}

/** The files that hold one sample each: those directly in a folder, or else those of its subfolders. */
export async function findSampleFiles(folder: string, mayRead: MayRead): Promise<SampleFiles> {
  const direct = await sampleFilesIn([folder], mayRead);
  if (direct.chosen.length > 1) return direct;
  const nested = await sampleFilesIn(await listFolder(folder, "folders", mayRead), mayRead);
  return nested.chosen.length > direct.chosen.length ? nested : direct;
}

export async function sampleFilesIn(folders: string[], mayRead: MayRead): Promise<SampleFiles> {
  const paths = (await pMap(folders, (folder) => listFolder(folder, "files", mayRead), { concurrency: 1 })).flat();
  return chooseSampleFiles(paths);
}

/** `bytesOf` gives the place of a file's content, if that is not its path. */
export async function chooseSampleFiles(paths: string[], bytesOf = async (path: string) => path): Promise<SampleFiles> {
  async function rankOf(path: string): Promise<{ path: string; rank: number }[]> {
    const layout = await openSampleFile(await bytesOf(path)).catch(() => undefined);
    // Only its name tells salmon's file of genes from that of transcripts.
    return layout ? [{ path, rank: layout.rank - (/genes\.sf(\.gz)?$/.test(path) ? 0.5 : 0) }] : [];
  }
  const found = (await pMap(paths, rankOf, { concurrency: FILES_AT_ONCE })).flat();
  const sizes = new Map<number, number>();
  for (const { rank } of found) sizes.set(rank, (sizes.get(rank) ?? 0) + 1);
  // A kind that only some samples have would lose the others.
  const [best] = [...sizes].sort((first, second) => second[1] - first[1] || first[0] - second[0])[0] ?? [];
  const chosen = new Set(found.filter(({ rank }) => rank === best).map(({ path }) => path));
  const all = new Set(found.map(({ path }) => path));
  // An empty or damaged file that is named like the others must fail the table, and not just be missing from it.
  const endings = new Set([...chosen].map(endingOf));
  const isDamaged = (path: string): boolean => !all.has(path) && endings.has(endingOf(path)) && !isPlainTable(path);
  const damaged = chosen.size > 1 ? paths.filter(isDamaged) : [];
  return { chosen: [...chosen, ...damaged].sort(), all: [...all, ...damaged] };
}

/** `.genes.results` of `S1.genes.results`, and the whole of a name that a tool gives every sample's file. */
function endingOf(path: string): string {
  return /(abundance|ReadsPerGene)\..*|\.[a-z].*|$/.exec(basename(path))?.[0] ?? "";
}

/** An ending such as `.txt`, or none, says nothing: a sheet may have it too. */
function isPlainTable(path: string): boolean {
  return /^(\.(txt|csv|tsv|tab))?(\.gz)?$/.test(endingOf(path));
}

async function listFolder(folder: string, wanted: "files" | "folders", mayRead: MayRead): Promise<string[]> {
  const paths = [];
  for (const item of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    // Pipelines link to their results, so a link may be either.
    const fits = item.isSymbolicLink() || (wanted === "files" ? item.isFile() : item.isDirectory());
    const path = join(folder, item.name);
    if (fits && mayBeSampleFile(item.name) && (await mayRead(path))) paths.push(path);
  }
  return paths.sort();
}
