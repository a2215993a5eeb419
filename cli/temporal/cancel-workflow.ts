import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@temporalio/client";
import { ask } from "./ask.ts";
import { describeRun } from "./describe-run.ts";

const POLL_MS = 200;

/**
 * False if the server knows no such run. A workflow needs a worker of its build to cancel itself, so one that has not
 * done so after `patienceMs` is terminated, with its arrays.
 */
export async function cancelWorkflow(client: Client, run: string, patienceMs: number): Promise<boolean> {
  const isOpen = async (): Promise<boolean> => (await describeRun(client, run, 0))?.status === "RUNNING";
  if (!(await ifOpen(client, () => client.workflow.getHandle(run).cancel()))) return false;
  for (const end = Date.now() + patienceMs; await isOpen(); await sleep(POLL_MS)) {
    if (Date.now() < end) continue;
    const ids = new Set([run, ...((await describeRun(client, run, 0))?.children ?? [])]);
    // Arrays that began before the run continued as new are no longer its children.
    const query = `ExecutionStatus = "Running" AND WorkflowId STARTS_WITH ${JSON.stringify(`${run}/`)}`;
    await ask(client, async () => {
      for await (const { workflowId } of client.workflow.list({ query })) ids.add(workflowId);
    });
    await Promise.all([...ids].map((id) => ifOpen(client, () => client.workflow.getHandle(id).terminate(TERMINATED))));
    break;
  }
  return true;
}

const TERMINATED = "It was cancelled, and no worker was there to end it.";

function ifOpen(client: Client, call: () => Promise<unknown>): Promise<boolean> {
  return ask(client, call).then(
    () => true,
    (error: Error) => (error.name === "WorkflowNotFoundError" ? false : Promise.reject(error)),
  );
}
