import { proxyActivities, workflowInfo } from "@temporalio/workflow";
import type { BookkeepingActivities } from "../activities/bookkeeping/index.ts";
import type { ComputeActivities } from "../activities/compute.ts";
import { computeQueue } from "./queues.ts";

/** How soon a dead worker's activity goes to another. */
const heartbeatTimeout = "20 seconds";
const backoff = { initialInterval: "1 second", maximumInterval: "30 seconds" } as const;

/** Twelve attempts outlast three minutes without the store. `summary` is the activity's label in Temporal's UI. */
export function compute(
  summary?: string,
  maximumAttempts = 12,
  taskQueue = computeQueue(workflowInfo().taskQueue),
): ComputeActivities {
  return proxyActivities<ComputeActivities>({
    taskQueue,
    startToCloseTimeout: "7 days",
    heartbeatTimeout,
    retry: { ...backoff, maximumAttempts },
    summary,
  });
}

/** No limit on attempts: however long the store is away, the run waits for it. */
export const books = proxyActivities<BookkeepingActivities>({
  startToCloseTimeout: "1 hour",
  heartbeatTimeout,
  retry: backoff,
});
