import { bookkeeping } from "../../activities/bookkeeping/index.ts";
import { COMPUTE } from "../../activities/compute.ts";
import { createRun } from "../../activities/create-run.ts";
import { newRunSchema } from "../../steps/options.ts";
import { localContext } from "../../tasks/context.ts";
import { newRunId } from "../../workflows/run-id.ts";

export const requestFor = (entries, options) => ({
  entries,
  options: newRunSchema.parse({ steps: ["lsd", "sm"], ...options }),
});

async function* allPages(page) {
  for (let from = 0; from !== undefined; ) {
    const { jobs, next } = await page(from);
    yield* jobs;
    from = next;
  }
}

/**
 * A run's activities in the workflow's order, pausing after each, so that a test decides what happens in between.
 * There is one round only: no later one can mend what is harmed.
 */
export async function* carryOn(store, run) {
  const [books, context] = [bookkeeping(store), localContext(store)];
  if ((await books.pendingDatasets({ run, from: 0, canReuse: true })).shouldReuse)
    await COMPUTE.reuseDatasets({ run }, context);
  for await (const job of allPages((from) => books.pendingDatasets({ run, from }))) {
    await COMPUTE.loadDataset(job, context).catch(({ message }) =>
      books.failDataset({ ...job, failure: { message, permanent: true } }),
    );
    yield "loadDataset";
  }
  for (const stage of ["answers", "arrays", "groups"]) {
    for await (const job of allPages((from) => books.pendingSubjects({ run, stage, from }))) {
      for (const unit of job.isBundled ? [] : (await COMPUTE.planUnits(job, context)).flatMap(({ units }) => units)) {
        await COMPUTE.computeUnit({ ...job, unit }, context);
        yield "computeUnit";
      }
      await COMPUTE.finishSubject(job, context);
      yield "finishSubject";
    }
  }
  await COMPUTE.finishRun({ run, name: "report" }, context);
  await books.endRun({ run, state: "finished" });
}

export async function runToEnd(store, entries, options, schedule) {
  const run = newRunId();
  await createRun(store, run, { ...requestFor(entries, options), schedule }, true);
  for await (const _ of carryOn(store, run));
  return run;
}
