import { setTimeout as sleep } from "node:timers/promises";
import { buildId } from "../../infra/package-files.ts";
import { runQueue } from "../../workflows/queues.ts";
import type { ClusterFlags } from "../flags.ts";
import { ask } from "../temporal/ask.ts";
import { createClient } from "../temporal/create-client.ts";

const POLLS_IN_WAIT = 10;

/**
 * Resolves once no run of this build, and no schedule's night, has been open for `seconds`. That its own threads are idle
 * is not enough: an open run may be waiting out a fault, and would be left with no worker.
 */
export async function untilIdle(flags: ClusterFlags, seconds: number, lastWork: () => number): Promise<void> {
  const client = createClient(flags);
  const queues = [flags.taskQueue, runQueue(flags.taskQueue, buildId())].map((queue) => JSON.stringify(queue));
  const query = `ExecutionStatus = "Running" AND TaskQueue IN (${queues})`;
  const hasOpenRun = (): Promise<boolean> =>
    ask(client, () => client.workflow.count(query)).then(
      ({ count }) => count > 0,
      () => true,
    );
  for (let lastOpen = Date.now(); ; await sleep((1000 * seconds) / POLLS_IN_WAIT)) {
    if (await hasOpenRun()) lastOpen = Date.now();
    if (Date.now() - Math.max(lastOpen, lastWork()) >= 1000 * seconds) return;
  }
}
