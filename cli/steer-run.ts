import { setTimeout as sleep } from "node:timers/promises";
import { buildId } from "../infra/package-files.ts";
import { markCancelled } from "../store/mark-cancelled.ts";
import type { Store } from "../store/store.ts";
import type { screenCatalog } from "../workflows/index.ts";
import { runQueue } from "../workflows/queues.ts";
import type { Engine } from "./engine.ts";
import { CancelledError } from "./exit.ts";
import { ask } from "./temporal/ask.ts";

const SIGNALS = ["SIGINT", "SIGTERM"];
/** Ctrl-C must end the command within 5 s, even if no server answers. */
const CANCELLING_MS = 3000;

export interface Steering {
  /** Aborted once the run is being cancelled. */
  signal: AbortSignal;
  /** Starts the run's workflow, unless it is running. `summary` labels it in Temporal's UI. */
  start(summary: string): Promise<void>;
}

/** Does `work` on a run. Ctrl-C, or a CancelledError from `work`, ends the run and marks it in the store. */
export async function steerRun<T>(
  { engine, store, run }: { engine?: Engine; store: Store; run: string },
  work: (steering: Steering) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  let starting: Promise<unknown> | undefined;

  async function start(staticSummary: string): Promise<void> {
    controller.signal.throwIfAborted();
    if (!engine) return;
    const { client, window, threads } = engine;
    const taskQueue = runQueue(engine.taskQueue, buildId());
    const options = { workflowId: run, workflowIdConflictPolicy: "USE_EXISTING", taskQueue, staticSummary } as const;
    starting = ask(client, () =>
      client.workflow.start<typeof screenCatalog>("screenCatalog", { ...options, args: [{ run, window, threads }] }),
    );
    await starting;
  }

  async function cancel(): Promise<boolean> {
    let hasEnded = false;
    async function end(): Promise<void> {
      // A cancellation that overtook the start would find nothing to cancel.
      await starting?.catch(() => undefined);
      if (starting) await engine?.interrupt(run);
      hasEnded = true;
      await markCancelled(store, run);
    }
    await Promise.race([end().catch(() => undefined), sleep(CANCELLING_MS)]);
    return hasEnded;
  }

  let interrupt = (): void => undefined;
  const interrupted = new Promise<never>((_, reject) => {
    interrupt = () => reject(new CancelledError("Stopped. Run the same command again to carry on."));
  });
  // Not `once`: npx passes on a Ctrl-C that this process has had from the terminal already.
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await Promise.race([work({ signal: controller.signal, start }), interrupted]);
  } catch (error) {
    controller.abort();
    if (!(error instanceof CancelledError) || (await cancel())) throw error;
    throw new CancelledError(`Temporal did not answer, so the run may go on. End it with: matryoshka cancel ${run}`);
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
