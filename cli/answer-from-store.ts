import { createRun, describeRequest } from "../activities/create-run.ts";
import { endRun, finishRun } from "../activities/finish-run.ts";
import { findRepeated, settleRepeat } from "../activities/reuse/repeat-run.ts";
import { runReader } from "../report/run-reader.ts";
import { DamageError } from "../store/errors.ts";
import { ownRun } from "../store/lease.ts";
import { openStore } from "../store/store.ts";
import { localContext } from "../tasks/context.ts";
import type { FinishedRun, Launch } from "./engine.ts";
import { exportFinished, reopenRun } from "./export-finished.ts";
import type { PipelineFlags } from "./flags.ts";
import { isOutage } from "./retry-outages.ts";
import { steerRun } from "./steer-run.ts";

/**
 * Ends and exports a repeated run whose results are all stored and intact, with no server and no worker. If anything is
 * left to compute, it gives nothing, and the same run goes to Temporal.
 */
export async function answerFromStore(
  { run, request }: Launch,
  flags: PipelineFlags,
): Promise<FinishedRun | undefined> {
  if (!request) return undefined;
  const store = await openStore(flags.store);
  const earlier = await findRepeated(store, describeRequest(request)).catch(unlessOutage);
  if (!earlier) return undefined;

  return steerRun({ store, run }, async () => {
    const lease = await ownRun(store, run);
    try {
      await createRun(store, run, request, false);
      if (!(await settleRepeat(store, run, earlier))) return undefined;
      await finishRun({ run, name: "report" }, localContext(store));
      await endRun(store, { run, state: "finished" });
      const state = await exportFinished(store, await (await runReader(store, run))(), flags.out);
      await lease.release();
      return { store, state };
    } catch (error) {
      if (!(error instanceof DamageError)) throw error;
      await reopenRun(store, run);
      return undefined;
    } finally {
      await lease.handOver();
    }
  }).catch(unlessOutage);
}

/** A run on Temporal waits for a store that is away, and says so. */
function unlessOutage(error: Error): undefined {
  if (!isOutage(error)) throw error;
}
