import type { Client } from "@temporalio/client";
import { InputError } from "../../catalog/input-error.ts";
import type { Columns } from "../../steps/csv.ts";
import { asObject } from "../../steps/csv.ts";
import { rootCause } from "../exit.ts";
import type { ClusterFlags } from "../flags.ts";
import { print, printJson, printTable } from "../print-table.ts";
import { ask } from "../temporal/ask.ts";
import { createClient } from "../temporal/create-client.ts";

export const SCHEDULED_WORKFLOW = "screenOnSchedule";

interface Schedule {
  name: string;
  taskQueue: string;
  next?: Date;
  last?: Date;
  isRunning: boolean;
  /** How the last night ended: with its run's id, or with a fault. */
  run?: string;
  error?: string;
}

const FIELDS: Columns<Schedule> = {
  name: ({ name }) => name,
  task_queue: ({ taskQueue }) => taskQueue,
  next: ({ next }) => next?.toISOString(),
  last: ({ last }) => last?.toISOString(),
  running: ({ isRunning }) => isRunning,
  run: ({ run }) => run,
  error: ({ error }) => error,
};

const localTime = (time?: Date): string | undefined =>
  time?.toLocaleString("sv-SE", { dateStyle: "short", timeStyle: "short" });

const COLUMNS: Columns<Schedule> = {
  Schedule: FIELDS.name,
  "Next start": ({ next }) => localTime(next),
  "Last start": ({ last }) => localTime(last),
  "Last run": ({ isRunning, run, error }) => (isRunning ? "running" : (run ?? error)),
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
    next: found.state.paused ? undefined : found.info.nextActionTimes[0],
    last: last?.takenAt,
    ...(last ? await outcomeOf(client, last.action.workflow.workflowId) : { isRunning: false }),
  };
}

async function outcomeOf(client: Client, workflowId: string): Promise<Pick<Schedule, "isRunning" | "run" | "error">> {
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
  const client = createClient(flags);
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
  printSchedules((await Promise.all(described)).flat(), flags);
}

export async function triggerSchedule(name: string, flags: ClusterFlags): Promise<void> {
  const client = createClient(flags);
  const { isRunning } = await describeSchedule(client, name);
  if (!isRunning) await ask(client, () => client.schedule.getHandle(name).trigger("SKIP"));
  if (flags.json) printJson({ name, triggered: !isRunning });
  else print(isRunning ? `The last run of ${name} is still going, so no other was started.` : `Started ${name}.`);
}

export async function deleteSchedule(name: string, flags: ClusterFlags): Promise<void> {
  const client = createClient(flags);
  await describeSchedule(client, name);
  await ask(client, () => client.schedule.getHandle(name).delete());
  if (flags.json) printJson({ name, deleted: true });
  else print(`Deleted ${name}.`);
}
