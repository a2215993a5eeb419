import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../catalog/input-error.ts";
import { runReader } from "../../report/run-reader.ts";
import { markCancelled } from "../../store/mark-cancelled.ts";
import { isRunning } from "../../store/processes.ts";
import { tell } from "../exit.ts";
import { type ControlFlags, onCluster } from "../flags.ts";
import { openRun } from "../open-run.ts";
import { print } from "../print-table.ts";
import { isOutage } from "../retry-outages.ts";
import { cancelWorkflow } from "../temporal/cancel-workflow.ts";
import { describeRun } from "../temporal/describe-run.ts";
import { findOnTemporal } from "../temporal/find-on-temporal.ts";

const POLL_MS = 200;
/** An owner reads the store every second, unless it is starved of the processor. */
const POLLS = 50;
/** Longer than a workflow waits for the worker that had it cached. */
const PATIENCE_MS = 5000;

/** A cluster's run is cancelled through Temporal. An embedded one sees the mark in the store, and stops itself. */
export async function cancelRun(named: string | undefined, flags: ControlFlags): Promise<void> {
  const opened = await openRun(flags.store, named).catch(async (error: Error) => {
    if (!isOutage(error) || !onCluster(flags)) throw error;
    tell(error.message);
    const { client, run } = await findOnTemporal(named, flags);
    print((await cancelWorkflow(client, run, PATIENCE_MS)) ? `Cancelled ${run}.` : `The run ${run} is not running.`);
  });
  if (!opened) return;

  const { store, run } = opened;
  const read = await runReader(store, run);
  const { stage, owner, ended } = await read();
  if (stage === "finished" && owner?.state === "alive")
    return print(`The run ${run} has finished, and is writing its export.`);
  const mayBeRunning =
    stage === "loading" || stage === "screening" || (owner?.state === "silent" && ended === undefined);
  if (!mayBeRunning) return print(`The run ${run} is not running: it is ${stage}.`);
  if (!owner) {
    if (!onCluster(flags)) throw new InputError(`The run ${run} is on a cluster: name its server with --temporal.`);
    const { client } = await findOnTemporal(run, flags);
    // A workflow that was terminated could not write its own ending.
    if (!(await cancelWorkflow(client, run, PATIENCE_MS)) && !(await describeRun(client, run, 0))) {
      throw new InputError(`This Temporal server is not running ${run}. Check --temporal and --namespace.`);
    }
  }
  await markCancelled(store, run).catch((error: Error) => {
    // With a full disk there is no mark, but a process of this machine can be told directly.
    if (owner?.mark && isRunning(owner.mark)) process.kill(owner.pid, "SIGTERM");
    else if (owner) throw error;
  });
  for (let poll = 0; poll < POLLS && (await read()).owner?.state === "alive"; poll++) await sleep(POLL_MS);
  print(`Cancelled ${run}. Its finished work is kept.`);
}
