import pMap, { pMapSkip } from "p-map";
import { packsOf } from "../report/export/render.ts";
import { RENDERING, stepsOf } from "../steps/index.ts";
import type { RunOptions } from "../steps/options.ts";
import {
  type BoundStep,
  bind,
  bindToArray,
  finder,
  gather,
  keyOfBuild,
  membersCodec,
  outcomeCodec,
  recordCodec,
} from "../steps/records.ts";
import { startBundling } from "../store/bundling.ts";
import { keys } from "../store/keys.ts";
import { originOf, type PlannedArray } from "../store/tables/array.ts";
import type { PlannedGroup } from "../store/tables/run.ts";
import type { Context } from "../tasks/context.ts";
import type { SubjectJob, UnitRef, Wave } from "../tasks/jobs.ts";

/** `isPartial`: only the steps that come first. `isBundled`: its results are stored as one object. */
export type ArraySubject = SubjectJob & {
  array: PlannedArray;
  options: RunOptions;
  isPartial?: boolean;
  isBundled?: boolean;
};
export type GroupSubject = SubjectJob & { group: PlannedGroup; options: RunOptions };
export type Subject = ArraySubject | GroupSubject;

export function arraySubject(run: string, array: PlannedArray, options: RunOptions): ArraySubject {
  const { name, sampleCount, geneCount } = array;
  const summary = `${sampleCount} samples × ${geneCount} genes`;
  return { run, name, summary, values: sampleCount * geneCount, isWhole: false, array, options };
}

/** The same for every run of this build that has this array or group, with these options. */
export function recordKey({ run: _run, values: _values, bytesHeld: _bytesHeld, ...subject }: Subject): string {
  return keyOfBuild("record", { ...subject, isWhole: undefined, isBundled: undefined });
}

/** What is written says whose it is, so that `prune` and `forget` can tell before any record lists it. */
function markedFor(subject: Subject, context: Context): Context {
  const origin = "array" in subject ? originOf(subject.array) : [subject.group.members];
  return { ...context, store: context.store.view({ origin }) };
}

async function boundSteps(subject: Subject, { store }: Context): Promise<BoundStep[]> {
  const { options } = subject;
  if ("array" in subject) return bindToArray(subject.array, options);
  const { step, title, members } = subject.group;
  const own = stepsOf("group").filter(({ name }) => name === step);
  return bind(own, { ...options, title, arrays: await store.read(members, membersCodec) });
}

/** The units that can be named now and are not stored, step by step. */
export async function planUnits(subject: Subject, context: Context): Promise<Wave[]> {
  const missed = new Set<string>();
  const find = finder(context, missed);
  const waves: UnitRef[][] = [];
  for (const { name: step, units } of await boundSteps(subject, context)) {
    const refs = (await units(find)).map(({ key, share }) => ({ step, key, share }));
    waves.push(await pMap(refs, async (ref) => ((await context.store.objects.has(ref.key)) ? pMapSkip : ref)));
  }
  return waves.map((units) => ({ units, unlocks: units.some(({ key }) => missed.has(key)) }));
}

/** A unit travels as its key, since its parameters may hold thousands of genes. */
export async function computeUnit(job: Subject & { unit: UnitRef }, context: Context): Promise<void> {
  const step = (await boundSteps(job, context)).find(({ name }) => name === job.unit.step);
  const units = await step?.units(finder(context));
  await units?.find(({ key }) => key === job.unit.key)?.compute(markedFor(job, context));
}

/** Gathers the steps' results, renders their files, and records both. */
export async function finishSubject(subject: Subject, unmarked: Context): Promise<void> {
  const { store } = markedFor(subject, unmarked);
  const bundling =
    "array" in subject && subject.isBundled ? await startBundling(store, subject.array.array) : undefined;
  const context = { ...unmarked, store: bundling?.store ?? store };
  const { figures, results, ...kept } = await gather(await boundSteps(subject, context), context);
  context.enter?.(RENDERING);
  const record = recordKey(subject);
  const isPartial = "array" in subject && subject.isPartial;
  if (!isPartial) {
    const opened = { ...kept, store: context.store, figures, options: subject.options };
    const packs = await packsOf("array" in subject ? { ...subject, record } : { ...subject.group, record }, opened);
    for (const { table, key, render } of packs) {
      if (!(await store.holdsIntact(key))) await store.write(key, table.codec, await render());
      results.push({ name: table.name, key });
    }
  }
  const locate = await bundling?.finish();
  const located = results.map(({ name, key }) => ({ name, key: locate?.(key) ?? key }));
  await store.write(record, recordCodec, { figures, results: located });
  await store.write(keys.outcome(subject.run, subject.name), outcomeCodec, { record, figures, isPartial });
}
