import { randomUUID } from "node:crypto";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import pMap from "p-map";
import { readSeriesHead, type SeriesHead, TABLE_BEGIN } from "../../catalog/formats/series-head.ts";
import { InputError } from "../../catalog/input-error.ts";
import { checkBytes } from "../../catalog/limits.ts";
import { matrixFolderAddress } from "../../catalog/sources/addresses.ts";
import { type MatrixFiles, matrixFiles } from "../../catalog/sources/geo.ts";
import { keys } from "../../store/keys.ts";
import { headsCodec } from "../../store/tables/geo.ts";
import { refuseChallenge } from "../downloads/check-content.ts";
import { ContentError, NotFoundError } from "../downloads/errors.ts";
import type { Finder } from "./finder.ts";
import { type Chunks, MOST_BYTES, readPage } from "./ncbi-client.ts";

/** Raise it when a head would be read otherwise. */
const HEAD_READERS = 1;
/** Few, since the other series wait. One that fails gets another turn after them. */
const RETRIES = 2;
const GZIP_START = 0x1f;

export interface PlatformHeads {
  /** Named only if the series has several. */
  platform?: string;
  heads: SeriesHead[];
}

/** The annotations of a series on each of its platforms, from the store if they have been read before. */
export async function readHeads(accession: string, hasOnePlatform: boolean, finder: Finder): Promise<PlatformHeads[]> {
  const folder = matrixFolderAddress(accession);
  const read = (files: MatrixFiles[]): Promise<PlatformHeads[]> =>
    pMap(
      files,
      async ({ platform, names }) => ({
        platform,
        heads: await pMap(names, (name) => remoteHead(folder + name, finder), { concurrency: 1 }),
      }),
      { concurrency: 1 },
    );
  // Most series have one file, whose name is known without the folder's page.
  const only = hasOnePlatform && (await read([{ names: [`${accession}_series_matrix.txt.gz`] }]).catch(unlessAbsent));
  if (only) return only;
  const list = (): Promise<MatrixFiles[]> =>
    finder.client.get(folder, (chunks) => readListing(chunks, folder, accession), RETRIES);
  return read(await remembered(folder, finder, list));
}

const unlessAbsent = (error: unknown): undefined => {
  if (!(error instanceof NotFoundError)) throw error;
};

async function readListing(chunks: Chunks, folder: string, accession: string): Promise<MatrixFiles[]> {
  const files = matrixFiles(await readPage(chunks, folder), accession);
  if (files.length === 0) throw new ContentError("the server's page lists no series matrix.");
  return files;
}

export function remoteHead(address: string, finder: Finder, retries = RETRIES): Promise<SeriesHead> {
  return remembered(address, finder, async () => {
    const text = await finder.client.get(address, (chunks) => headOf(chunks, new URL(address).host), retries);
    // Through a file, so that it is read just as the whole will be.
    const path = join(finder.scratch, randomUUID());
    await writeFile(path, text);
    return readSeriesHead(path).finally(() => rm(path));
  });
}

async function remembered<Value>(address: string, finder: Finder, ask: () => Promise<Value>): Promise<Value> {
  const key = keys.heads({ address, version: HEAD_READERS });
  const stored = await finder.store.find(key, headsCodec);
  if (stored && stored.read >= finder.staleBefore) return JSON.parse(stored.json);
  const value = await ask();
  await finder.store.write(key, headsCodec, { read: Date.now(), json: JSON.stringify(value) });
  return value;
}

/** Unpacks a series matrix as it comes, and stops where its values begin. */
async function headOf(chunks: Chunks, server: string): Promise<Buffer> {
  const held: Buffer[] = [];
  let [size, tail] = [0, ""];
  try {
    for await (const chunk of await unpacked(chunks)) {
      const bytes = Buffer.from(chunk);
      const text = tail + bytes.toString("latin1").toLowerCase();
      const found = text.indexOf(TABLE_BEGIN);
      if (found >= 0) return Buffer.concat([...held, bytes], size - tail.length + found + TABLE_BEGIN.length);
      held.push(bytes);
      size += bytes.length;
      checkBytes(size, MOST_BYTES, "annotations");
      tail = text.slice(-TABLE_BEGIN.length);
      if (held.length === 1 && !/^\W{0,4}[!<{]|^\s*$/.test(text)) throw new InputError("it is not a series matrix.");
    }
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.startsWith("Z_")) throw error;
  }
  refuseChallenge(Buffer.concat(held), server);
  throw new ContentError("the server sent no series matrix, or one that is cut off.");
}

async function unpacked(chunks: Chunks): Promise<Chunks> {
  const rest = chunks[Symbol.asyncIterator]();
  const first = await rest.next();
  async function* all(): Chunks {
    if (!first.done) yield first.value;
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  // The pipeline hands a failure of the transfer to whoever reads.
  return first.value?.[0] === GZIP_START ? pipeline(all, createGunzip(), () => {}) : all();
}
