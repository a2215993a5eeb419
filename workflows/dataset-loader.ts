import type { Failure } from "../store/tables/run.ts";
import type { DatasetJob } from "../tasks/jobs.ts";
import { books, compute } from "./activities.ts";
import { failureOf } from "./failure-of.ts";
import { Window } from "./window.ts";

/** Across all workers, so that a large cluster is as gentle on a public server as a laptop. */
const DOWNLOADS_PER_SERVER = 2;
/** With all of their attempts, the datasets of a dead server would hold up the rest of the run for hours. */
const ATTEMPTS_WHILE_DOWN = 2;

/** Loads the datasets of one round. Those that download from the same server take turns. */
export function datasetLoader(): (job: DatasetJob) => Promise<void> {
  const servers = new Map<string, { turns: Window; seemsDown: boolean }>();
  return async (job) => {
    if (job.server === undefined) {
      await load(job);
      return;
    }
    const server = servers.get(job.server) ?? { turns: new Window(DOWNLOADS_PER_SERVER), seemsDown: false };
    servers.set(job.server, server);
    await server.turns.run(async () => {
      const failure = await load(job, server.seemsDown ? ATTEMPTS_WHILE_DOWN : undefined);
      server.seemsDown = failure?.permanent === false;
    });
  };
}

async function load(job: DatasetJob, attempts?: number): Promise<Failure | undefined> {
  try {
    await compute(job.name, attempts).loadDataset(job);
    return undefined;
  } catch (error) {
    const failure = failureOf(error);
    await books.failDataset({ ...job, failure });
    return failure;
  }
}
