import { hostname } from "node:os";
import { keys } from "./keys.ts";
import { isRunning, processExists, processMark } from "./processes.ts";
import type { Store } from "./store.ts";
import { type Ending, endingCodec, type Owner, ownerCodec } from "./tables/run.ts";

const RENEWAL_MS = 3000;
export const LONG_SILENCE_MS = 30_000;

export interface Ownership {
  /** Another process is about to own the run. */
  handOver(): Promise<void>;
  /** The run has ended and its export is written. */
  release(): Promise<void>;
}

/** An embedded run lives and dies with one process, which keeps saying so in the store. So does a cluster's client. */
export async function ownRun(store: Store, run: string, role: "owner" | "follower" = "owner"): Promise<Ownership> {
  const key = keys[role](run);
  const renew = (): Promise<void> =>
    store.write(key, ownerCodec, { host: hostname(), pid: process.pid, mark: processMark(), updated: Date.now() });
  let renewing: Promise<void> | undefined;
  await renew();
  const timer = setInterval(() => {
    renewing ??= renew()
      .catch(() => undefined)
      .finally(() => {
        renewing = undefined;
      });
  }, RENEWAL_MS).unref();
  async function handOver(): Promise<void> {
    clearInterval(timer);
    await renewing;
  }
  return {
    handOver,
    async release() {
      await handOver();
      // A record that is left behind is known for a dead process's.
      await store.objects.delete(key).catch(() => undefined);
    },
  };
}

/** "silent": it is on another machine, and is either dead or unable to write. */
export type Fate = "alive" | "dead" | "silent";

export function fateOf({ host, pid, mark, updated }: Owner): Fate {
  const isRecent = Date.now() - updated < LONG_SILENCE_MS;
  // Version 0.1.0 left no mark.
  if (!mark) return isRecent && (host !== hostname() || processExists(pid)) ? "alive" : "dead";
  const running = isRunning(mark);
  if (running === undefined) return isRecent ? "alive" : "silent";
  return running ? "alive" : "dead";
}

/** Whoever follows the run sees this, and stops. A run that has already ended keeps its ending. */
export async function markCancelled(store: Store, run: string): Promise<void> {
  const ending: Ending = { state: "cancelled", time: new Date().toISOString() };
  if (!(await store.find(keys.ending(run), endingCodec))) await store.write(keys.ending(run), endingCodec, ending);
}
