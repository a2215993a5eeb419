import { Context as Activity } from "@temporalio/activity";
import { withClaim } from "../store/claims.ts";
import type { Store } from "../store/store.ts";
import { asFailure } from "../tasks/failures.ts";
import type { Job, UnitRef } from "../tasks/jobs.ts";
import { type Progress, startPulse } from "../tasks/pulse.ts";
import { bookkeeping } from "./bookkeeping/index.ts";
import type { ComputeName } from "./compute.ts";

const HEARTBEAT_MS = 1000;

/** What progress calls the activities. A unit goes by its step. */
const LABELS: Record<ComputeName, string> = {
  openScheduledRun: "open",
  reuseDatasets: "reuse",
  loadDataset: "load",
  planUnits: "plan",
  computeUnit: "",
  finishSubject: "plan",
  finishRun: "export",
};

type TrackedJob = Job & { unit?: UnitRef; isPartial?: boolean };
type Work = (job: never) => Promise<unknown>;

export interface Computation {
  result: Promise<unknown>;
  progress(): Progress;
}

export interface Dependencies {
  store: Store;
  /** Runs an activity away from this thread, which must stay free for heartbeats. */
  compute(name: ComputeName, job: TrackedJob, cancelled: AbortSignal): Computation;
}

export interface Activities {
  compute: Record<string, Work>;
  bookkeeping: Record<string, Work>;
}

export function createActivities({ store, compute }: Dependencies): Activities {
  const pulse = startPulse(store);

  async function computeTracked(name: ComputeName, job: TrackedJob): Promise<unknown> {
    const { info, cancellationSignal } = Activity.current();
    const stop = new AbortController();
    const stopped = AbortSignal.any([cancellationSignal, stop.signal]);
    const { result, progress } = compute(name, job, stopped);
    const { step = LABELS[name], share } = job.unit ?? {};
    const activity = {
      subject: job.name,
      step,
      share,
      isPartial: job.isPartial,
      activity: info.activityId,
      attempt: info.attempt,
    };
    const end = pulse.track(job.run, activity, progress, () => stop.abort());
    result.then(
      () => end(),
      (error: Error) => end(stopped.aborted ? "An attempt was cut short." : error.message),
    );
    return result.catch((error: unknown) => {
      throw stop.signal.aborted
        ? Object.assign(new Error("The run was cancelled."), { name: "CancelledError" })
        : error;
    });
  }

  /** These come to rely on stored objects that nothing lists yet, so they take turns with `prune` and `forget`. */
  const claiming =
    <Input>(work: (input: Input) => Promise<unknown>): Work =>
    (input) =>
      withClaim(store.objects, "intake", () => work(input), { signal: Activity.current().cancellationSignal });

  const names = Object.keys(LABELS) as ComputeName[];
  const computing = Object.fromEntries(names.map((name) => [name, (job: Job) => computeTracked(name, job)]));
  const books = bookkeeping(store);
  return {
    compute: supervised({
      ...computing,
      openScheduledRun: claiming(computing.openScheduledRun),
      reuseDatasets: claiming(computing.reuseDatasets),
      loadDataset: claiming(computing.loadDataset),
    }),
    bookkeeping: supervised({
      ...books,
      pendingSubjects: claiming(books.pendingSubjects),
      // An embedded worker ends with the run.
      endRun: (ending: Parameters<typeof books.endRun>[0]) => pulse.end(ending.run).then(() => books.endRun(ending)),
    }),
  };
}

/** Adds heartbeats, and turns each error into the failure that says whether to try again. */
function supervised(group: Record<string, Work>): Record<string, Work> {
  const supervise =
    (work: Work): Work =>
    async (job) => {
      const activity = Activity.current();
      const heartbeats = setInterval(() => activity.heartbeat(), HEARTBEAT_MS);
      try {
        return await work(job);
      } catch (error) {
        activity.cancellationSignal.throwIfAborted();
        activity.log.debug("Activity error", { stack: (error as Error).stack });
        throw asFailure(error as Error, activity.info.attempt);
      } finally {
        clearInterval(heartbeats);
      }
    };
  return Object.fromEntries(Object.entries(group).map(([name, work]) => [name, supervise(work)]));
}
