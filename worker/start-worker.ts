import { type NativeConnection, Worker, type WorkerOptions } from "@temporalio/worker";
import { createActivities } from "../activities/create-activities.ts";
import { buildId, builtFile } from "../infra/package-files.ts";
import type { Store } from "../store/store.ts";
import { computeQueue, runQueue } from "../workflows/queues.ts";
import type { Pool } from "./pool.ts";

/** How long a draining worker waits for a checkpoint, before it gives the activity up. */
export const GRACE_SECONDS = 25;

export interface WorkerSettings {
  connection: NativeConnection;
  namespace: string;
  taskQueue: string;
  store: Store;
  pool: Pool;
  /** Its server is this command's own, which has no schedules and charges nothing. */
  isEmbedded?: boolean;
}

export interface RunningWorker {
  /** Settles when the worker has stopped, or has met a fault that it can't recover from. */
  stopped: Promise<unknown>;
  /** Takes no more work, and lets running activities reach their next checkpoint. */
  drain(): void;
}

export async function startWorker(settings: WorkerSettings): Promise<RunningWorker> {
  const { store, pool, taskQueue, isEmbedded, ...server } = settings;
  const activities = createActivities({ store, compute: pool.compute });
  const shared = {
    ...server,
    // Temporal Cloud bills each heartbeat. But the SDK's own pace leaves a busy laptop only 4 s to spare before the timeout.
    ...(isEmbedded && { maxHeartbeatThrottleInterval: "2 seconds" as const }),
    shutdownGraceTime: 1000 * GRACE_SECONDS,
  } as const;
  const workflows = {
    ...shared,
    workflowBundle: { codePath: builtFile("workflows.bundle.js") },
    activities: activities.bookkeeping,
    maxCachedWorkflows: 200,
    // Workflows run in this thread. One of their own would load the SDK a second time, which takes longer than a small run.
    debugMode: isEmbedded,
    // How long a workflow waits for the worker that has it cached, which may have died.
    stickyQueueScheduleToStartTimeout: "3 seconds",
    // A run that an earlier version left in flight ends, so that it does not hold up its schedule.
    workflowFailureErrorTypes: { "*": ["NondeterminismError"] },
  } satisfies Partial<WorkerOptions>;
  const queue = runQueue(taskQueue, buildId());
  const { openScheduledRun } = activities.compute;
  const roles: WorkerOptions[] = [
    { ...workflows, taskQueue: queue },
    {
      ...shared,
      taskQueue: computeQueue(queue),
      activities: activities.compute,
      maxConcurrentActivityTaskExecutions: pool.threads,
    },
  ];
  if (!isEmbedded) roles.push({ ...workflows, taskQueue, activities: { ...activities.bookkeeping, openScheduledRun } });
  const workers = await Promise.all(roles.map((role) => Worker.create(role)));
  return {
    stopped: Promise.all(workers.map((worker) => worker.run())),
    drain() {
      pool.drain();
      for (const worker of workers) if (worker.getState() === "RUNNING") worker.shutdown();
    },
  };
}
