import { hostname } from "node:os";
import { keys } from "./keys.ts";
import { processExists } from "./processes.ts";
import type { Store } from "./store.ts";
import { type Ending, endingCodec, type Owner, ownerCodec } from "./tables/run.ts";

const RENEWAL_MS = 3000;
const SILENCE_OF_THE_DEAD_MS = 30_000;

export interface Ownership {
  /** Another process is about to own the run. */
  handOver(): Promise<void>;
  /** The run has ended and its export is written. */
  release(): Promise<void>;
}

/** An embedded run lives and dies with one process, which keeps saying so in the store. */
export async function ownRun(store: Store, run: string): Promise<Ownership> {
  const renew = (): Promise<void> =>
    store.write(keys.owner(run), ownerCodec, { host: hostname(), pid: process.pid, updated: Date.now() });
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
      // A record that is left behind expires.
      await store.objects.delete(keys.owner(run)).catch(() => undefined);
    },
  };
}

/** On the owner's own machine, its death shows at once. */
export function isAlive({ host, pid, updated }: Owner): boolean {
  if (Date.now() - updated > SILENCE_OF_THE_DEAD_MS) return false;
  return host !== hostname() || processExists(pid);
}

/** Whoever follows the run sees this, and stops. A run that has already ended keeps its ending. */
export async function markCancelled(store: Store, run: string): Promise<void> {
  const ending: Ending = { state: "cancelled", time: new Date().toISOString() };
  if (!(await store.find(keys.ending(run), endingCodec))) await store.write(keys.ending(run), endingCodec, ending);
}
