import { once } from "node:events";
import { open } from "node:fs/promises";
import { addAbortSignal } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { checkBytes, LIMITS } from "../../catalog/limits.ts";
import type { Context } from "../../tasks/context.ts";
import { DrainedError } from "../../tasks/task.ts";
import { connectionError, DownloadError } from "./errors.ts";
import { PartialFile } from "./partial-file.ts";
import type { Remote, Reply } from "./remote.ts";

/** The most that a killed worker's download loses. */
const PIECE_BYTES = 16e6;
/** While each connection brings new bytes, a dropped one is taken up again within the same attempt. */
const CONNECTIONS_PER_ATTEMPT = 100;
const PAUSE_MS = 250;

export interface TransferLimits {
  bytes: number;
  /** How long the server may be silent. */
  stallSeconds: number;
}

export function defaultLimits(): TransferLimits {
  const stallSeconds = Number(process.env.MATRYOSHKA_STALL_SECONDS);
  return { bytes: LIMITS.textBytes, stallSeconds: stallSeconds > 0 ? stallSeconds : 60 };
}

/** Streams a remote file to `path`, from wherever an earlier attempt got to. */
export async function transfer(
  remote: Remote,
  path: string,
  limits: TransferLimits,
  context: Context,
): Promise<Pick<Reply, "isUnframed"> & { size: number }> {
  const file = await open(path, "a+");
  const partial = new PartialFile(context.store, remote.address, file);
  try {
    await file.truncate();
    await partial.restore();
    for (let connection = 1; ; connection++) {
      const before = partial.size;
      try {
        const { isUnframed } = await receive(remote, partial, limits, context);
        await partial.dropPieces();
        return { isUnframed, size: partial.size };
      } catch (error) {
        if (!(error instanceof DownloadError)) throw error;
        await partial.save();
        if (!partial.resumption || partial.size <= before || connection === CONNECTIONS_PER_ATTEMPT) throw error;
        await sleep(PAUSE_MS);
      }
    }
  } finally {
    await file.close();
  }
}

async function receive(remote: Remote, partial: PartialFile, limits: TransferLimits, context: Context): Promise<Reply> {
  const stall = new AbortController();
  const watch = setTimeout(() => stall.abort(), 1000 * limits.stallSeconds);
  const stalled = (): Error => new DownloadError(`${remote.server} sent nothing for ${limits.stallSeconds} s.`);
  let reply: Reply | undefined;
  try {
    // A request that is still connecting does not notice its signal.
    const timeout = once(stall.signal, "abort").then(() => Promise.reject(stalled()));
    reply = await Promise.race([timeout, remote.request(stall.signal, partial.resumption)]);
    const { body, offset, size, version } = reply;
    addAbortSignal(stall.signal, body).on("error", () => undefined);
    checkBytes(size ?? 0, limits.bytes, "data");
    if (offset === 0) await partial.restart(version);
    for await (const chunk of chunksOf(remote, reply)) {
      checkBytes(partial.size + chunk.length, limits.bytes, "data");
      await partial.append(chunk);
      if (size) context.progress(partial.size / size);
      if (partial.unsaved >= PIECE_BYTES || context.isDraining()) await partial.save();
      if (context.isDraining()) throw new DrainedError("The worker stopped during a download.");
      watch.refresh();
    }
    if (size !== undefined && partial.size !== size) throw new DownloadError(`${remote.server} sent only a part.`);
    return reply;
  } catch (error) {
    throw stall.signal.aborted ? stalled() : error;
  } finally {
    clearTimeout(watch);
    reply?.body.destroy();
  }
}

export async function* chunksOf({ server }: Remote, { body }: Reply): AsyncGenerator<Uint8Array> {
  try {
    yield* body;
  } catch (error) {
    throw connectionError(server, error);
  }
}
