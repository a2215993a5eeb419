import { means, nameKey } from "./column-names.ts";
import { fieldLabels } from "./missing-labels.ts";
import { repeated } from "./sample-sheet.ts";
import type { Field } from "./table.ts";

/** A patient gives a few samples. A column with larger groups names something else. */
const LARGEST_MEAN_GROUP = 6;
const FEWEST_PATIENTS = 3;
/** TCGA's, TARGET's and GTEx's barcodes start with the donor's. */
const BARCODE = /^(TCGA[-._]\w\w[-._]\w{4}|TARGET[-._]\d\d[-._]\w{6}|GTEX[-._][A-Z\d]{4,5})(?=[-._])/i;

export interface Patients {
  field: Field;
  why: string;
}

/** Patients are used unasked where some have several samples: replicates that pass for independent turn noise into a signal. */
export function findPatients(fields: Field[], samples: string[], isSdrf: boolean): Patients | undefined {
  const shared = fields.filter((field) => !field.differsFor && repeated(fieldLabels(field).filter(Boolean)).length > 0);
  const named =
    shared.find(isNamedPatient) ??
    shared.find((field) => isSdrf && nameKey(field.name) === "source name" && hasSmallGroups(field));
  if (named) return { field: named, why: "by its name, and since some ids repeat" };
  const stem = shared.find((field) => isIdWithin(field, samples));
  if (stem) return { field: stem, why: "since its ids repeat and start the samples' own" };
  const donors = samples.map((id) => BARCODE.exec(id)?.[1] ?? "");
  if (donors.includes("") || repeated(donors).length === 0) return undefined;
  return { field: { name: "barcode's donor", values: donors }, why: "from the samples' barcodes" };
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
