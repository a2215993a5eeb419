import type { Client } from "@temporalio/client";
import { InputError } from "../../catalog/input-error.ts";
import { buildId } from "../../infra/package-files.ts";
import { runQueue } from "../../workflows/queues.ts";
import type { ClusterFlags } from "../flags.ts";
import { ask } from "./ask.ts";

/** A client for a run. With none named it is the task queue's newest, which needs no store. */
export async function findOnTemporal(
  named: string | undefined,
  flags: ClusterFlags,
  shared?: Client,
): Promise<{ client: Client; run: string }> {
  const client = shared ?? (await import("./create-client.ts")).createClient(flags);
  if (named) return { client, run: named };
  const query = `WorkflowType = "screenCatalog" AND TaskQueue = ${JSON.stringify(runQueue(flags.taskQueue, buildId()))}`;
  // The server lists running workflows first, and the newest of those first.
  const { executions } = await ask(client, () =>
    client.workflowService.listWorkflowExecutions({ namespace: flags.namespace, query, pageSize: 1 }),
  );
  const run = executions[0]?.execution?.workflowId;
  if (!run) throw new InputError(`The Temporal server knows no run on the task queue ${flags.taskQueue}.`);
  return { client, run };
}
