import { extent, groups, range } from "d3-array";
import { holdsSeveralClasses } from "../../methods/design/batches.ts";
import type { Field } from "../dataset.ts";
import { batchNames, crossed, SMALLEST_MEAN_BATCH } from "../table/find-batches.ts";
import { fieldLabels } from "../table/missing-labels.ts";
import { hasRole, namesBodyParts, namesClasses } from "./column-roles.ts";

/** One reason to compare samples only with some of the others. */
export interface Blocking extends Field {
  why: string;
}

const YEAR_FIRST = /^((?:19|20)\d\d)(?:[-/.]?(0[1-9]|1[0-2])(?:[-/.]?([0-2]\d|3[01]))?)?(?=$|[ T])/;
const DAY_OR_MONTH = "(?:[0-3]?\\d|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6})";
/** Which of the other two parts is the month can't be known, so only the year counts. */
const YEAR_LAST = new RegExp(`^${DAY_OR_MONTH}[-/. ]${DAY_OR_MONTH}[-/., ]+((?:19|20)?\\d\\d)(?=$|[ T])`, "i");

/**
 * The columns that say how the samples were handled, for as long as the blocks stay large. One that is the class is
 * enough by itself: it leaves nothing to compare.
 */
export function technicalBlocks(
  columns: readonly Field[],
  labels: readonly number[],
  known?: readonly string[],
): Blocking[] {
  const found: Blocking[] = [];
  let blocks = known;
  for (const column of columns) {
    const values = fieldLabels(column);
    const isDate = holdsDates(column.name, values.filter(Boolean));
    if (isDate && hasRole(column.name, "lifeEvent")) continue;
    const isNamed = hasRole(column.name, "processing") && !namesClasses(values) && !isAnatomical(column);
    const names = batchNames(column);
    const why = isDate ? "since no date holds two classes" : "by its name, and since it is the class";
    if ((isDate || isNamed) && isTheClass(values, names, labels)) return [...found, { ...column, values: names, why }];
    const periods = isDate && periodsOfClasses(values, labels);
    if (periods) return [...found, { ...column, values: periods, why: "since each class has a period of its own" }];
    // What is noted for one class alone, such as the hospital of the cases, would leave nothing to compare.
    const finer = isNamed && isKnownInEachClass(values, labels) && crossed(blocks, names);
    if (!finer) continue;
    found.push({ ...column, values: names, why: "by its name" });
    blocks = finer;
  }
  return found;
}

/** The first column of tissues in which classes can be compared. */
export function tissueBlocks(columns: readonly Field[], labels: readonly number[]): Blocking[] {
  const tissue = columns.find((column) => {
    const tissues = samplesBy(batchNames(column));
    return (
      (hasRole(column.name, "tissue") || isAnatomical(column)) &&
      !namesClasses(column.values) &&
      tissues.length > 1 &&
      labels.length >= SMALLEST_MEAN_BATCH * tissues.length &&
      // With most samples in tissues of one class, the tissue is part of the question.
      2 * tissues.filter((members) => holdsSeveralClasses(members, labels, 2)).flat().length >= labels.length
    );
  });
  return tissue ? [{ ...tissue, values: batchNames(tissue), why: "tissues that hold both classes" }] : [];
}

function isAnatomical({ name, values }: Field): boolean {
  return /site/i.test(name) && namesBodyParts(values);
}

function samplesBy(values: readonly string[]): number[][] {
  return groups(range(values.length), (sample) => values[sample]).map(([, samples]) => samples);
}

function isKnownInEachClass(values: readonly string[], labels: readonly number[]): boolean {
  return new Set(labels.filter((_, sample) => values[sample] !== "")).size === new Set(labels).size;
}

function isTheClass(values: string[], names: string[], labels: readonly number[]): boolean {
  const batches = samplesBy(names);
  return (
    isKnownInEachClass(values, labels) &&
    labels.length >= SMALLEST_MEAN_BATCH * batches.length &&
    batches.every((members) => members.every((sample) => labels[sample] === labels[members[0]]))
  );
}

/** Without a four-digit year set off from the rest they could be ids, unless the name says otherwise. */
function holdsDates(name: string, values: readonly string[]): boolean {
  const isPlain = (value: string): boolean => /\d{4}[-/.]\d\d[-/.]|[-/., ]\d{4}/.test(value);
  return (
    values.length > 0 &&
    values.every((value) => dateKey(value) !== undefined) &&
    (hasRole(name, "date") || values.every(isPlain))
  );
}

/** Text that sorts as the dates do. */
function dateKey(value: string): string | undefined {
  return YEAR_FIRST.exec(value)?.slice(1).join("") ?? YEAR_LAST.exec(value)?.[1].padStart(4, "20");
}

/** If every date of one class lies before all of the next, each sample's period. */
function periodsOfClasses(dates: readonly string[], labels: readonly number[]): string[] | undefined {
  if (dates.includes("")) return undefined;
  const spans = groups(range(dates.length), (sample) => labels[sample]).map(([label, samples]) => {
    const [first = "", last = ""] = extent(samples, (sample) => dateKey(dates[sample]));
    return { label, first, last };
  });
  spans.sort((one, other) => one.first.localeCompare(other.first));
  if (spans.length < 2 || spans.some(({ first }, index) => index > 0 && first <= spans[index - 1].last))
    return undefined;
  return labels.map((label) => `period ${1 + spans.findIndex((span) => span.label === label)}`);
}
