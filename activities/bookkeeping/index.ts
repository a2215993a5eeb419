import { Context as Activity } from "@temporalio/activity";
import { buildId } from "../../infra/package-files.ts";
import { runReader } from "../../report/run-reader.ts";
import { outcomeCodec } from "../../steps/records.ts";
import { keys } from "../../store/keys.ts";
import type { Store } from "../../store/store.ts";
import { endingCodec, type Failure, loadedCodec } from "../../store/tables/run.ts";
import type { DatasetJob, Job } from "../../tasks/jobs.ts";
import { endRun } from "../finish-run.ts";
import { pendingDatasets } from "./pending-datasets.ts";
import { type Listing, pendingSubjects } from "./pending-jobs.ts";

/** The activities that only read and write the store. They have their own queue, so they never wait for a core. */
export type BookkeepingActivities = ReturnType<typeof bookkeeping>;

export function bookkeeping(store: Store) {
  /** A worker that sees the mark before its workflow hears of it fails its jobs, through no fault of theirs. */
  const isCancelled = async (run: string): Promise<boolean> =>
    (await store.find(keys.ending(run), endingCodec))?.state === "cancelled";
  return {
    pendingDatasets: (page: Parameters<typeof pendingDatasets>[1]) => pendingDatasets(store, page),
    pendingSubjects: (listing: Listing) => pendingSubjects(store, listing),
    async failDataset({ run, index, failure }: DatasetJob & { failure: Failure }) {
      if (await isCancelled(run)) return;
      const key = keys.dataset(run, index);
      // A series has recorded which of its platforms failed, and the others stand.
      if ((await store.find(key, loadedCodec))?.failedParts?.length) return;
      await store.write(key, loadedCodec, { arrays: [], inputs: [], objects: [], failure });
    },
    async failSubject({ run, name, failure }: Job & { failure: Failure }) {
      if (!(await isCancelled(run))) await store.write(keys.outcome(run, name), outcomeCodec, { failure });
    },
    /** Waits until that workflow has ended, in whichever way. */
    async awaitWorkflow(id: string) {
      const { client, cancellationSignal } = Activity.current();
      const ended = client.withAbortSignal(cancellationSignal, () => client.workflow.result(id));
      await ended.catch((error: Error) => {
        // How it failed is found out, and recorded, in the next round.
        if (!["WorkflowFailedError", "WorkflowNotFoundError"].includes(error.name)) throw error;
      });
    },
    async countArrays(run: string) {
      const { arrays } = await (await runReader(store, run))();
      const done = arrays.filter(({ status }) => status === "done").length;
      return { done, failed: arrays.length - done };
    },
    workerBuild: async () => buildId(),
    endRun: (ending: Parameters<typeof endRun>[1]) => endRun(store, ending),
  };
}
