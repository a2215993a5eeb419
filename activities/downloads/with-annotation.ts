import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../catalog/input-error.ts";
import { keys } from "../../store/keys.ts";
import { pauseCodec } from "../../store/tables/download.ts";
import type { SourceContext, SourceFile } from "../loading/source-file.ts";
import { download, type Wanted } from "./download.ts";
import { ChallengeError, ContentError, DownloadError, NotFoundError } from "./errors.ts";
import { defaultLimits } from "./transfer.ts";

/** Symbols are a convenience, so they get few tries and short waits, and the next run asks again. */
const WAITS_MS = [1000, 2000];
const PATIENCE_MS = 10_000;
const STALL_SECONDS = 15;
/** After that, the run's other datasets do not wait for the same server or file again for this long. */
const PAUSE_MS = 300_000;

/** Uses an annotation's file, or says why not. A fault of its download is never thrown. */
export async function withAnnotation<Result>(
  wanted: Wanted,
  context: SourceContext,
  use: (file: SourceFile) => Promise<Result>,
): Promise<Result | "absent" | "unreachable" | "behind a challenge (CAPTCHA)"> {
  const { store, run } = context;
  const [serverKey, fileKey] = [new URL(wanted.address).host, wanted.address].map((what) => keys.pause(run, what));
  const limits = { stallSeconds: Math.min(STALL_SECONDS, defaultLimits().stallSeconds) };
  async function beforeRequest(): Promise<void> {
    for (const key of [serverKey, fileKey]) {
      if (((await store.find(key, pauseCodec))?.until ?? 0) > Date.now()) throw new InputError("it is not asked for.");
    }
  }
  const began = Date.now();
  for (let tries = 0; ; tries++) {
    try {
      return await use(await download({ ...wanted, limits, beforeRequest }, context));
    } catch (error) {
      if (error instanceof ChallengeError) return "behind a challenge (CAPTCHA)";
      if (error instanceof InputError) return error instanceof NotFoundError ? "absent" : "unreachable";
      if (!(error instanceof DownloadError || error instanceof ContentError)) throw error;
      const asked = (error instanceof DownloadError && error.retryAfterMs) || 0;
      const wait = Math.max(asked, WAITS_MS[tries] ?? Number.POSITIVE_INFINITY);
      if (Date.now() + wait > began + PATIENCE_MS) {
        const until = Date.now() + Math.max(asked, PAUSE_MS);
        await store.write(error instanceof DownloadError ? serverKey : fileKey, pauseCodec, { until });
        return "unreachable";
      }
      await sleep(wait);
    }
  }
}
