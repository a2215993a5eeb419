import { Context as Activity } from "@temporalio/activity";
import { buildId } from "../../infra/package-files.ts";
import { runReader } from "../../report/run-reader.ts";
import { outcomeCodec } from "../../steps/records.ts";
import { keys } from "../../store/keys.ts";
import type { Store } from "../../store/store.ts";
import { type Ending, endingCodec, type Failure, loadedCodec } from "../../store/tables/run.ts";
import type { DatasetJob, Job, Page } from "../../tasks/jobs.ts";
import type { Subject } from "../subjects.ts";
import { pendingDatasets } from "./pending-datasets.ts";
import { type Listing, pendingSubjects } from "./pending-jobs.ts";

/** The activities that only read and write the store. They have their own queue, so they never wait for a core. */
export interface BookkeepingActivities {
  pendingDatasets(page: { run: string; from: number }): Promise<Page<DatasetJob>>;
  pendingSubjects(listing: Listing): Promise<Page<Subject>>;
  failDataset(job: DatasetJob & { failure: Failure }): Promise<void>;
  failSubject(job: Job & { failure: Failure }): Promise<void>;
  /** Waits until that workflow has ended, in whichever way. */
  awaitWorkflow(id: string): Promise<void>;
  countArrays(run: string): Promise<{ done: number; failed: number }>;
  workerBuild(): Promise<string>;
  endRun(ending: { run: string; state: Ending["state"] }): Promise<void>;
}

export function bookkeeping(store: Store): BookkeepingActivities {
  return {
    pendingDatasets: ({ run, from }) => pendingDatasets(store, run, from),
    pendingSubjects: (listing) => pendingSubjects(store, listing),
    async failDataset({ run, index, failure }) {
      const key = keys.dataset(run, index);
      // A series has recorded which of its platforms failed, and the others stand.
      if ((await store.find(key, loadedCodec))?.failedParts?.length) return;
      await store.write(key, loadedCodec, { arrays: [], inputs: [], objects: [], failure });
    },
    failSubject: ({ run, name, failure }) => store.write(keys.outcome(run, name), outcomeCodec, { failure }),
    async awaitWorkflow(id) {
      const { client, cancellationSignal } = Activity.current();
      const ended = client.withAbortSignal(cancellationSignal, () => client.workflow.result(id));
      await ended.catch((error: Error) => {
        // How it failed is found out, and recorded, in the next round.
        if (!["WorkflowFailedError", "WorkflowNotFoundError"].includes(error.name)) throw error;
      });
    },
    async countArrays(run) {
      const { arrays } = await (await runReader(store, run))();
      const done = arrays.filter(({ status }) => status === "done").length;
      return { done, failed: arrays.length - done };
    },
    workerBuild: async () => buildId(),
    endRun: ({ run, state }) => store.write(keys.ending(run), endingCodec, { state, time: new Date().toISOString() }),
  };
}
