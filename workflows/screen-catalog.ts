import {
  CancellationScope,
  continueAsNew,
  getExternalWorkflowHandle,
  isCancellation,
  startChild,
  workflowInfo,
} from "@temporalio/workflow";
import type { Subject } from "../activities/subjects.ts";
import type { DatasetJob, Page } from "../tasks/jobs.ts";
import { books, compute } from "./activities.ts";
import { datasetLoader } from "./dataset-loader.ts";
import { failureOf } from "./failure-of.ts";
import { screenSubject } from "./screen-subject.ts";
import { Window } from "./window.ts";

export interface CatalogInput {
  /** Names the manifest in the workers' store. */
  run: string;
  /** How many datasets, arrays or groups are under way at once. */
  window: number;
  /** How many threads there are in all, if that is known. */
  threads?: number;
  position?: Position;
  /** The children that were running when the workflow continued as new. */
  inherited?: string[];
}

const STAGES = ["datasets", "answers", "arrays", "groups"] as const;

interface Position {
  round: number;
  stage: number;
  from: number;
  /** The jobs that this round has started. */
  started: number;
}

const ROUNDS = 3;
const EVENTS_BEFORE_CONTINUING = 4000;

/**
 * A round takes every dataset, array and group that needs it through its stage. Later rounds check the stored results,
 * and take up whatever ran out of attempts or was damaged. A round that finds nothing to do ends the run.
 */
export async function screenCatalog(input: CatalogInput): Promise<void> {
  const { run, inherited = [] } = input;
  try {
    const next = await runRounds(input);
    if (next) await continueAsNew<typeof screenCatalog>(next);
    // Without the stored report, an export renders it, and names the fault if there still is one.
    await compute().finishRun({ run, name: "report" }).catch(failureOf);
    await books.endRun({ run, state: "finished" });
  } catch (error) {
    if (!isCancellation(error)) throw error;
    await CancellationScope.nonCancellable(async () => {
      await Promise.allSettled(inherited.map((id) => getExternalWorkflowHandle(id).cancel()));
      await books.endRun({ run, state: "cancelled" });
    });
    throw error;
  }
}

/** Before any is loaded, a run of many datasets takes over those that have not changed. Should that fail, it loads all. */
async function pendingDatasets(run: string, { round, from }: Position): Promise<Page<DatasetJob>> {
  const page = await books.pendingDatasets({ run, from, canReuse: round === 1 && from === 0 });
  if (!page.shouldReuse) return page;
  await compute().reuseDatasets({ run, name: "unchanged datasets" }).catch(failureOf);
  return books.pendingDatasets({ run, from });
}

/** Returns how to carry on, if the history has grown long first. Children run on meanwhile, so no worker idles. */
async function runRounds(input: CatalogInput): Promise<CatalogInput | undefined> {
  const { run, inherited = [] } = input;
  const window = new Window(input.window);
  const children = new Map<string, Promise<unknown>>();
  let at: Position = input.position ?? { round: 1, stage: 0, from: 0, started: 0 };
  let load = datasetLoader();

  async function screen(job: Subject): Promise<void> {
    const workflowId = `${run}/${job.name}`;
    const options = { workflowId, staticSummary: job.summary, parentClosePolicy: "ABANDON" } as const;
    const starting = startChild(screenSubject, { ...options, args: [job] });
    children.set(workflowId, starting);
    try {
      await (await starting).result();
    } catch (error) {
      await books.failSubject({ run, name: job.name, failure: failureOf(error) });
    }
    children.delete(workflowId);
  }

  async function startAll<Job>(page: Page<Job>, work: (job: Job) => Promise<void>): Promise<Page<Job>> {
    for (const job of page.jobs) await window.start(() => work(job));
    return page;
  }

  for (const id of inherited) {
    children.set(id, Promise.resolve());
    await window.start(() => books.awaitWorkflow(id).then(() => void children.delete(id)));
  }
  while (workflowInfo().historyLength < EVENTS_BEFORE_CONTINUING) {
    const stage = STAGES[at.stage];
    const { jobs, next } =
      stage === "datasets"
        ? await startAll(await pendingDatasets(run, at), load)
        : await startAll(await books.pendingSubjects({ run, stage, from: at.from, threads: input.threads }), screen);
    at = { ...at, from: next ?? 0, started: at.started + jobs.length };
    if (next !== undefined) continue;
    await window.drain();
    load = datasetLoader();
    if (++at.stage < STAGES.length) continue;
    if (at.started === 0 || at.round === ROUNDS) return undefined;
    at = { round: at.round + 1, stage: 0, from: 0, started: 0 };
  }
  // An activity can't outlive its workflow, but a child that has started can.
  if (STAGES[at.stage] === "datasets") await window.drain();
  await Promise.allSettled(children.values());
  return { ...input, position: at, inherited: [...children.keys()] };
}
