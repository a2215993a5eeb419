import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { StoreError } from "./errors.ts";
import type { Objects } from "./objects.ts";
import { isRunning, processMark } from "./processes.ts";

const RENEWAL_MS = 5000;
/** For a holder on another machine. It allows for a stalled connection, and for clocks that differ a little. */
const EXPIRY_MS = 120_000;
const POLL_MS = 200;
/** A sweep that waits for a long download must not keep every other run waiting too. */
const LONGEST_HOLD_UP_MS = 3000;
const CLAIM = /^matryoshka-claim\.(\w+)\.([\w-]+)\./;

/** An intake brings data into a store, a sweep removes data from it, and an export fills an export folder. */
type Kind = "intake" | "sweep" | "export";

/**
 * Each side puts down its claim and only then looks for others', so of two that meet at least one sees the other.
 * It steps back from some kinds, and outwaits others for a while with its claim in place, so that it is not starved.
 */
const RULES: Record<Kind, { yieldsTo: Kind; outwaits?: Kind }> = {
  intake: { yieldsTo: "sweep" },
  sweep: { yieldsTo: "sweep", outwaits: "intake" },
  export: { yieldsTo: "export" },
};

export interface Waiter {
  /** Called once, if another claim is in the way. */
  onWait?(): void;
  signal?: AbortSignal;
}

/**
 * Does `work` while no rival does. A claim is an empty object, so it needs no room, and it dies with its process.
 * `confirm` throws if the claim may have lapsed, as it does while a laptop sleeps.
 */
export async function withClaim<Result>(
  objects: Objects,
  kind: Kind,
  work: (confirm: () => void) => Promise<Result>,
  { onWait, signal }: Waiter = {},
): Promise<Result> {
  const key = `matryoshka-claim.${kind}.${processMark()}.${randomUUID()}`;
  const { yieldsTo, outwaits } = RULES[kind];
  let [renewed, hasLapsed, hasWaited] = [Date.now(), false, false];

  async function renew(): Promise<void> {
    await objects.put(key, new Uint8Array()).catch((error: StoreError) => {
      // A store that is too full for a claim is too full for a rival's, and a sweep is the cure.
      if (!(error.isFull && kind === "sweep")) throw error;
    });
    renewed = Date.now();
  }

  function confirm(): void {
    hasLapsed ||= Date.now() - renewed > EXPIRY_MS / 2;
    if (hasLapsed) throw new StoreError("This command was out of touch for too long to go on safely. Repeat it.");
  }

  async function rivals(): Promise<Set<string>> {
    const kinds = new Set<string>();
    for (const { key: other, modified } of await objects.list("")) {
      const [, otherKind, mark] = CLAIM.exec(other) ?? [];
      if (!mark || other === key) continue;
      if (isRunning(mark) ?? Date.now() - modified < EXPIRY_MS) kinds.add(otherKind);
      else await objects.delete(other).catch(() => undefined);
    }
    return kinds;
  }

  async function pause(): Promise<void> {
    if (!hasWaited) onWait?.();
    hasWaited = true;
    // At random, or two that step back from each other would meet again.
    await sleep(POLL_MS * (0.5 + Math.random()), undefined, { signal });
  }

  const isInTheWay = (kinds: Set<string>): boolean => kinds.has(yieldsTo) || kinds.has(outwaits ?? yieldsTo);

  async function tryToClaim(): Promise<boolean> {
    await renew();
    for (const began = Date.now(); ; await pause()) {
      const kinds = await rivals();
      if (!isInTheWay(kinds)) return true;
      if (kinds.has(yieldsTo) || Date.now() - began > LONGEST_HOLD_UP_MS) return false;
    }
  }

  let timer: NodeJS.Timeout | undefined;
  let renewing: Promise<unknown> = Promise.resolve();
  try {
    while (!(await tryToClaim())) {
      await objects.delete(key);
      do await pause();
      while (isInTheWay(await rivals()));
    }
    timer = setInterval(() => {
      hasLapsed ||= Date.now() - renewed > EXPIRY_MS / 2;
      renewing = renewing.then(renew).catch(() => undefined);
    }, RENEWAL_MS).unref();
    return await work(confirm);
  } finally {
    clearInterval(timer);
    await renewing;
    await release(objects, key);
  }
}

/** A claim that a living process left behind would never expire, so an outage is waited out in the background. */
async function release(objects: Objects, key: string): Promise<void> {
  await objects.delete(key).catch((error: StoreError) => {
    if (!error.isLasting) setTimeout(release, RENEWAL_MS, objects, key).unref();
  });
}
