import { sum } from "d3-array";
import { InputError } from "../input-error.ts";
import { kindOfKey } from "../labeller/keys.ts";
import { plainDiagnosis } from "../labeller/plain-diagnosis.ts";
import { describeGroups, groupLabels, type LabelGroup } from "../labels.ts";
import { LIMITS } from "../limits.ts";
import { SMALLEST_CLASS } from "../pairings.ts";
import { count, quote } from "../wording.ts";
import { means, nameKey } from "./column-names.ts";
import { fieldLabels } from "./missing-labels.ts";
import type { Field } from "./table.ts";

const MOST_CHOICES = 30;
const MOST_CLASSES_SHOWN = 8;

/** The classes that are large enough to pair, if there are two. */
export function usableClasses(field: Field): LabelGroup[] {
  const classes = groupLabels(fieldLabels(field)).filter(({ samples }) => samples.length >= SMALLEST_CLASS);
  return classes.length >= 2 && classes.length <= LIMITS.classes ? classes : [];
}

/** The field that the user named, from the first group of fields that has it. */
export function namedField(groups: Field[][], name: string, option: string): Field {
  for (const fields of groups) {
    const matches = [
      fields.filter((field) => field.name === name),
      fields.filter((field) => nameKey(field.name) === nameKey(name)),
      fields.filter(({ alias }) => alias && nameKey(alias) === nameKey(name)),
    ].find(({ length }) => length > 0);
    if (!matches) continue;
    if (!areAlike(matches)) throw new InputError(`${count(matches.length, "column")} are named ${quote(name)}.`);
    return matches[0];
  }
  throw new InputError(`nothing is named ${quote(name)} (${option}). ${describeChoices(groups.flat())}`);
}

/** Whether an option such as --batch says that there is no such column. */
export function saysNone(groups: Field[][], name?: string): boolean {
  return nameKey(name ?? "") === "none" && !groups.flat().some((field) => nameKey(field.name) === "none");
}

/** In a table or a sheet, the class is plain from its column's name. */
export function classByName(fields: Field[]): Field | undefined {
  const named = fields.filter(({ name }) => means(name, "class", "outcome"));
  const rivals = fields.filter(
    ({ name }) => !means(name, "patient", "batch", "technical", "demographic", "sample", "id"),
  );
  const isPlain = named.length > 0 && areAlike(named) && (means(named[0].name, "class") || areAlike(rivals));
  return isPlain ? named[0] : undefined;
}

/** A sheet may say the same twice, as MAGE-TAB does with a characteristic that is also the study's factor. */
function areAlike(fields: Field[]): boolean {
  return fields.every(({ values }) => values.every((value, sample) => value === fields[0].values[sample]));
}

/** A batch, or a person's sex or ancestry, is never the class unasked. */
export function mayBeClass({ name }: Field): boolean {
  const kind = kindOfKey(name);
  return !means(name, "patient", "batch", "technical", "demographic") && kind !== "person" && kind !== "technical";
}

/** The fields that could be the class. A measurement has a few equal values by chance, and leaves most samples out. */
function dividingFields(fields: Field[]): Field[] {
  const holdsMost = (field: Field): boolean =>
    2 * sum(usableClasses(field), ({ samples }) => samples.length) > fieldLabels(field).filter(Boolean).length;
  return fields.filter((field) => mayBeClass(field) && holdsMost(field));
}

/** In GEO, the class is plain if all fields that could be it divide the samples alike, or if one is a diagnosis. */
export function classByValues(fields: Field[]): Field | undefined {
  const candidates = dividingFields(fields);
  const divisions = candidates.map((field) => JSON.stringify(usableClasses(field).map(({ samples }) => samples)));
  return new Set(divisions).size === 1 ? candidates[0] : classByDiagnosis(fields);
}

/** The one field that sets a disease against controls, such as tumour and normal. */
export function classByDiagnosis(fields: Field[]): Field | undefined {
  return plainDiagnosis(
    dividingFields(fields).map((field) => ({ field, name: field.name, values: fieldLabels(field) })),
  )?.field;
}

export function describeChoices(fields: Field[]): string {
  if (fields.length === 0) return "The file says nothing about its samples: give a sample sheet with --samples.";
  const lines = fields
    .toSorted((first, second) => Math.sign(usableClasses(second).length) - Math.sign(usableClasses(first).length))
    .slice(0, MOST_CHOICES)
    .map((field) => {
      const groups = groupLabels(fieldLabels(field));
      const rest = groups.length - MOST_CLASSES_SHOWN;
      const more = rest > 0 ? ` and ${count(rest)} more` : "";
      return `\n  ${quote(field.name)}: ${describeGroups(groups.slice(0, MOST_CLASSES_SHOWN)) || "empty"}${more}`;
    });
  return `The choices, with their class counts:${lines.join("")}`;
}
