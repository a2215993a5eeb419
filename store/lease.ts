import { hostname } from "node:os";
import { StoreError } from "./errors.ts";
import { keys } from "./keys.ts";
import type { Objects } from "./objects.ts";
import { isRunning, processMark } from "./processes.ts";
import type { Store } from "./store.ts";
import { type Owner, ownerCodec } from "./tables/run.ts";

const RENEWAL_MS = 3000;
/** For a holder on another machine. It allows for a stalled connection, and for clocks that differ a little. */
const EXPIRY_MS = 120_000;

/** An object that a process keeps writing, to tell others that it is still at work. */
export interface Lease {
  take(): Promise<void>;
  /** Throws if others may have seen the lease expire, as they do while a laptop sleeps. */
  confirm(): void;
  /** Stops renewing the object, and leaves it for another process to take. */
  handOver(): Promise<void>;
  release(): Promise<void>;
}

export function createLease(objects: Objects, key: string, write: () => Promise<void>): Lease {
  let [renewed, hasLapsed] = [Date.now(), false];
  let timer: NodeJS.Timeout | undefined;
  let renewing: Promise<void> | undefined;
  const isLapsed = (): boolean => (hasLapsed ||= Date.now() - renewed > EXPIRY_MS / 2);

  async function renew(): Promise<void> {
    await write().then(
      () => {
        if (!isLapsed()) renewed = Date.now();
      },
      () => undefined,
    );
    renewing = undefined;
  }

  async function handOver(): Promise<void> {
    clearInterval(timer);
    await renewing;
  }

  /** The lease of a living process never expires, so after an outage it is removed in the background. */
  const remove = (): Promise<void> =>
    objects.delete(key).catch((error: StoreError) => {
      if (!error.isLasting) setTimeout(remove, RENEWAL_MS).unref();
    });

  return {
    async take() {
      await write();
      renewed = Date.now();
      timer = setInterval(() => (renewing ??= renew()), RENEWAL_MS).unref();
    },
    confirm() {
      if (isLapsed()) throw new StoreError("This command was out of touch for too long to go on safely. Repeat it.");
    },
    handOver,
    release: () => handOver().then(remove),
  };
}

/** "silent": it is on another machine, and is either dead or unable to write. */
export type HolderState = "alive" | "dead" | "silent";

export function holderState({ mark, updated }: Pick<Owner, "mark" | "updated">): HolderState {
  const running = mark ? isRunning(mark) : undefined;
  if (running !== undefined) return running ? "alive" : "dead";
  if (Date.now() - updated < EXPIRY_MS) return "alive";
  return mark ? "silent" : "dead";
}

/** The lease of the process that an embedded run lives in (its owner), or that follows a cluster's run. */
export async function ownRun(store: Store, run: string, role: "owner" | "follower" = "owner"): Promise<Lease> {
  const key = keys[role](run);
  const lease = createLease(store.objects, key, () =>
    store.write(key, ownerCodec, { host: hostname(), pid: process.pid, mark: processMark(), updated: Date.now() }),
  );
  await lease.take();
  return lease;
}
