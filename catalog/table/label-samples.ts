import type { Dataset } from "../dataset.ts";
import { InputError } from "../input-error.ts";
import { groupLabels } from "../labels.ts";
import { SMALLEST_CLASS } from "../pairings.ts";
import { decide, inRoleOrder } from "../reading.ts";
import { list, quote } from "../wording.ts";
import { classByName, classByValues, describeChoices, fieldLabels, namedField } from "./choose-field.ts";
import { means } from "./column-names.ts";
import { findBatches } from "./find-batches.ts";
import type { Hints } from "./hints.ts";
import { repeated } from "./sample-sheet.ts";
import type { Field, Table } from "./table.ts";

export interface JoinedSheet {
  fields: Field[];
  fromGeo: boolean;
}

/** Chooses the class and the patient among the fields of a table and of its sample sheet. The sheet's go first. */
export function labelSamples(
  table: Table,
  sheet: JoinedSheet | undefined,
  hints: Hints,
): Pick<Dataset, "labels" | "patients" | "batches" | "traits" | "reading" | "notes"> {
  const groups = [sheet?.fields ?? [], table.fields];
  const named = hints.patient === undefined ? undefined : namedField(groups, hints.patient, "--patient");
  const label =
    hints.label === undefined ? plainClass(table, sheet, named) : namedField(groups, hints.label, "--label");
  const patient = named ?? groups.flat().find((field) => field !== label && showsSharedPatients(field));
  const others = groups.flat().filter((field) => field !== label && field !== patient);
  const isOptional = hints.labelsOptional && !sheet?.fields.some((field) => field !== patient);
  if (!label && !isOptional) {
    const advice = others.length > 0 ? "Choose it with --label, or give a sample sheet with --samples. " : "";
    throw new InputError(`it is not plain what each sample's class is. ${advice}${describeChoices(others)}`);
  }

  const { batches, fields: batchFields = [] } = findBatches(groups, [label, patient], hints.batch) ?? {};
  const traits = others
    .filter((field) => !batchFields.includes(field))
    .map((field) => ({ name: field.name, values: fieldLabels(field) }));
  const origin = (option?: string): string => (option === undefined ? "found by its name" : "as you named it");
  const reading = inRoleOrder([
    ...(table.reading ?? []),
    ...decide("class", label ? [label.name] : [], origin(hints.label)),
    ...decide("patient", patient ? [patient.name] : [], origin(hints.patient)),
    ...decide(
      "batch",
      batchFields.map(({ name }) => name),
      origin(hints.batch),
    ),
    ...decide("genes", table.genes, ""),
    ...decide("samples", table.samples, ""),
  ]);
  const facts = { traits, reading, ...(batches && { batches }) };

  const notes = [];
  if (label && hints.label === undefined && others.length > 0) notes.push(`The classes are from ${quote(label.name)}.`);
  const unused = table.fromGeo ? [] : table.fields.filter((field) => others.includes(field));
  if (unused.length > 0) notes.push(`Not taken as genes: ${list(unused.map(({ name }) => name))}.`);
  if (patient && !named) notes.push(`Samples that share their ${quote(patient.name)} are taken as one patient's.`);

  const labels = label ? unify(fieldLabels(label), notes) : table.samples.map(() => "");
  const twice = repeated(table.samples);
  // A column with hardly more values than there are classes names groups, not patients.
  const areReplicates = !patient && new Set(table.samples).size >= SMALLEST_CLASS * new Set(labels).size;
  if (twice.length > 0) {
    const reading = areReplicates ? "one patient's" : "distinct";
    notes.push(`Several samples have the same id, and are taken as ${reading}: ${list(twice)}.`);
    if (areReplicates) return { ...facts, labels, patients: table.samples, notes };
  }
  if (!patient) return { ...facts, labels, notes };
  const patients = unify(fieldLabels(patient), notes);
  const lacking = table.samples.filter((_, sample) => patients[sample] === "" && labels[sample] !== "");
  if (lacking.length > 0) notes.push(`Taken as patients of their own, for want of a patient id: ${list(lacking)}.`);
  return { ...facts, labels, patients: patients.map((id, sample) => id || `(sample ${sample + 1})`), notes };
}

/** Such a column is used unasked: replicates that pass for independent samples turn noise into a signal. */
function showsSharedPatients(field: Field): boolean {
  return means(field.name, "patient") && repeated(fieldLabels(field).filter(Boolean)).length > 0;
}

function plainClass(table: Table, sheet: JoinedSheet | undefined, patient: Field | undefined): Field | undefined {
  const inSheet = sheet?.fields.filter((field) => field !== patient) ?? [];
  if (sheet?.fromGeo) return classByValues(inSheet);
  if (inSheet.length > 0) return inSheet.length === 1 ? inSheet[0] : classByName(inSheet);
  const inTable = table.fields.filter((field) => field !== patient);
  return table.classField ?? (table.fromGeo ? classByValues(inTable) : classByName(inTable));
}

/** Gives every spelling of a label the commonest one. */
function unify(labels: string[], notes: string[]): string[] {
  const unified = labels.map(() => "");
  for (const { name, samples } of groupLabels(labels)) for (const sample of samples) unified[sample] = name;
  const changes = labels.flatMap((label, sample) =>
    label === unified[sample] ? [] : [`${quote(label)} as ${quote(unified[sample])}`],
  );
  if (changes.length > 0) notes.push(`Read ${list([...new Set(changes)], String)}.`);
  return unified;
}
