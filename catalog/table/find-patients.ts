import { group, groups, range } from "d3-array";
import { isControlClass } from "../labeller/controls.ts";
import { fold } from "../labels.ts";
import { means, nameKey } from "./column-names.ts";
import { fieldLabels } from "./missing-labels.ts";
import { repeated } from "./sample-sheet.ts";
import type { Field } from "./table.ts";

/** A patient gives a few samples. A column with larger groups names something else. */
export const LARGEST_MEAN_GROUP = 6;
const FEWEST_PATIENTS = 3;
/** TCGA's, TARGET's and GTEx's barcodes start with the donor's. */
const BARCODE = /^(TCGA[-._]\w\w[-._]\w{4}|TARGET[-._]\d\d[-._]\w{6}|GTEX[-._][A-Z\d]{4,5})(?=[-._])/i;

const LETTERED = /^(.*\d)[-_. ]?(\p{L}{1,2})$/u;
const NO_PATIENT = /^(0+|-\d+|9{3,}|none|no patient|ctl|con|hc|hv|nc|ref(erence)?)$/;

export interface Patients {
  field: Field;
  why: string;
}

/** Patients are used unasked where some have several samples: replicates that pass for independent turn noise into a signal. */
export function findPatients(
  fields: Field[],
  samples: string[],
  isSdrf: boolean,
  labels: string[],
): Patients | undefined {
  const donor = fields.find(({ isDonor }) => isDonor);
  if (donor) return { field: donor, why: "the cells' donors, by its name" };
  const shared = fields.filter((field) => !field.differsFor && repeated(fieldLabels(field).filter(Boolean)).length > 0);
  const named =
    shared.find(isNamedPatient) ??
    shared.find((field) => isSdrf && nameKey(field.name) === "source name" && hasSmallGroups(field));
  if (named) return { field: named, why: "by its name, and since some ids repeat" };
  const paired = fields.find(
    (field) => !field.differsFor && isNamedPatient(field) && pairedStems(fieldLabels(field), labels),
  );
  if (paired) return { field: paired, why: "by its name, and since its ids come in pairs" };
  const stem = shared.find((field) => isIdWithin(field, samples));
  if (stem) return { field: stem, why: "since its ids repeat and start the samples' own" };
  const donors = samples.map((id) => BARCODE.exec(id)?.[1] ?? "");
  if (donors.includes("") || repeated(donors).length === 0) return undefined;
  return { field: { name: "barcode's donor", values: donors }, why: "from the samples' barcodes" };
}

/** The ids without their last letter, if that letter goes with the class and the rest repeats, as in 039A and 039B. */
export function pairedStems(ids: readonly string[], labels: readonly string[]): string[] | undefined {
  const parts = ids.map((id) => LETTERED.exec(id));
  const stems = ids.map((id, sample) => parts[sample]?.[1] ?? id);
  const classed = range(ids.length).filter((sample) => parts[sample] && labels[sample]);
  const classesOf = (samples: number[]): number => new Set(samples.map((sample) => labels[sample])).size;
  const byLetter = groups(classed, (sample) => parts[sample]?.[2]);
  // 1P and 1C may be the first patient and the first control.
  const areInitials = byLetter.every(([letter = ""]) => /^(p|c|h|hc)$/i.test(letter));
  const pairs = groups(classed, (sample) => stems[sample]).filter(([, samples]) => classesOf(samples) > 1);
  const arePairs = pairs.length >= FEWEST_PATIENTS && byLetter.every(([, samples]) => classesOf(samples) === 1);
  return arePairs && !areInitials ? stems : undefined;
}

/** Ids that several samples share only for want of one: a word such as "control", or a whole class's odd id. */
export function placeholdersIn(ids: readonly string[], labels: readonly string[]): string[] {
  const isControlWord = (id: string): boolean => !/\d/.test(id) && isControlClass(id);
  const classes = group(labels, (label) => label);
  const byId = groups(range(ids.length), (sample) => ids[sample]).filter(([id]) => id !== "");
  const others = (id: string): string[] => byId.flatMap(([other]) => (other === id ? [] : other));
  return byId
    .filter(([id, samples]) => {
      const label = labels[samples[0]];
      if (samples.length === 1 || samples.some((sample) => labels[sample] !== label)) return false;
      // "Control A" and "Control B" are two people.
      if (isControlWord(id) && !others(id).some(isControlWord)) return true;
      const isWholeClass = classes.get(label)?.length === samples.length;
      const isOdd = !/\d/.test(id) && others(id).every((other) => /\d/.test(other));
      return isWholeClass && others(id).length > 1 && (NO_PATIENT.test(fold(id)) || fold(id) === fold(label) || isOdd);
    })
    .map(([id]) => id);
}

/** "case" is also a class, with the values yes and no. */
export function isNamedPatient(field: Field): boolean {
  if (![field.name, field.alias ?? ""].some((name) => means(name, "patient"))) return false;
  return !/^cases?$/.test(nameKey(field.name)) || hasSmallGroups(field);
}

function hasSmallGroups(field: Field): boolean {
  const ids = fieldLabels(field).filter(Boolean);
  return new Set(ids).size >= Math.max(FEWEST_PATIENTS, ids.length / LARGEST_MEAN_GROUP);
}

function isIdWithin(field: Field, samples: string[]): boolean {
  const isId = /(\b|[a-z])(id|identifier|barcode|code)$/.test(nameKey(field.name)) && !means(field.name, "batch");
  const namesGroups = /\b(group|condition|class|treatment)\b/.test(nameKey(field.name));
  return (
    isId && !namesGroups && hasSmallGroups(field) && samples.every((id, sample) => id.startsWith(field.values[sample]))
  );
}
