import type { Client } from "@temporalio/client";
import { ask } from "./ask.ts";
import { toMs } from "./to-ms.ts";

const STARTED = 2;

export interface PendingActivity {
  /** The array's name, or nothing for the run's own activities. */
  array?: string;
  activity: string;
  attempts: number;
  error?: string;
  /** Milliseconds since 1970, when it began to wait for a worker. For one that a worker holds, that is still to come. */
  due: number;
}

/** What Temporal knows of a run, with no help from the store or from a worker. */
export interface RunDescription {
  /** Temporal's word, such as RUNNING or TERMINATED. */
  status: string;
  taskQueue: string;
  activities: PendingActivity[];
  /** The ids of the arrays' workflows. */
  children: string[];
}

/** Undefined if the server knows no such run. It looks into at most `arrays` of the arrays that are under way. */
export async function describeRun(client: Client, run: string, arrays: number): Promise<RunDescription | undefined> {
  const parent = await describe(client, run);
  if (!parent) return undefined;
  const children = await Promise.all(
    parent.children.slice(0, arrays).map((id) => describe(client, id, id.slice(run.length + 1))),
  );
  return { ...parent, activities: [parent, ...children].flatMap((workflow) => workflow?.activities ?? []) };
}

async function describe(client: Client, id: string, array?: string): Promise<RunDescription | undefined> {
  try {
    const { status, taskQueue, raw } = await ask(client, () => client.workflow.getHandle(id).describe());
    return {
      status: status.name,
      taskQueue,
      children: raw.pendingChildren?.flatMap(({ workflowId }) => workflowId ?? []) ?? [],
      activities: (raw.pendingActivities ?? []).map(({ lastFailure, ...pending }) => ({
        array,
        activity: pending.activityType?.name ?? "",
        attempts: pending.attempt ?? 1,
        error: lastFailure?.timeoutFailureInfo ? "A worker stopped responding." : (lastFailure?.message ?? undefined),
        due: pending.state === STARTED ? Date.now() : toMs(pending.scheduledTime),
      })),
    };
  } catch (error) {
    if ((error as Error).name === "WorkflowNotFoundError") return undefined;
    throw error;
  }
}
