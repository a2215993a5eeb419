import type { Client } from "@temporalio/client";
import { msToTs, optionalTsToMs } from "@temporalio/common";
import { ask } from "../temporal/ask.ts";
import { buildsOnQueue } from "../temporal/why-idle.ts";
import type { Status } from "./read-status.ts";
import { allSchedules, type Schedule } from "./schedules.ts";

/** How long after its time a night may take to begin. */
const LATENESS_MS = 60_000;

/** What somebody should hear of: `status --check` fails for any of these, and a worker's metrics count them. */
export interface Faults {
  failedArrays: string[];
  stalledRuns: string[];
  missedNights: string[];
}

export function faultsOfRun({ run, state, arrays, stored }: Status): Faults {
  const failed = [...arrays, ...(stored?.groups ?? [])].filter(({ status }) => status === "failed");
  return {
    failedArrays: failed.map(({ name }) => name),
    stalledRuns: state === "stalled" || state === "stopped" ? [run] : [],
    missedNights: [],
  };
}

/** Adds the task queue's schedules, whose last night need not be the newest run. */
export async function withSchedules(faults: Faults, client: Client, taskQueue: string, run?: string) {
  const schedules = (await allSchedules(client)).filter((schedule) => schedule.taskQueue === taskQueue);
  const missedNights: string[] = [];
  for (const schedule of schedules) {
    const cause = await whyMissed(client, schedule);
    if (cause) missedNights.push(`${schedule.name}: ${cause}`);
  }
  const failedArrays = schedules.flatMap(({ name, run: night, failed = 0 }) =>
    night === run ? [] : Array<string>(failed).fill(`see \`matryoshka status ${night}\`, the last night of ${name}`),
  );
  return { ...faults, failedArrays: [...faults.failedArrays, ...failedArrays], missedNights };
}

async function whyMissed(client: Client, schedule: Schedule): Promise<string | undefined> {
  const { name: scheduleId, taskQueue, created, last, isRunning, next, error } = schedule;
  if (error) return `its last night failed. ${error}`;
  if (isRunning && !(await buildsOnQueue(client, taskQueue)).hasAny) return "no worker has taken its night.";
  const [from, to] = [Number(last ?? created) + 1000, Date.now() - LATENESS_MS];
  // A schedule with no next start has been paused on purpose.
  if (!next || from >= to) return undefined;
  const request = { namespace: client.options.namespace, scheduleId, startTime: msToTs(from), endTime: msToTs(to) };
  const { startTime } = await ask(client, () => client.workflowService.listScheduleMatchingTimes(request));
  const due = optionalTsToMs(startTime.at(-1));
  return due === undefined ? undefined : `the night of ${new Date(due).toISOString()} did not begin.`;
}
