import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { StoreError } from "./errors.ts";
import { createLease, holderState } from "./lease.ts";
import type { Objects } from "./objects.ts";
import { processMark } from "./processes.ts";

const POLL_MS = 200;
/** A sweep that waits for a long download must not keep every other run waiting too. */
const LONGEST_HOLD_UP_MS = 3000;
const CLAIM = /^matryoshka-claim\.(\w+)\.([\w-]+)\./;

/** An intake brings data into a store, a sweep removes data from it, and an export fills an export folder. */
type Kind = "intake" | "sweep" | "export";

/**
 * Each side writes its claim and only then lists the others, so of two that meet at least one sees the other.
 * It withdraws for a kind that it `yieldsTo`. For one that it `waitsFor` it keeps its claim a while, or it would starve.
 */
const RULES: Record<Kind, { yieldsTo: Kind; waitsFor?: Kind }> = {
  intake: { yieldsTo: "sweep" },
  sweep: { yieldsTo: "sweep", waitsFor: "intake" },
  export: { yieldsTo: "export" },
};

export interface Waiter {
  /** Called once, if another claim is in the way. */
  onWait?(): void;
  signal?: AbortSignal;
}

/** A lock made of leases: does `work` while no conflicting work is done. A claim is empty, so it needs no room. */
export async function withClaim<Result>(
  objects: Objects,
  kind: Kind,
  work: (confirm: () => void) => Promise<Result>,
  { onWait, signal }: Waiter = {},
): Promise<Result> {
  const { yieldsTo, waitsFor = yieldsTo } = RULES[kind];
  const conflicts = (kinds: Set<string>): boolean => kinds.has(yieldsTo) || kinds.has(waitsFor);
  let hasWaited = false;

  async function pause(): Promise<void> {
    if (!hasWaited) onWait?.();
    hasWaited = true;
    // At random, or two that withdraw for each other would meet again.
    await sleep(POLL_MS * (0.5 + Math.random()), undefined, { signal });
  }

  for (;;) {
    const key = `matryoshka-claim.${kind}.${processMark()}.${randomUUID()}`;
    const lease = createLease(objects, key, () =>
      objects.put(key, new Uint8Array()).catch((error: StoreError) => {
        // A store that is too full for this claim is too full for any other, and only a sweep can free room.
        if (!(error.isFull && kind === "sweep")) throw error;
      }),
    );
    try {
      await lease.take();
      for (const began = Date.now(); ; await pause()) {
        const kinds = await otherClaims(objects, key);
        if (!conflicts(kinds)) return await work(lease.confirm);
        if (kinds.has(yieldsTo) || Date.now() - began > LONGEST_HOLD_UP_MS) break;
      }
    } finally {
      await lease.release();
    }
    do await pause();
    while (conflicts(await otherClaims(objects, key)));
  }
}

/** The kinds of the live ones. The rest are removed. */
async function otherClaims(objects: Objects, own: string): Promise<Set<string>> {
  const kinds = new Set<string>();
  for (const { key, modified } of await objects.list("")) {
    const [, kind, mark] = CLAIM.exec(key) ?? [];
    if (!mark || key === own) continue;
    if (holderState({ mark, updated: modified }) === "alive") kinds.add(kind);
    else await objects.delete(key).catch(() => undefined);
  }
  return kinds;
}
