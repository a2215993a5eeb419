import { createRun, summarise } from "../activities/create-run.ts";
import { runReader } from "../report/run-reader.ts";
import type { RunState } from "../report/run-state.ts";
import { DamageError } from "../store/errors.ts";
import { keys } from "../store/keys.ts";
import { ownRun } from "../store/lease.ts";
import { checkFormat, openStore, type Store } from "../store/store.ts";
import { type Manifest, manifestCodec } from "../store/tables/run.ts";
import type { Engine, FinishedRun, Launch } from "./engine.ts";
import { CancelledError } from "./exit.ts";
import { exportFinished, reopenRun } from "./export-finished.ts";
import { onCluster, type PipelineFlags } from "./flags.ts";
import { retryOutages, retryOutagesAtStart } from "./retry-outages.ts";
import { say, showProgress } from "./show-progress.ts";
import { steerRun } from "./steer-run.ts";
import { explain } from "./temporal/ask.ts";

const CANCELLED = "The run was cancelled. Run the same command again to carry on.";

/** Starts a run on the engine, shows its progress until it ends, and exports it. */
export async function followRun(engine: Engine, launch: Launch, flags: PipelineFlags): Promise<FinishedRun> {
  const { run, request, onBegun } = launch;
  const store = await openStore(flags.store);
  const isCluster = onCluster(flags);
  await retryOutagesAtStart(() => checkFormat(store), { say });

  return steerRun({ engine, store, run }, async ({ signal, start }) => {
    const waiting = { say, signal };
    // Before the manifest, so that a run which is killed at any moment is seen to have stopped.
    const lease = await retryOutagesAtStart(() => ownRun(store, run, isCluster ? "follower" : "owner"), waiting);
    if (request) await retryOutagesAtStart(() => createRun(store, run, request, isCluster), waiting);
    const openReader = () => retryOutages(() => runReader(store, run), waiting);
    // Its own, since a poll may still be under way as the run ends.
    const [read, poll] = await Promise.all([openReader(), openReader()]);
    const { manifest, options } = await retryOutages(() => read(), waiting);
    const summary = summarise(manifest.datasets.length, options);
    onBegun?.();

    async function runAndExport(): Promise<RunState> {
      const progress = showProgress({ read: () => poll(true), engine, run, isCluster, signal });
      const cancelled = progress.cancelled.then(() => Promise.reject(new CancelledError(CANCELLED)));
      const ended = runWorkflow(engine, run, () => start(summary), signal).finally(() => restore(store, manifest));
      await Promise.race([ended, engine.broken, cancelled]).finally(progress.stop);
      return retryOutages(async () => exportFinished(store, await read(), flags.out), waiting);
    }

    const state = await runAndExport().catch(async (error: unknown) => {
      if (!(error instanceof DamageError)) throw error;
      say(`Computing again: ${error.message}`);
      await retryOutages(() => reopenRun(store, run), waiting);
      return runAndExport();
    });
    await lease.release();
    return { store, state };
  });
}

/** A server that comes back without its state is given the workflow again: all that it needs is in the store. */
async function runWorkflow(
  engine: Engine,
  run: string,
  start: () => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  await retryOutages(start, { say, signal });
  try {
    await retryOutages(() => engine.client.workflow.result(run).catch(explain), { say, signal });
  } catch (error) {
    const { name, cause } = error as Error & { cause?: Error };
    if (cause?.name === "CancelledFailure" || cause?.name === "TerminatedFailure") throw new CancelledError(CANCELLED);
    if (name !== "WorkflowNotFoundError" && name !== "NamespaceNotFoundError") throw error;
    say("The Temporal server has lost the run. Starting it again from its checkpoints.");
    await runWorkflow(engine, run, start, signal);
  }
}

/** No worker can make the manifest again, but this process still has it. */
async function restore(store: Store, manifest: Manifest): Promise<void> {
  const key = keys.manifest(manifest.run);
  if (await store.holdsIntact(key).catch(() => true)) return;
  await store.write(key, manifestCodec, manifest);
  throw new DamageError("The run's manifest was damaged.");
}
