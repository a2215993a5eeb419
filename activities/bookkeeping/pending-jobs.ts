import { cumsum, max, sum } from "d3-array";
import pMap from "p-map";
import { arrayName, uniqueNames } from "../../catalog/unique-names.ts";
import { buildId } from "../../infra/package-files.ts";
import { readCopies } from "../../report/settled-records.ts";
import { answersOnly, estimateWork, type Figures, groupsOf, stepsOf } from "../../steps/index.ts";
import type { RunOptions } from "../../steps/options.ts";
import { keyOfBuild, membersCodec, outcomeCodec, recordCodec } from "../../steps/records.ts";
import type { Member } from "../../steps/results.ts";
import type { Size } from "../../steps/step.ts";
import { containerOf } from "../../store/bundles.ts";
import { contentId, keys } from "../../store/keys.ts";
import type { Store } from "../../store/store.ts";
import type { PlannedArray } from "../../store/tables/array.ts";
import { type Plan, type PlannedGroup, planCodec } from "../../store/tables/run.ts";
import { recordFinder } from "../../store/tables/settled.ts";
import type { Page } from "../../tasks/jobs.ts";
import { readManifest } from "../read-manifest.ts";
import { type ArraySubject, arraySubject, type GroupSubject, recordKey, type Subject } from "../subjects.ts";
import { allIntact, pageOf, READS_AT_ONCE } from "./page.ts";
import { readReused } from "./read-reused.ts";
import { writePlan } from "./write-plan.ts";

/** "answers": every array, with only the steps that come first. */
export type Stage = "answers" | "arrays" | "groups";

export interface Listing {
  run: string;
  stage: Stage;
  from: number;
  /** How many threads there are in all, if that is known. */
  threads?: number;
}

/** An array needs no help while those behind it would keep the other threads busy for this many times its own work. */
const BACKLOG = 2;
/** Below this, fanning an array out costs more than it gains: a dozen activities, and threads that start cold. */
const SECONDS_WORTH_FANNING_OUT = 1.5;
/** Unless the other steps hold the answers up for this long, one pass over the arrays is quicker. */
const SECONDS_WORTH_ANSWERING_FIRST = 60;

/** So many arrays keep the workers busy without fanning out, and their results would be thousands of tiny objects. */
const ARRAYS_WORTH_BUNDLING = 100;
/** A bundled array has no checkpoints, so this is the most that a kill can cost it. */
const MOST_SECONDS_BUNDLED = 5;

/** The arrays or groups that still need work. */
export async function pendingSubjects(store: Store, { run, stage, from, threads }: Listing): Promise<Page<Subject>> {
  const { options } = await readManifest(store, run);
  if (stage === "groups" && stepsOf("group", options).length === 0) return { jobs: [] };
  const reused = await readReused(store, run);
  const reusedRecord = recordFinder(reused);
  const isFirstPage = stage === "answers" && from === 0;
  const plan = (!isFirstPage && (await store.find(keys.plan(run), planCodec))) || (await writePlan(store, run, reused));
  const all = plan.rows.flatMap(({ array }) => array ?? []);
  // Largest first, so that no long array starts when the rest are nearly done.
  const arrays = all.filter((array) => !reusedRecord(array)).sort((first, second) => second.work - first.work);
  const unsettled = async (job: Subject): Promise<Subject | undefined> =>
    (await settle(store, job)) ? undefined : job;
  const workUpTo = cumsum(arrays, ({ work }) => work);
  function arrayJob(array: PlannedArray, place: number, own: RunOptions): ArraySubject {
    const { work } = array;
    // A cohort's predictions must not share an object with results that outlive it.
    const isBundled = all.length >= ARRAYS_WORTH_BUNDLING && work < MOST_SECONDS_BUNDLED && !array.cohort;
    const behind = workUpTo[arrays.length - 1] - workUpTo[place];
    const areOthersBusy = threads !== undefined && behind >= BACKLOG * (threads - 1) * work;
    const isWhole = isBundled || areOthersBusy || estimateWork(array, own) < SECONDS_WORTH_FANNING_OUT;
    return { ...arraySubject(run, array, own), isWhole, isBundled };
  }
  if (stage === "arrays") return pageOf(arrays, from, (array, place) => unsettled(arrayJob(array, place, options)));
  if (stage === "groups") {
    const groups = (from > 0 && plan.groups) || (await planGroups(store, run, plan, options, reusedRecord));
    const largestFirst = groups.toSorted((first, second) => (second.work ?? 0) - (first.work ?? 0));
    return pageOf(largestFirst, from, async (group) => {
      const members = (await store.read(group.members, membersCodec)).map(({ array }) => array);
      return unsettled(groupJob(run, group, members, options));
    });
  }

  const first = answersOnly(options);
  const heldUp = sum(arrays, (array) => array.work - estimateWork(array, first));
  if (first.steps.length === 0 || heldUp < SECONDS_WORTH_ANSWERING_FIRST) return { jobs: [] };
  return pageOf(arrays, from, async (array, place) => {
    const hasAnswer = await store.objects.has(keys.outcome(run, array.name));
    const isStored = await store.objects.has(recordKey(arrayJob(array, place, options)));
    return hasAnswer || isStored ? undefined : { ...arrayJob(array, place, first), isPartial: true };
  });
}

export function groupJob(run: string, group: PlannedGroup, arrays: readonly Size[], options: RunOptions): GroupSubject {
  const step = stepsOf("group").find(({ name }) => name === group.step);
  const values = max(arrays, ({ sampleCount, geneCount }) => sampleCount * geneCount) ?? 0;
  const bytesHeld = sum(arrays, (array) => step?.bytesHeld?.(array));
  return { run, name: group.name, summary: group.title, values, bytesHeld, isWhole: false, group, options };
}

/** Groups the arrays that are done, and adds the groups to the plan. */
async function planGroups(
  store: Store,
  run: string,
  plan: Plan,
  options: RunOptions,
  reusedRecord: (array: PlannedArray) => string | undefined,
): Promise<PlannedGroup[]> {
  const copies = await readCopies(store, { run, build: buildId() }, ["reused"]);
  async function memberOf(array: PlannedArray): Promise<Member<Figures>[]> {
    const reused = reusedRecord(array);
    const { record = reused, isPartial } =
      (!reused && (await store.find(keys.outcome(run, array.name), outcomeCodec))) || {};
    const stored = record && !isPartial && (copies.get(record) ?? (await store.find(record, recordCodec)));
    return stored ? [{ array, ...stored }] : [];
  }
  const arrays = plan.rows.flatMap(({ array }) => array ?? []);
  const done = (await pMap(arrays, memberOf, { concurrency: READS_AT_ONCE })).flat();
  const groups: PlannedGroup[] = [];
  for (const step of stepsOf("group", options)) {
    const found = groupsOf(step, done, options);
    const names = uniqueNames(found.map(({ title }) => ({ name: arrayName(title, []), identity: title })));
    for (const [index, { title, arrays }] of found.entries()) {
      const members = keyOfBuild("members", { arrays });
      if (!(await store.holdsIntact(members))) await store.write(members, membersCodec, arrays);
      const work = step.seconds?.(arrays.map(({ array }) => array));
      // No array's name has a tilde.
      groups.push({ name: `${step.name}~${names[index]}`, title, step: step.name, members, work });
    }
  }
  if (contentId(groups) !== contentId(plan.groups ?? []))
    await store.write(keys.plan(run), planCodec, { ...plan, groups });
  return groups;
}

/** True for bad input, and for a subject whose results are all stored and intact, by this run or another. */
async function settle(store: Store, job: Subject): Promise<boolean> {
  const outcomeKey = keys.outcome(job.run, job.name);
  const outcome = await store.find(outcomeKey, outcomeCodec);
  if (outcome?.failure?.permanent) return true;
  const key = recordKey(job);
  const record = await store.find(key, recordCodec);
  const results = [...new Set(record?.results.map((result) => containerOf(result.key)))];
  if (!record || !(await allIntact(store, results))) {
    if (outcome && !outcome.isPartial) await store.objects.delete(outcomeKey);
    return false;
  }
  if (outcome?.record !== key) {
    await store.write(outcomeKey, outcomeCodec, { record: key, figures: record.figures, reused: true });
  }
  return true;
}
