import pMap from "p-map";
import type { Outcome } from "../steps/records.ts";
import { lruCache } from "../store/cache.ts";
import type { Codec } from "../store/codec.ts";
import { keys } from "../store/keys.ts";
import { holderState } from "../store/lease.ts";
import { IN_PARALLEL } from "../store/objects.ts";
import type { Store } from "../store/store.ts";
import { endingCodec, type Manifest, ownerCodec, type Plan, planCodec, pulseCodec } from "../store/tables/run.ts";
import { ORIGINS, readSettled, recordFinder } from "../store/tables/settled.ts";
import { upgradeOf } from "../upgrade/index.ts";
import { readCopies } from "./settled-records.ts";

/** How long a follower goes without a listing, and so without noticing a further worker. */
const LISTING_MS = 60_000;
/** The same while none of the workers that it knows is reporting. */
const QUIET_LISTING_MS = 5000;

/**
 * Each call of the result gives what the run's folder holds, and reads only what has changed. One who `isFollowing` the
 * run asks every second, and is mostly served without a listing: the workers' reports say which outcomes to read.
 */
export function runFilesReader(store: Store, manifest: Manifest) {
  const { run } = manifest;
  const { outcomeCodec, recordCodec } = upgradeOf(manifest).codecs;
  const seen = new Map<string, { version: string; value: unknown }>();
  const settledByVersion = lruCache<Map<string, Outcome>>(1);
  /** Of the objects that are known to exist. */
  let versions = new Map<string, string>();
  let [listed, lastActive] = [0, 0];

  async function read<T>(key: string, codec: Codec<T>): Promise<T | undefined> {
    const version = versions.get(key);
    if (version === undefined) return undefined;
    if (seen.get(key)?.version !== version) seen.set(key, { version, value: await store.find(key, codec) });
    return seen.get(key)?.value as T | undefined;
  }

  async function list(folder: string, into = versions): Promise<Map<string, string>> {
    for (const { key, version } of await store.objects.list(folder)) into.set(key, version);
    return into;
  }

  const pulseKeys = (): string[] => [...versions.keys()].filter((key) => key.startsWith(keys.pulses(run)));
  const readPulses = async () =>
    (await pMap(pulseKeys(), (key) => read(key, pulseCodec))).flatMap((rows) => rows ?? []);

  async function readOwner() {
    const owner = await read(keys.owner(run), ownerCodec);
    return owner && { ...owner, state: holderState(owner) };
  }

  /** In this order, a run that is seen to have ended is seen with all of its outcomes. */
  async function listAll() {
    const folder = `${keys.runs}/${run}`;
    versions = await list(folder, new Map());
    const owner = await readOwner();
    // It may have written its ending just before it went.
    if (owner && owner.state !== "alive") await list(folder);
    await Promise.all([list(keys.outcomes(run)), list(keys.pulses(run))]);
    listed = Date.now();
    return owner;
  }

  /** False if only a listing can tell what has changed. */
  async function follow(): Promise<boolean> {
    if (Date.now() - listed > (Date.now() - lastActive > QUIET_LISTING_MS ? QUIET_LISTING_MS : LISTING_MS))
      return false;
    for (const key of [keys.plan(run), keys.ending(run)]) {
      if (!versions.has(key) && (await store.objects.has(key))) return false;
    }
    for (const key of pulseKeys()) versions.set(key, String(Date.now()));
    for (const { subject, state, isInTurn, updated } of await readPulses()) {
      if (state === "done" && isInTurn && updated > listed - LISTING_MS) {
        const key = keys.outcome(run, subject);
        const known = seen.get(key)?.value as Outcome | undefined;
        if (!known?.record || known.isPartial) versions.set(key, String(updated));
      }
    }
    return true;
  }

  async function settledOutcomes(rows: Plan["rows"]): Promise<Map<string, Outcome>> {
    const outcomes = new Map<string, Outcome>();
    for (const origin of ORIGINS.filter((origin) => versions.has(keys.settled(run, origin)))) {
      const recordOf = recordFinder(await readSettled(store, run, [origin]));
      const copies = await readCopies(store, manifest, [origin]);
      async function add(row: Plan["rows"][number]): Promise<void> {
        const record = recordOf(row);
        const found = record && (copies.get(record) ?? (await store.find(record, recordCodec)));
        if (found) outcomes.set(row.name, { record, figures: found.figures, reused: origin === "reused" });
      }
      await pMap(rows, add, IN_PARALLEL);
    }
    return outcomes;
  }

  return async (isFollowing = false) => {
    const owner = isFollowing && (await follow()) ? await readOwner() : await listAll();
    const ending = await read(keys.ending(run), endingCodec);
    const plan = await read(keys.plan(run), planCodec);
    const id = [keys.plan(run), ...ORIGINS.map((origin) => keys.settled(run, origin))].map((key) => versions.get(key));
    const outcomes = new Map(await settledByVersion(id.join(), () => settledOutcomes(plan?.rows ?? [])));
    async function addOwn({ name }: { name: string }): Promise<void> {
      const outcome = outcomes.has(name) ? undefined : await read(keys.outcome(run, name), outcomeCodec);
      if (outcome) outcomes.set(name, outcome);
    }
    await pMap([...(plan?.rows ?? []), ...(plan?.groups ?? [])], addOwn, IN_PARALLEL);
    const pulses = await readPulses();
    for (const { updated } of pulses) lastActive = Math.max(lastActive, updated);
    return { owner, ending, hasEnding: versions.has(keys.ending(run)), plan, outcomes, pulses };
  };
}
