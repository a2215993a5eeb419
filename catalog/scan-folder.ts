import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Entry } from "./entry.ts";
import { datasetName, isTableFile, mayBeSampleFile } from "./file-names.ts";
import { findSampleFiles, type MayRead, sampleFilesIn } from "./find-sample-files.ts";
import { InputError } from "./input-error.ts";
import { list } from "./wording.ts";

/** `liver_samples`, with the name of its table, or just `samples`. */
const SHEET_NAME = /^(?:(.+?)[._ -])?(?:samples|sample[_ -]?sheet|metadata|coldata)$/i;

/**
 * An entry for each table in the folder `entry.source`, and one for the folder itself if it has a file for each sample.
 * A sample sheet that is named after a table goes with it. The files in `taken` have another use.
 */
export async function scanFolder(entry: Entry, taken: string[], mayRead: MayRead = () => true): Promise<Entry[]> {
  const inFolder = (name: string): string => join(entry.source, name);
  const isSheet = (name: string): boolean => SHEET_NAME.test(datasetName(name));
  const files = (await readdir(entry.source, { withFileTypes: true }))
    .filter((file) => !file.isDirectory() && isTableFile(file.name) && !taken.includes(inFolder(file.name)))
    .map(({ name }) => name)
    .sort();
  const isFree: MayRead = (path) => !taken.includes(path) && !isSheet(path) && mayRead(path);
  // Subfolders count only where the folder has no table of its own.
  const found = await (files.every(isSheet)
    ? findSampleFiles(entry.source, isFree)
    : sampleFilesIn([entry.source], isFree));
  if (found.chosen.length < 2) {
    if (files.length === 0) throw new InputError(`The folder ${entry.source} holds no table.`);
    return tableEntries(entry, files);
  }
  const ofSamples = new Set(found.all);
  const others = files.filter((name) => !ofSamples.has(inFolder(name)) && mayBeSampleFile(name));
  const sheets = others.length === 1 && !entry.samples ? others : others.filter(isSheet);
  if (sheets.length > 1 && !entry.samples) {
    throw new InputError(`${entry.source} has several sample sheets, ${list(sheets)}. Give one with --samples.`);
  }
  const samples = entry.samples ?? sheets.map(inFolder)[0];
  const rest = others.filter((name) => !sheets.includes(name));
  return [{ ...entry, ...(samples && { samples }) }, ...tableEntries(entry, rest)];
}

function tableEntries(entry: Entry, files: string[]): Entry[] {
  const inFolder = (name: string): string => join(entry.source, name);
  const sheetsOf = new Map<string, string[]>();
  const sheets = files.filter((name) => SHEET_NAME.test(datasetName(name)));
  const tables = files.filter((name) => !sheets.includes(name));
  for (const sheet of sheets) {
    const owner = SHEET_NAME.exec(datasetName(sheet))?.[1];
    const served = tables.filter((table) => (owner ? datasetName(table) === owner : tables.length === 1));
    for (const table of served) sheetsOf.set(table, [...(sheetsOf.get(table) ?? []), sheet]);
  }
  // A file that only has a sheet's name, such as all_samples.csv, is a table like any other.
  const used = new Set([...sheetsOf.values()].flat());
  return files
    .filter((name) => !used.has(name))
    .map((table) => {
      const own = entry.samples ? [] : (sheetsOf.get(table) ?? []);
      if (own.length > 1)
        throw new InputError(`${table} has several sample sheets, ${list(own)}. Give one with --samples.`);
      return { ...entry, source: inFolder(table), ...(own.length > 0 && { samples: inFolder(own[0]) }) };
    });
}
