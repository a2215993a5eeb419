import type { Client } from "@temporalio/client";
import { buildId } from "../../infra/package-files.ts";
import { plainQueue, runQueue, strandedQueue } from "../../workflows/queues.ts";
import { ask } from "./ask.ts";
import { toMs } from "./to-ms.ts";

/** A worker at work reports every second. */
export const QUIET_MS = 10_000;
/** An idle worker's poll lasts a minute, and the server remembers it for minutes after that. */
const POLL_MS = 75_000;
const ACTIVITY_QUEUE = 2;

/** Whether the task queue has workers of this build, and of any. */
export async function buildsOnQueue(client: Client, taskQueue: string): Promise<{ hasOwn: boolean; hasAny: boolean }> {
  const queues = [runQueue(taskQueue, buildId()), taskQueue];
  const [own, any] = await Promise.all(queues.map((queue) => pollers(client, queue, POLL_MS)));
  return { hasOwn: own.length > 0, hasAny: any.length > 0 };
}

/** Why no worker has reported on a run for `quietMs`. Undefined if it is too early to tell, or they are only busy. */
export async function whyIdle(
  client: Client,
  run: string,
  named: string,
  quietMs: number,
): Promise<string | undefined> {
  const taskQueue = plainQueue(named);
  const own = named === taskQueue ? runQueue(named, buildId()) : named;
  const [anyVersion, workers, stranded] = await Promise.all([
    pollers(client, taskQueue, POLL_MS),
    pollers(client, own, POLL_MS),
    pollers(client, strandedQueue(taskQueue), QUIET_MS),
  ]);
  if (workers.length > 0 && quietMs < QUIET_MS) return undefined;
  if (stranded.length > 0) {
    return `A worker can't reach its store, and takes no work until it can. See the log of ${stranded.join(", ")}.`;
  }
  if (workers.length === 0 && anyVersion.length > 0) {
    return `The workers on the task queue ${taskQueue} have another version of Matryoshka. Start the run with theirs.`;
  }
  const advice = "The run waits for one: start `matryoshka worker` with the same server, task queue and store.";
  if (workers.length === 0) return `No worker is on the task queue ${taskQueue}. ${advice}`;
  if (await isAnswered(client, run)) return undefined;
  return `No worker on the task queue ${taskQueue} answers any more. ${advice}`;
}

/** The server goes on listing a dead worker, but only a live one can answer a query, however full its threads are. */
function isAnswered(client: Client, run: string): Promise<boolean> {
  const query = () => client.workflow.getHandle(run).query("__temporal_workflow_metadata");
  return client.withDeadline(Date.now() + QUIET_MS, query).then(
    () => true,
    () => false,
  );
}

async function pollers(client: Client, name: string, withinMs: number): Promise<string[]> {
  const request = { namespace: client.options.namespace, taskQueue: { name }, taskQueueType: ACTIVITY_QUEUE };
  const { pollers } = await ask(client, () => client.workflowService.describeTaskQueue(request));
  return pollers
    .filter(({ lastAccessTime }) => Date.now() - toMs(lastAccessTime) < withinMs)
    .map(({ identity }) => identity ?? "");
}
