import { statfs } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@temporalio/client";
import { runReader } from "../../report/run-reader.ts";
import { type ArrayState, damagedOne, type RunState } from "../../report/run-state.ts";
import { StoreError, storeError } from "../../store/errors.ts";
import { type ClusterFlags, type ControlFlags, onCluster } from "../flags.ts";
import { openRun } from "../open-run.ts";
import { isOutage } from "../retry-outages.ts";
import { duration } from "../show-progress.ts";
import { describeRun, type PendingActivity } from "../temporal/describe-run.ts";
import { findOnTemporal } from "../temporal/find-on-temporal.ts";
import { QUIET_MS, whyIdle } from "../temporal/why-idle.ts";

/** A write that fails gives its blocks back, so a full disk seldom shows 0. */
const LEAST_ROOM_BYTES = 1 << 20;
const STORE_PATIENCE_MS = 10_000;
/** Longer than it takes to hand a dead worker's activity to another. */
const STALLED_MS = 60_000;

export type ArrayStatus = Pick<ArrayState, "name" | "status" | "steps" | "attempts" | "error"> & Partial<ArrayState>;

export interface Status {
  run: string;
  state: "running" | "stalled" | "exporting" | "finished" | "cancelled" | "stopped";
  /** Absent while the store can't be read. */
  stored?: RunState;
  arrays: ArrayStatus[];
  notes: string[];
}

const CARRY_ON = "Repeat the run's command to carry on.";
const ENDINGS: Record<string, Status["state"]> = { COMPLETED: "finished", CANCELLED: "cancelled" };

/** From the store. For a cluster's run, Temporal adds what only it knows, or stands in for a store that is down. */
export async function readStatus(named: string | undefined, flags: ControlFlags, shared?: Client): Promise<Status> {
  let stored: RunState;
  try {
    const { store, run } = await Promise.race([openRun(flags.store, named), stall(flags.store)]);
    stored = await (await runReader(store, run))();
  } catch (error) {
    if (!isOutage(error as Error) || !onCluster(flags)) throw error;
    return askTemporal(named, flags, { arrays: [], notes: [(error as Error).message] }, shared);
  }
  const status = statusOfStored(stored);
  const isOpen = ["running", "stalled"].includes(status.state);
  if (isOpen && (await isDiskFull(flags.store))) {
    return { ...status, state: "stalled", notes: [storeError(flags.store, { code: "ENOSPC" }).message] };
  }
  if (stored.owner || !isOpen || !onCluster(flags)) return status;
  return askTemporal(status.run, flags, { ...status, notes: [] }, shared).catch((error: Error) => {
    if (!isOutage(error)) throw error;
    return { ...status, notes: [...status.notes, error.message] };
  });
}

/** A run can't say so itself, since it can't write. False for a bucket. */
async function isDiskFull(location: string): Promise<boolean> {
  const disk = await statfs(location).catch(() => undefined);
  return disk !== undefined && disk.blocks > 0 && disk.bavail * disk.bsize < LEAST_ROOM_BYTES;
}

async function stall(location: string): Promise<never> {
  await sleep(STORE_PATIENCE_MS);
  throw new StoreError(`The store ${location} does not answer.`);
}

function lastSign({ lastActive, manifest }: RunState): number {
  return lastActive ?? Date.parse(manifest.started);
}

export function statusOfStored(stored: RunState): Status {
  const { stage, owner, arrays, manifest } = stored;
  const status = (state: Status["state"], ...notes: string[]): Status => ({
    run: manifest.run,
    state,
    stored,
    arrays,
    notes,
  });
  const silentMs = owner ? Date.now() - owner.updated : 0;
  if (owner && owner.state !== "dead" && silentMs > STALLED_MS && stored.ended === undefined) {
    const silence = `Its process, ${owner.pid} on ${owner.host}, has not written to the store for ${duration(silentMs / 1000)}.`;
    const cause =
      owner.state === "alive" ? "It is alive, and goes on once it can" : "It has ended, or it goes on once it can";
    return status("stalled", `${silence} ${cause}: see whether the store's disk is full.`);
  }
  if (stage === "stopped") return status(stage, `The run's process has ended. ${CARRY_ON}`);
  if (stage === "cancelled") return status(stage);
  if (stage === "finished") {
    if (damagedOne(stored)) return status(stage, `Some of its results are damaged. ${CARRY_ON}`);
    if (owner && owner.state !== "alive")
      return status(stage, "Its process ended before its export: `matryoshka export` writes it.");
    return status(owner ? "exporting" : stage);
  }
  const quietMs = Date.now() - lastSign(stored);
  if (owner || quietMs < STALLED_MS) return status("running");
  return status("stalled", `No worker has reported for ${duration(quietMs / 1000)}. With --temporal, this says why.`);
}

async function askTemporal(
  named: string | undefined,
  flags: ClusterFlags,
  { stored, arrays, notes }: Omit<Status, "run" | "state">,
  shared?: Client,
): Promise<Status> {
  const { client, run } = await findOnTemporal(named, flags, shared);
  const workflow = await describeRun(client, run, Number.POSITIVE_INFINITY);
  if (workflow?.status !== "RUNNING" && workflow?.status !== "CONTINUED_AS_NEW") {
    const state = ENDINGS[workflow?.status ?? ""] ?? "stopped";
    const cause = workflow ? `Temporal shows it as ${workflow.status}.` : "This Temporal server does not know it.";
    const idle = arrays.map(
      (array): ArrayStatus => (array.status === "running" ? { ...array, status: "waiting", steps: [] } : array),
    );
    return {
      run,
      state,
      stored,
      arrays: idle,
      notes: state === "stopped" ? [...notes, `${cause} ${CARRY_ON}`] : notes,
    };
  }
  const { activities, taskQueue } = workflow;
  const signs = [stored ? lastSign(stored) : 0, ...activities.map(({ due }) => due)];
  const quietMs = stored ? Date.now() - Math.max(...signs) : 0;
  const faults = activities.flatMap(({ array, error }) => (error && !array ? `Trying again: ${error}` : []));
  const isReporting = stored?.lastActive !== undefined && quietMs < QUIET_MS;
  const idle = isReporting ? undefined : await whyIdle(client, run, taskQueue, quietMs);
  return {
    run,
    state: idle || !stored ? "stalled" : "running",
    stored,
    arrays: withActivities(arrays, activities),
    notes: [...new Set([...notes, ...faults, ...(idle ? [idle] : [])])],
  };
}

/** Temporal counts the attempts of a worker that could not report them. */
function withActivities(arrays: ArrayStatus[], activities: PendingActivity[]): ArrayStatus[] {
  const byName = new Map(arrays.map((array) => [array.name, array]));
  for (const { array: name, activity, attempts, error } of activities) {
    if (name === undefined) continue;
    const known = byName.get(name) ?? { name, status: "running", steps: [activity], attempts };
    if (known.status === "done" || !(error || arrays.length === 0)) continue;
    byName.set(name, { ...known, attempts: Math.max(known.attempts, attempts), error: error ?? known.error });
  }
  return [...byName.values()];
}
