import { readFile } from "node:fs/promises";
import { InputError } from "../../catalog/input-error.ts";
import { cumidaAddress, dataSetAddress, matrixFolderAddress } from "../../catalog/sources/addresses.ts";
import { findCumida } from "../../catalog/sources/cumida.ts";
import { geoPlatform, matrixFiles, parseGeo } from "../../catalog/sources/geo.ts";
import { remoteFileName, sourceKind } from "../../catalog/sources/source-kind.ts";
import { list } from "../../catalog/wording.ts";
import type { SourceContext } from "../loading/source-file.ts";
import { download, type Wanted } from "./download.ts";
import { ContentError } from "./errors.ts";

/** A page that lists files is read whole. */
export const PAGE_BYTES = 10e6;

interface SeriesFiles {
  platform?: string;
  parts: Wanted[];
}

/** The one file that a remote source stands for. */
export async function locateRemote(source: string, context: SourceContext): Promise<Wanted> {
  const at = (address: string): Wanted => ({ address, name: remoteFileName(address) });
  if (source === "cumida") throw new InputError("One table is needed here: write cumida:NAME.");
  if (sourceKind(source) === "question") throw new InputError("One table is needed here, and find: gives many.");
  if (sourceKind(source) === "cumida") return at(cumidaAddress(findCumida(source)));
  if (sourceKind(source) !== "geo") return at(source);
  const { accession } = parseGeo(source);
  if (accession.startsWith("GDS")) return at(dataSetAddress(accession));
  const parts = await locateParts(source, context);
  if (parts.length === 1) return parts[0];
  throw new InputError(`One file is needed here, and ${accession} comes in ${parts.length} parts.`);
}

/** The matrix file of one platform of a series, or its parts. */
export async function locateParts(source: string, context: SourceContext): Promise<Wanted[]> {
  const { accession, platform } = parseGeo(source);
  const files = await seriesFiles(accession, platform, context);
  if (files.length === 1) return files[0].parts;
  const choices = files.map((file) => `geo:${accession}-${file.platform}`);
  throw new InputError(`${accession} has several platforms. Name one: ${list(choices, String)}.`);
}

/** A series' matrix files, platform by platform, or only those of `platform`. */
export async function seriesFiles(
  accession: string,
  platform: string | undefined,
  context: SourceContext,
): Promise<SeriesFiles[]> {
  const folder = matrixFolderAddress(accession);
  async function listed(path: string): Promise<SeriesFiles[]> {
    const files = matrixFiles(await readFile(path, "utf8"), accession);
    if (files.length === 0) throw new ContentError("the server's page lists no series matrix.");
    return files.map(({ platform, names }) => ({
      platform,
      parts: names.map((name) => ({ name, address: folder + name })),
    }));
  }
  const check = async (path: string): Promise<void> => void (await listed(path));
  const listing = await download({ address: folder, name: accession, check, limits: { bytes: PAGE_BYTES } }, context);
  const files = await listed((await listing.fetch()).path);
  const wanted = geoPlatform(platform);
  const chosen = files.filter((file) => !wanted || !file.platform || file.platform === wanted);
  if (chosen.length > 0) return chosen;
  const platforms = files.flatMap((file) => file.platform ?? []);
  throw new InputError(`${accession} has no platform ${wanted}. Its platforms are ${list(platforms, String)}.`);
}
