import { ApplicationFailure, executeChild, sleep, workflowInfo } from "@temporalio/workflow";
import { books, compute } from "./activities.ts";
import { runQueue } from "./queues.ts";
import { newRunId } from "./run-id.ts";
import { screenCatalog } from "./screen-catalog.ts";

export interface ScheduleInput {
  name: string;
  /** Names the schedule's sources and options in the workers' store. */
  request: string;
  window: number;
}

export interface Night {
  run: string;
  done: number;
  failed: number;
}

/** One night of a schedule: a new run, which finds in the store whatever earlier nights have computed. */
export async function screenOnSchedule({ name, request, window }: ScheduleInput): Promise<Night> {
  const run = newRunId();
  const { taskQueue } = workflowInfo();
  const opening = compute(name, undefined, taskQueue).openScheduledRun({
    run,
    name: `schedule ${name}`,
    schedule: name,
    request,
  });
  const { summary, build } = await opening;
  const options = { workflowId: run, taskQueue: runQueue(taskQueue, build), staticSummary: summary };
  await Promise.race([executeChild(screenCatalog, { ...options, args: [{ run, window }] }), failOnUpgrade(build)]);
  return { run, ...(await books.countArrays(run)) };
}

/** A run whose workers have all been upgraded would wait for good, and keep every later night from starting. */
async function failOnUpgrade(build: string): Promise<never> {
  do await sleep("1 hour");
  while ((await books.workerBuild()) === build);
  throw ApplicationFailure.nonRetryable("The workers were upgraded during the night. The next one carries on.");
}
