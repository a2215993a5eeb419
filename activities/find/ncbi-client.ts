import { once } from "node:events";
import { addAbortSignal } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import pThrottle from "p-throttle";
import { checkBytes } from "../../catalog/limits.ts";
import { refuseChallenge } from "../downloads/check-content.ts";
import { ChallengeError, ContentError, DownloadError } from "../downloads/errors.ts";
import { httpRemote } from "../downloads/http-remote.ts";
import type { Reply } from "../downloads/remote.ts";
import { chunksOf, defaultLimits } from "../downloads/transfer.ts";

/** NCBI allows 3 requests a second, and 10 with a key. The tenth more is for requests that arrive unevenly. */
const INTERVAL_MS = { withoutKey: 1100 / 3, withKey: 1100 / 10 };
/** Far more than any page, search or head, and few enough to hold. */
export const MOST_BYTES = 200e6;

export type Chunks = AsyncIterable<Uint8Array>;

/** All requests of a search go through one client, which keeps them to NCBI's rate. */
export interface NcbiClient {
  /** `read` may stop early, which ends the transfer. It is called again after a fault that may pass. */
  get<Result>(address: string, read: (chunks: Chunks) => Promise<Result>, retries: number): Promise<Result>;
}

export const apiKey = (): string | undefined => process.env.NCBI_API_KEY?.trim() || undefined;

export const mayPass = (error: unknown): boolean => error instanceof DownloadError || error instanceof ContentError;

export function ncbiClient(notice: (message: string) => void): NcbiClient {
  const turn = pThrottle({ limit: 1, interval: INTERVAL_MS[apiKey() ? "withKey" : "withoutKey"], strict: true })(
    () => undefined,
  );
  /** A wait that is asked of one request holds for all. */
  let quietUntil = 0;

  return {
    get: (address, read, retries) =>
      pRetry(
        async () => {
          while (quietUntil > Date.now()) await sleep(quietUntil - Date.now());
          await turn();
          return request(address, read);
        },
        {
          retries,
          maxTimeout: 30_000,
          shouldRetry({ error, attemptNumber }) {
            // A server that keeps asking for a person is left alone.
            if (!mayPass(error) || (error instanceof ChallengeError && attemptNumber > 1)) return false;
            quietUntil = Math.max(quietUntil, Date.now() + ((error as DownloadError).retryAfterMs ?? 0));
            notice(`Trying again: ${error.message}`);
            return true;
          },
        },
      ),
  };
}

async function request<Result>(address: string, read: (chunks: Chunks) => Promise<Result>): Promise<Result> {
  const remote = httpRemote(address);
  const { stallSeconds } = defaultLimits();
  const stall = new AbortController();
  const watch = setTimeout(() => stall.abort(), 1000 * stallSeconds);
  const stalled = (): Error => new DownloadError(`${remote.server} sent nothing for ${stallSeconds} s.`);
  async function* watched(reply: Reply): Chunks {
    addAbortSignal(stall.signal, reply.body).on("error", () => undefined);
    for await (const chunk of chunksOf(remote, reply)) {
      watch.refresh();
      yield chunk;
    }
  }
  let reply: Reply | undefined;
  try {
    const timeout = once(stall.signal, "abort").then(() => Promise.reject(stalled()));
    reply = await Promise.race([timeout, remote.request(stall.signal)]);
    return await read(watched(reply));
  } catch (error) {
    throw stall.signal.aborted ? stalled() : error;
  } finally {
    clearTimeout(watch);
    reply?.body.destroy();
  }
}

export async function readPage(chunks: Chunks, address: string): Promise<string> {
  const held: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    checkBytes(size, MOST_BYTES, "text");
    held.push(chunk);
  }
  const page = Buffer.concat(held);
  refuseChallenge(page, new URL(address).host);
  return page.toString();
}
