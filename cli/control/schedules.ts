import type { Client } from "@temporalio/client";
import { InputError } from "../../catalog/input-error.ts";
import { asObject, type Columns } from "../../store/csv.ts";
import { keys } from "../../store/keys.ts";
import { openStore } from "../../store/store.ts";
import type { ScheduleInput } from "../../workflows/screen-on-schedule.ts";
import { rootCause, tell } from "../exit.ts";
import type { ClusterFlags } from "../flags.ts";
import { localTime, print, printJson, printTable } from "../print-table.ts";
import { ask } from "../temporal/ask.ts";
import { createClient } from "../temporal/create-client.ts";

export const SCHEDULED_WORKFLOW = "screenOnSchedule";

export interface Schedule {
  name: string;
  taskQueue: string;
  created: Date;
  next?: Date;
  last?: Date;
  isRunning: boolean;
  /** How the last night ended: with its run's id, or with a fault. */
  run?: string;
  error?: string;
  /** How many of that run's arrays were done, and how many failed. */
  done?: number;
  failed?: number;
  /** The id of its sources and options in the store. */
  request: string;
}

const FIELDS: Columns<Schedule> = {
  name: ({ name }) => name,
  task_queue: ({ taskQueue }) => taskQueue,
  next: ({ next }) => next?.toISOString(),
  last: ({ last }) => last?.toISOString(),
  running: ({ isRunning }) => isRunning,
  run: ({ run }) => run,
  error: ({ error }) => error,
  done: ({ done }) => done,
  failed: ({ failed }) => failed,
};

const COLUMNS: Columns<Schedule> = {
  Schedule: FIELDS.name,
  "Next start": ({ next }) => localTime(next),
  "Last start": ({ last }) => localTime(last),
  "Last run": ({ isRunning, run, error }) => (isRunning ? "running" : (run ?? error)),
  "Arrays done": FIELDS.done,
  Failed: FIELDS.failed,
};

export function printSchedules(schedules: Schedule[], { json }: ClusterFlags): void {
  if (json) printJson({ schedules: schedules.map((schedule) => asObject(FIELDS, schedule)) });
  else if (schedules.length === 0) print("There are no schedules.");
  else printTable(COLUMNS, schedules);
}

/** Refuses another program's schedule: a namespace may be shared. */
export async function describeSchedule(client: Client, name: string): Promise<Schedule> {
  const found = await ask(client, () => client.schedule.getHandle(name).describe()).catch((error: Error) => {
    if (error.name !== "ScheduleNotFoundError") throw error;
  });
  if (found?.action.workflowType !== SCHEDULED_WORKFLOW) throw new InputError(`There is no schedule ${name}.`);
  const last = found.info.recentActions.at(-1);
  return {
    name,
    taskQueue: found.action.taskQueue,
    request: (found.action.args as [ScheduleInput])[0].request,
    created: found.info.createdAt,
    next: found.state.paused ? undefined : found.info.nextActionTimes[0],
    last: last?.takenAt,
    ...(last ? await outcomeOf(client, last.action.workflow.workflowId) : { isRunning: false }),
  };
}

async function outcomeOf(
  client: Client,
  workflowId: string,
): Promise<Pick<Schedule, "isRunning" | "run" | "error" | "done" | "failed">> {
  const night = client.workflow.getHandle(workflowId);
  try {
    if ((await ask(client, () => night.describe())).status.name === "RUNNING") return { isRunning: true };
    return { isRunning: false, ...(await ask(client, () => night.result())) };
  } catch (error) {
    // The server forgets a night once the namespace's retention has passed.
    const isForgotten = (error as Error).name === "WorkflowNotFoundError";
    return { isRunning: false, error: isForgotten ? undefined : rootCause(error as Error).message };
  }
}

export async function listSchedules(flags: ClusterFlags): Promise<void> {
  printSchedules(await allSchedules(createClient(flags)), flags);
}

export async function allSchedules(client: Client): Promise<Schedule[]> {
  const names: string[] = [];
  await ask(client, async () => {
    for await (const { scheduleId, action } of client.schedule.list()) {
      if (action?.workflowType === SCHEDULED_WORKFLOW) names.push(scheduleId);
    }
  });
  const described = names.sort().map((name) =>
    describeSchedule(client, name).catch((error: unknown) => {
      // The server's list lags behind a deletion.
      if (error instanceof InputError) return [];
      throw error;
    }),
  );
  return (await Promise.all(described)).flat();
}

/** Deletes a schedule's stored sources, unless another schedule uses them, so that `prune` can remove its uploads. */
export async function releaseRequest(
  client: Client,
  flags: ClusterFlags & { store: string },
  request: string,
): Promise<void> {
  if ((await allSchedules(client)).some((other) => other.request === request)) return;
  await (await openStore(flags.store)).objects.delete(keys.schedule(request));
}

export async function triggerSchedule(name: string, flags: ClusterFlags): Promise<void> {
  const client = createClient(flags);
  const { isRunning } = await describeSchedule(client, name);
  if (!isRunning) await ask(client, () => client.schedule.getHandle(name).trigger("SKIP"));
  if (flags.json) printJson({ name, triggered: !isRunning });
  else print(isRunning ? `The last run of ${name} is still going, so no other was started.` : `Started ${name}.`);
}

export async function deleteSchedule(name: string, flags: ClusterFlags & { store: string }): Promise<void> {
  const client = createClient(flags);
  const { request } = await describeSchedule(client, name);
  await ask(client, () => client.schedule.getHandle(name).delete());
  await releaseRequest(client, flags, request).catch((error: Error) =>
    tell(`Its uploads stay in the store. ${error.message}`),
  );
  if (flags.json) printJson({ name, deleted: true });
  else print(`Deleted ${name}.`);
}
