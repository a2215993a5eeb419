import { extent, groups, range } from "d3-array";
import type { Field } from "../dataset.ts";
import { fold } from "../labels.ts";
import { means } from "../table/column-names.ts";
import { LARGEST_MEAN_GROUP } from "../table/find-patients.ts";
import { fieldLabels } from "../table/missing-labels.ts";
import { hasRole, isAttribute } from "./column-roles.ts";

/** A column whose groups could be animals, litters or patients. Whether they are is for the values to show. */
export interface UnitColumn extends Field {
  /** What its name says. */
  kind: "individual" | "enclosure" | "unknown";
}

const PART = /\p{L}+|\d+/gu;
const TIME_OR_DOSE =
  /\d ?(h|hrs?|hours?|min|[dh]p[if]|days?|wks?|weeks?|[nuμm][mg]|gy)(?!\p{L})|(day|week|month)[ _]?\d/u;
const ROMAN = /^(i{1,3}|iv|v)[abc]?$/;

/** Those with the smallest groups come first. A value is "" for a sample in no group. */
export function unitColumns(columns: readonly Field[], labels: readonly number[]): UnitColumn[] {
  const found = columns.flatMap((column): UnitColumn[] => {
    const kind = (["individual", "enclosure"] as const).find((role) => hasRole(column.name, role)) ?? "unknown";
    const isId = means(column.name, "patient", "sample", "id", "technical");
    if (kind === "unknown" && !isId && isAttribute(column.name)) return [];
    const given = fieldLabels(column).map(fold);
    if (given.some((value) => /^-?\d+[.,]\d+$/.test(value) && !isId)) return [];
    const parts = given.map((value) => value.match(PART) ?? []);
    const whole = withoutClassParts(parts, labels);
    // Where each sample has its own id, the last part may count replicates.
    const isOwn = new Set(given).size === given.length;
    const stems = isOwn
      ? [
          withoutClassParts(
            parts.map((own) => own.slice(0, -1)),
            labels,
          ),
        ]
      : [];
    // Under "mouse", two or three words are strains.
    const areKinds =
      kind === "individual" && new Set(given).size <= 3 && given.every((value) => /\p{L}{2}/u.test(value));
    return [...stems, whole]
      .filter((values) => dividesEachClass(values, labels))
      .filter((values) => kind !== "unknown" || (isId && !isOwn) || looksLikeUnits(given, values, labels))
      .map((values) => ({ name: column.name, values, kind: isOwn ? "unknown" : areKinds ? "enclosure" : kind }));
  });
  return found.sort((first, second) => new Set(second.values).size - new Set(first.values).size);
}

/** Without the parts at either end that a whole class shares, so that "tumour 039A" and "normal 039B" are both "039". */
function withoutClassParts(parts: string[][], labels: readonly number[]): string[] {
  const values = parts.map(() => "");
  for (const [, all] of groups(range(parts.length), (sample) => labels[sample])) {
    const samples = all.filter((sample) => parts[sample].length > 0);
    const isShared = (at: number): boolean =>
      samples.length > 0 &&
      samples.every((one) => parts[one].at(at) !== undefined && parts[one].at(at) === parts[samples[0]].at(at));
    let [start, end] = [0, 0];
    while (isShared(start)) start++;
    while (isShared(-1 - end)) end++;
    for (const sample of samples) values[sample] = parts[sample].slice(start, parts[sample].length - end).join(" ");
  }
  return values;
}

/** A stage divides the tumours alone, and another name for the class divides neither class. */
function dividesEachClass(values: readonly string[], labels: readonly number[]): boolean {
  const known = values.filter(Boolean);
  const classes = groups(range(values.length), (sample) => labels[sample]);
  return (
    new Set(known).size < known.length &&
    classes.every(([, samples]) => new Set(samples.map((sample) => values[sample]).filter(Boolean)).size > 1)
  );
}

/** Small groups with ids such as M7, or else groups of about one size, as a design makes them and subtypes or scores seldom are. */
function looksLikeUnits(given: readonly string[], values: readonly string[], labels: readonly number[]): boolean {
  if (values.every((value) => value === "" || ROMAN.test(value))) return false;
  if (given.some((value) => TIME_OR_DOSE.test(value))) return false;
  // Such as 0 and 1, for a second factor or a mutation.
  if (new Set(given.filter(Boolean)).size <= 2) return false;
  const cells = groups(range(values.length), (sample) => `${labels[sample]} ${values[sample]}`);
  const [smallest = 0, largest = 0] = extent(cells, ([, samples]) => samples.length);
  const areIds = given.every((value) => value === "" || (/\d/.test(value) && /\p{L}/u.test(value)));
  const areEven = largest <= 2 * smallest;
  if (!values.some((value) => /\p{L}{2}/u.test(value) && !/\d/.test(value))) {
    return areEven || (areIds && largest <= 2 * LARGEST_MEAN_GROUP);
  }
  // Words that the classes share are treatments, and two words for each class are two kinds of it.
  return areEven && cells.length === new Set(values).size && cells.length > 2 * new Set(labels).size;
}
