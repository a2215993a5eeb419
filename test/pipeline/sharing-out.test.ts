import { expect, test, vi } from "vitest";
import { bookkeeping } from "../../activities/bookkeeping/index.ts";
import { COMPUTE } from "../../activities/compute.ts";
import { createRun } from "../../activities/create-run.ts";
import { dfSets } from "../../discriminant/splits/df-sets.ts";
import * as split from "../../discriminant/splits/split.ts";
import { holdoutTask } from "../../steps/holdout/step.ts";
import { openStore } from "../../store/store.ts";
import { localContext } from "../../tasks/context.ts";
import { loadArray } from "../../tasks/load-array.ts";
import { DrainedError, need } from "../../tasks/task.ts";
import { newRunId } from "../../workflows/run-id.ts";
import { requestFor } from "../store/runs.ts";
import { scratch } from "../support/command.ts";
import { syntheticCsv, writeTable } from "../support/tables.ts";

/** Loads a table for each number of genes, and gives the function that lists their jobs. */
async function loaded(geneCounts, steps) {
  const [store, run] = [await openStore(scratch()), newRunId()];
  const entries = geneCounts.map((genes, seed) => ({
    name: `t${seed}`,
    source: writeTable(scratch(), "table.csv", syntheticCsv({ samples: 30, genes, seed })),
  }));
  await createRun(store, run, requestFor(entries, { steps }), true);
  const [books, context] = [bookkeeping(store), localContext(store)];
  for (const job of (await books.pendingDatasets({ run, from: 0 })).jobs) await COMPUTE.loadDataset(job, context);
  const jobsFor = async (threads) => (await books.pendingSubjects({ run, stage: "arrays", from: 0, threads })).jobs;
  return { context, jobsFor };
}

test("an array is shared out only when threads would otherwise stand idle", async () => {
  const { jobsFor } = await loaded([13, 13, 13, 13, 13], ["models"]);
  const sharedOut = async (threads) => (await jobsFor(threads)).filter(({ isWhole }) => !isWhole).length;
  expect(await sharedOut(1)).toBe(0);
  expect(await sharedOut(2)).toBeOneOf([2, 3]);
  expect(await sharedOut(16)).toBe(5);
  expect(await sharedOut(undefined)).toBe(5);
});

test("one activity names each step that it comes to, and its progress within a step never falls", async () => {
  const { context, jobsFor } = await loaded([600], ["lsd", "sm", "bgs", "cv", "chance"]);
  const reports = [];
  const watching = { enter: (step) => reports.push([step]), progress: (fraction) => reports.at(-1).push(fraction) };
  await COMPUTE.finishSubject((await jobsFor(1))[0], { ...context, ...watching });
  const steps = reports.map(([step]) => step);
  expect(steps.filter((step) => /^(sm|cv|chance|finish)$/.test(step))).toEqual(["sm", "cv", "chance", "finish"]);
  for (const [, ...fractions] of reports) expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(reports[steps.indexOf("cv")].at(-1)).toBeCloseTo(1);
});

test("held-out folds that are stopped at every checkpoint give the same rows, and repeat no set", async () => {
  const continueSplit = split.continueSplit;
  const oneSetAtATime = vi
    .spyOn(split, "continueSplit")
    .mockImplementation((array, options, found) => continueSplit(array, { ...options, budget: 0 }, found));
  async function folds(isDraining) {
    const { context, jobsFor } = await loaded([400], ["holdout"]);
    const [{ array, options }] = await jobsFor(1);
    oneSetAtATime.mockClear();
    for (let stops = 0; ; stops++) {
      const rows = await need({ ...context, isDraining }, holdoutTask, {
        ...array,
        ...options,
        first: 1,
        end: 3,
      }).catch((error) => void expect(error).toBeInstanceOf(DrainedError));
      if (rows) return { rows, stops, calls: oneSetAtATime.mock.calls.length };
    }
  }
  const [unbroken, stopped] = [await folds(() => false), await folds(() => true)];
  oneSetAtATime.mockRestore();
  expect(stopped.stops).toBe(16);
  expect(stopped.rows).toEqual(unbroken.rows);
  expect(stopped.calls).toBe(unbroken.calls);
});

test("batches of DF sets are the whole list, also if there are fewer blocks than foreseen", async () => {
  const { context, jobsFor } = await loaded([100], ["df"]);
  const array = await loadArray(context, (await jobsFor(1))[0].array.array);
  expect(dfSets(array).map(({ genes }) => genes.length)).toEqual([29, 29, 29, 13]);
  expect([...dfSets(array, 0, 3), ...dfSets(array, 3, 6), ...dfSets(array, 6)]).toEqual(dfSets(array));
});
