import { readFile } from "node:fs/promises";
import * as z from "zod";
import { inFile } from "../../catalog/in-file.ts";
import { InputError } from "../../catalog/input-error.ts";
import { countsAddress, downloadPageAddress, linkedCountsAddress } from "../../catalog/sources/addresses.ts";
import { countsFile, humanCountsFile } from "../../catalog/sources/geo.ts";
import { recordOf } from "../../store/codec.ts";
import { keys } from "../../store/keys.ts";
import type { SourceContext, SourceFile } from "../loading/source-file.ts";
import { download, isKept } from "./download.ts";
import { ChallengeError, ContentError, NotFoundError } from "./errors.ts";
import { PAGE_BYTES } from "./locate-remote.ts";

/** Kept so that a later run need not fetch a large matrix only to see that it has values. */
const emptinessCodec = recordOf(z.object({ isEmpty: z.boolean() }));

/** NCBI's own counts, if the series' matrix has no values. Nothing, if it has some or NCBI has not counted the series. */
export async function ncbiCounts(
  series: string,
  matrix: SourceFile,
  context: SourceContext,
): Promise<SourceFile | undefined> {
  if (!(await isEmpty(matrix, context))) return undefined;
  const name = humanCountsFile(series);
  const page = downloadPageAddress(series);
  const linked = page && { name, address: linkedCountsAddress(name, series) };
  if (linked && (await isKept(linked, context))) return download(linked, context);
  try {
    return await download({ name, address: countsAddress(name, series), isOptional: true }, context);
  } catch (error) {
    if (!(error instanceof NotFoundError)) throw error;
    return page ? fromWebSite(series, page, context) : undefined;
  }
}

/** The page names the counts of any species, and makes up for a 404 that the file server gave in error. */
async function fromWebSite(series: string, address: string, context: SourceContext): Promise<SourceFile | undefined> {
  const counts = (name: string, isOptional = false): Promise<SourceFile> =>
    download({ name, address: linkedCountsAddress(name, series), isOptional }, context);
  const check = async (path: string): Promise<void> => {
    if ((await readFile(path, "utf8")).includes(series)) return;
    throw new ContentError("the server's page does not list the series' files.");
  };
  let page: SourceFile;
  try {
    page = await download({ name: series, address, check, isOptional: true, limits: { bytes: PAGE_BYTES } }, context);
  } catch (error) {
    // A mirror may have the files without the page that lists them.
    if (error instanceof NotFoundError) return counts(humanCountsFile(series));
    if (!(error instanceof ChallengeError)) throw error;
    // Only pages are challenged, and the files that they link to are open to programs.
    return counts(humanCountsFile(series), true).catch((fault: unknown) => {
      if (!(fault instanceof NotFoundError)) throw fault;
      throw new InputError(
        `NCBI's file server has no counts of this series, and its web site can't be asked. ${error.message}`,
      );
    });
  }
  const name = countsFile(await readFile((await page.fetch()).path, "utf8"), series);
  if (name) return counts(name);
  // NCBI counts a new series some time after its release.
  await page.discard?.();
  return undefined;
}

async function isEmpty(matrix: SourceFile, { store }: SourceContext): Promise<boolean> {
  const key = keys.result({ name: "empty-series", version: 1 }, { sha256: matrix.sha256 });
  const known = await store.find(key, emptinessCodec);
  if (known) return known.isEmpty;
  const { isEmptySeries } = await import("../../catalog/formats/read-series-matrix.ts");
  const { path } = await matrix.fetch();
  const found = await inFile(matrix, () => isEmptySeries(path)).catch(() => false);
  await store.write(key, emptinessCodec, { isEmpty: found });
  return found;
}
