import type { Client } from "@temporalio/client";
import { InputError } from "../../catalog/input-error.ts";
import { count, list } from "../../catalog/wording.ts";
import { EXIT, tell } from "../exit.ts";
import { type ControlFlags, onCluster } from "../flags.ts";
import { type Faults, faultsOfRun, withSchedules } from "./find-faults.ts";
import { printStatus } from "./print-status.ts";
import { readStatus, type Status } from "./read-status.ts";

const NO_FAULTS: Faults = { failedArrays: [], stalledRuns: [], missedNights: [] };

/** Of the named run; or of the newest, and of the cluster's schedules. A store may hold no run yet. */
export async function readFaults(
  named: string | undefined,
  flags: ControlFlags,
  shared?: Client,
): Promise<{ status?: Status; faults: Faults }> {
  const hasSchedules = named === undefined && onCluster(flags);
  const status = await readStatus(named, flags, shared).catch((error: unknown) =>
    hasSchedules && error instanceof InputError && /holds no run/.test(error.message)
      ? undefined
      : Promise.reject(error),
  );
  const faults = status ? faultsOfRun(status) : NO_FAULTS;
  if (!hasSchedules) return { status, faults };
  const client = shared ?? (await import("../temporal/create-client.ts")).createClient(flags);
  return { status, faults: await withSchedules(faults, client, flags.taskQueue, status?.run) };
}

/** `status --check`, for cron and monitors: it names each fault on standard error. */
export async function checkStatus(named: string | undefined, flags: ControlFlags): Promise<void> {
  const { status, faults } = await readFaults(named, flags);
  const { failedArrays, stalledRuns, missedNights } = faults;
  if (status) printStatus(status, flags.json);
  const lines = [
    ...(status ? [] : [`The store ${flags.store} holds no run.`]),
    ...(failedArrays.length > 0
      ? [`${count(failedArrays.length, "array")} failed: ${list([...new Set(failedArrays)], String)}.`]
      : []),
    ...stalledRuns.map((run) => `The run ${run} has ${status?.state}.`),
    ...missedNights.map((cause) => `A night was missed by ${cause}`),
  ];
  for (const line of lines) tell(line);
  if (lines.length > 0) process.exitCode = EXIT.failed;
  else if (status?.stored?.manifest.schedule && !onCluster(flags)) tell("Only with --temporal is a missed night seen.");
}
