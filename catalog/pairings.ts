import type { Dataset } from "./dataset.ts";
import type { Entry } from "./entry.ts";
import { InputError } from "./input-error.ts";
import { controlRank, isControlClass } from "./labeller/controls.ts";
import { byCodePoint, describeGroups, fold, groupLabels, type LabelGroup, tidy } from "./labels.ts";
import { LIMITS } from "./limits.ts";
import { decide, inRoleOrder, type Reading } from "./reading.ts";
import { count, list, quote } from "./wording.ts";

/** `samples` are positions in the dataset, from 0, rising. */
export interface Class extends LabelGroup {
  /** Absent unless the entry names its control. */
  isControl?: boolean;
}

export interface Classes {
  classes: Class[];
  /** These samples stay in their class's list. */
  setAside: number[];
  /** The dataset's, with the samples that are in no class. */
  reading: Reading;
  notes: string[];
}

export const SMALLEST_CLASS = 3;

type Named = Pick<Class, "name" | "isControl">;

/** Whether a class is free of the disease: as its entry declares, or else by its name. */
export function isControl(named: Named): boolean {
  return named.isControl ?? isControlClass(named.name);
}

/** Which of two classes the other is measured against, if that is plain. */
export function controlOf([first, second]: readonly Named[]): 0 | 1 | undefined {
  const order = byControl(first, second);
  return order === 0 ? undefined : order < 0 ? 1 : 0;
}

function byControl(first: Named, second: Named): number {
  return (
    Number(first.isControl ?? 0) - Number(second.isControl ?? 0) || controlRank(first.name) - controlRank(second.name)
  );
}

/** All classes but one go by the first of these that is no class's name. */
export const REST_NAMES = ["rest", "the others", "all else"];

/** Every pair of classes. A control class is class 2; otherwise the two are in code-point order. */
export function derivePairings<Own extends Named>(classes: readonly Own[]): [Own, Own][] {
  const ordered = classes.toSorted((first, second) => byControl(first, second) || byCodePoint(first.name, second.name));
  return ordered.flatMap((first, index) => ordered.slice(index + 1).map((second): [Own, Own] => [first, second]));
}

/** The classes to pair, two at least. Messages and notes leave it to the caller to name the dataset. */
export function deriveClasses(
  dataset: Pick<Dataset, "samples" | "labels" | "absentLabels"> & { reading?: Reading },
  entry: Pick<Entry, "classes" | "control" | "merge" | "exclude" | "setAside">,
): Classes {
  const gone = namesLeftOut(dataset);
  const excluded = excludedSamples(dataset, entry);
  const aside = findSamples(dataset.samples, entry.setAside, "set aside");
  const labels = mergeLabels(dataset, entry.merge ?? {});
  const groups = groupLabels(labels).map(
    ({ name, samples }): Class => ({
      name,
      samples: samples.filter((sample) => !excluded.has(sample)),
    }),
  );
  const chosen = entry.classes ? [...new Set(entry.classes.map((name) => findGroup(groups, name)))] : groups;
  if (entry.control !== undefined) {
    const control = findGroup(chosen, entry.control, " (--control)");
    for (const group of chosen) group.isControl = group === control;
  }
  const inSplits = (group: Class): number => group.samples.filter((sample) => !aside.has(sample)).length;
  const classes = chosen.filter((group) => inSplits(group) >= SMALLEST_CLASS);
  const small = chosen.filter((group) => inSplits(group) < SMALLEST_CLASS);
  checkClassCount(classes, chosen, aside.size);

  const unlabelled = dataset.samples.filter(
    (id, sample) => fold(labels[sample]) === "" && !excluded.has(sample) && !gone.has(id),
  );
  const idsOf = (samples: Iterable<number>): string[] => [...samples].map((sample) => dataset.samples[sample]);
  const reading = inRoleOrder([
    ...(dataset.reading ?? []),
    ...decide("left out", idsOf(excluded), "samples that you excluded"),
    ...decide("left out", unlabelled, "samples without a class"),
    ...decide("left out", idsOf(small.flatMap(({ samples }) => samples)), "samples of too small a class"),
  ]);
  const notes = [];
  if (excluded.size > 0) notes.push(`Excluded: ${list(idsOf(excluded))}.`);
  if (unlabelled.length > 0) notes.push(`Left out for want of a class: ${list(unlabelled)}.`);
  if (small.length > 0) notes.push(`Skipped, since a class needs ${SMALLEST_CLASS} samples: ${describeGroups(small)}.`);
  const setAside = classes.flatMap(({ samples }) => samples.filter((sample) => aside.has(sample)));
  return {
    classes: classes.sort((first, second) => byCodePoint(first.name, second.name)),
    setAside: setAside.sort((first, second) => first - second),
    reading,
    notes,
  };
}

function namesLeftOut({ reading }: { reading?: Reading }): Set<string> {
  return new Set(reading?.flatMap(({ role, names }) => (role === "left out" ? names : [])));
}

export function excludedSamples(
  dataset: Pick<Dataset, "samples"> & { reading?: Reading },
  { exclude }: Pick<Entry, "exclude">,
): Set<number> {
  // A column that was not even taken for a sample is excluded already.
  const gone = namesLeftOut(dataset);
  const ids = exclude?.filter((id) => !gone.has(id) || dataset.samples.includes(id));
  return findSamples(dataset.samples, ids, "exclude");
}

function checkClassCount(classes: Class[], chosen: Class[], setAside: number): void {
  if (chosen.length === 0) throw new InputError("No sample has a class.");
  if (chosen.length === 1) throw new InputError(`There is a single class, ${describeGroups(chosen)}; two are needed.`);
  if (classes.length < 2) {
    const besides = setAside > 0 ? ", besides those set aside" : "";
    throw new InputError(
      `Two classes of ${SMALLEST_CLASS} or more samples are needed${besides}. The classes are ${describeGroups(chosen)}.`,
    );
  }
  if (classes.length > LIMITS.classes) {
    throw new InputError(
      `There are ${count(classes.length, "class")}, and the limit is ${LIMITS.classes}: ${describeGroups(classes)}. ` +
        "Choose some with --classes, or another column with --label.",
    );
  }
}

function findGroup(groups: Class[], name: string, option = ""): Class {
  const group = groups.find((candidate) => fold(candidate.name) === fold(name));
  if (group) return group;
  throw new InputError(`There is no class ${quote(name)}${option}. The classes are ${describeGroups(groups)}.`);
}

function mergeLabels(
  { labels, absentLabels = [] }: Pick<Dataset, "labels" | "absentLabels">,
  merge: Record<string, string[]>,
): string[] {
  const present = new Set(labels.map(fold));
  const empty = absentLabels.filter((name) => !present.has(fold(name))).map((name) => ({ name, samples: [] }));
  const groups = [...groupLabels(labels), ...empty];
  const targets = new Map<Class, string>();
  for (const [target, members] of Object.entries(merge)) {
    for (const group of members.map((member) => findGroup(groups, member))) {
      const earlier = targets.get(group) ?? target;
      if (earlier !== target) {
        throw new InputError(`The label ${quote(group.name)} is merged into both ${list([earlier, target])}.`);
      }
      targets.set(group, target);
    }
  }
  const merged = [...labels];
  for (const [group, target] of targets) for (const sample of group.samples) merged[sample] = target;
  return merged;
}

function findSamples(samples: string[], ids: string[] = [], purpose: string): Set<number> {
  const wanted = new Set(ids.map(tidy));
  const present = samples.map(tidy);
  const known = new Set(present);
  const unknown = [...wanted].filter((id) => !known.has(id));
  if (unknown.length > 0) {
    throw new InputError(`There is no sample ${list(unknown)} to ${purpose}. The samples are ${list(samples)}.`);
  }
  return new Set([...present.keys()].filter((sample) => wanted.has(present[sample])));
}
