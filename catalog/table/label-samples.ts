import type { Dataset } from "../dataset.ts";
import { InputError } from "../input-error.ts";
import { groupLabels } from "../labels.ts";
import { SMALLEST_CLASS } from "../pairings.ts";
import { decide, type Reading } from "../reading.ts";
import { list, quote } from "../wording.ts";
import {
  classByDiagnosis,
  classByName,
  classByValues,
  describeChoices,
  mayBeClass,
  namedField,
  saysNone,
  usableClasses,
} from "./choose-field.ts";
import { means, nameKey } from "./column-names.ts";

import { findBatches } from "./find-batches.ts";
import { findPatients, isNamedPatient, pairedStems, placeholdersIn } from "./find-patients.ts";
import { type Hints, isChosen } from "./hints.ts";
import type { JoinedSheet } from "./join-sheet.ts";
import { fieldLabels, fillMergedCells } from "./missing-labels.ts";
import { repeated } from "./sample-sheet.ts";
import type { Field, Table } from "./table.ts";

const AS_NAMED = "as you named it";
const SDRF_FACTOR = /^factor ?value ?\[/i;

/** Chooses the class, the patient and the batch among the fields of a table and of its sample sheet. The sheet's go first. */
export function labelSamples(
  table: Table,
  sheet: JoinedSheet | undefined,
  hints: Hints,
): Pick<Dataset, "labels" | "absentLabels" | "patients" | "batches" | "traits" | "reading" | "notes"> {
  const groups = [sheet?.fields ?? [], table.fields];
  const fields = groups.flat();
  const hasNoPatients = saysNone(groups, hints.patient);
  const named =
    hints.patient === undefined || hasNoPatients ? undefined : namedField(groups, hints.patient, "--patient");
  const label =
    hints.label === undefined ? plainClass(table, sheet, named, hints) : namedField(groups, hints.label, "--label");
  const isSdrf = fields.some(({ name }) => /^characteristics ?\[/i.test(name));
  const found = named
    ? { field: named, why: AS_NAMED }
    : hasNoPatients
      ? undefined
      : findPatients(
          fields.filter((field) => field !== label),
          table.samples,
          isSdrf,
          label ? fieldLabels(label) : [],
        );
  const patient = found?.field;
  const { batches, fields: batchFields = [] } = findBatches(groups, [label, patient], hints.batch) ?? {};
  const others = fields.filter((field) => field !== label && field !== patient);
  const isOptional = hints.labelsOptional && !sheet?.fields.some((field) => field !== patient);
  if (!label && !isOptional) {
    const advice = others.length > 0 ? "Choose it with --label, or give a sample sheet with --samples. " : "";
    const survival = others.some(({ name }) => means(name, "followUp"))
      ? "For survival, name --time and --event. "
      : "";
    throw new InputError(`it is not plain what each sample's class is. ${advice}${survival}${describeChoices(others)}`);
  }
  for (const { name, differsFor } of [label ?? [], patient ?? []].flat()) {
    if (differsFor) throw new InputError(`the sample ${quote(differsFor)} has two rows that differ in ${quote(name)}.`);
  }

  const traits = others.filter((field) => !batchFields.includes(field));
  const unused = table.fromGeo ? [] : table.fields.filter((field) => traits.includes(field));
  const reading: Reading = [
    ...decide("class", label ? [label.name] : [], hints.label === undefined ? "the only plain choice" : AS_NAMED),
    ...decide("patient", patient ? [patient.name] : [], found?.why ?? ""),
    ...decide(
      "batch",
      batchFields.map(({ name }) => name),
      hints.batch === undefined ? "by its name" : AS_NAMED,
    ),
    ...unused.flatMap(({ name, whyNotGene }) => decide("left out", [name], whyNotGene ?? "it describes the samples")),
  ];
  const notes = [];
  const hasRivals = traits.some(
    (field) => field.name !== label?.name && !field.whyNotGene && usableClasses(field).length > 0,
  );
  if (label && hints.label === undefined && hasRivals) notes.push(`The classes are from ${quote(label.name)}.`);
  const numeric = unused.flatMap(({ name, whyNotGene }) => (whyNotGene && !isChosen(nameKey(name), hints) ? name : []));
  if (numeric.length > 0) notes.push(`Not taken as genes: ${list(numeric)}. If they are, give --as-genes.`);
  if (patient && !named) notes.push(`Samples that share their ${quote(patient.name)} are taken as one patient's.`);

  const classes = label && classesOf(label, groups[0].includes(label), notes);
  const labels = table.samples.map((_, sample) => (sheet?.hasRow[sample] === false ? "" : (classes?.[sample] ?? "")));
  const patients = hasNoPatients ? undefined : patientsOf(patient, table.samples, labels, notes);
  return {
    labels,
    ...(label?.absent?.length && { absentLabels: [...new Set(label.absent)] }),
    ...(patients && { patients }),
    ...(batches && { batches }),
    traits: traits.map((field) => ({ name: field.name, values: fieldLabels(field) })),
    reading,
    notes,
  };
}

function plainClass(
  table: Table,
  sheet: JoinedSheet | undefined,
  patient: Field | undefined,
  hints: Hints,
): Field | undefined {
  const inSheet = sheet?.fields.filter((field) => field !== patient) ?? [];
  // A column that is the same throughout divides nothing, but new samples may all be of one class.
  const varies = ({ values }: Field): boolean =>
    hints.labelsOptional || groupLabels(values.filter((_, sample) => sheet?.hasRow[sample] ?? true)).length > 1;
  const byName = (fields: Field[]): Field | undefined => classByName(fields.filter(varies));
  if (sheet?.fromGeo) return classByValues(inSheet);
  if (inSheet.length === 1) return inSheet[0];
  if (inSheet.length > 1) {
    // A sample's files differ from lane to lane.
    const steady = inSheet.filter((field) => !field.differsFor && !isNamedPatient(field) && varies(field));
    const factors = steady.filter(({ name }) => SDRF_FACTOR.test(name));
    const only = [steady, factors].find(({ length }) => length === 1)?.[0];
    const isOnlyUsable = only && usableClasses(only).length > 0 && mayBeClass(only);
    return byName(inSheet) ?? (isOnlyUsable ? only : classByDiagnosis(steady));
  }
  const inTable = table.fields.filter((field) => field !== patient);
  const names = { name: "the samples' names", values: table.samples };
  const mayNameClasses = inTable.length === 0 && table.layout === "genes-in-rows" && !hints.labelsOptional;
  if (mayNameClasses && usableClasses(names).length > 0) return names;
  const { classField } = table;
  if (classField && varies(classField)) return classField;
  if (table.fromGeo) return classField ?? classByValues(inTable);
  return byName(inTable) ?? classByDiagnosis(inTable) ?? classField ?? classByName(inTable);
}

/** A sheet's classes are in the table's order by now, so its merged cells were filled before. */
function classesOf(field: Field, isFromSheet: boolean, notes: string[]): string[] {
  const values = isFromSheet ? field.filled : fillMergedCells(field.values);
  const filled = { ...field, values: values ?? field.values };
  if (values) notes.push(`Each class in ${quote(field.name)} is taken to hold up to the next, as in merged cells.`);
  const labels = fieldLabels(filled);
  const marks = [...new Set(filled.values.filter((value, sample) => value !== "" && labels[sample] === ""))];
  if (marks.some((mark) => mark !== "NA")) notes.push(`Read as no class: ${list(marks)}.`);
  return unify(labels, notes);
}

function patientsOf(
  field: Field | undefined,
  samples: string[],
  labels: string[],
  notes: string[],
): string[] | undefined {
  const twice = repeated(samples);
  // A column with hardly more values than there are classes names groups, not patients.
  const areReplicates = !field && new Set(samples).size >= SMALLEST_CLASS * new Set(labels).size;
  if (twice.length > 0) {
    const reading = areReplicates ? "one patient's" : "distinct";
    notes.push(`Several samples have the same id, and are taken as ${reading}: ${list(twice)}.`);
    if (areReplicates) return samples;
  }
  if (!field) return undefined;
  const ids = unify(fieldLabels(field), notes);
  const stems = pairedStems(ids, labels);
  if (stems) notes.push(`Ids in ${quote(field.name)} that differ only in the class's last letter are one patient's.`);
  const placeholders = placeholdersIn(ids, labels);
  if (placeholders.length > 0) notes.push(`Read as no patient: ${list(placeholders)}.`);
  const patients = stems ?? ids.map((id) => (placeholders.includes(id) ? "" : id));
  const lacking = samples.filter((_, sample) => ids[sample] === "" && labels[sample] !== "");
  if (lacking.length > 0) notes.push(`Taken as patients of their own, for want of a patient id: ${list(lacking)}.`);
  return patients.map((id, sample) => id || `(sample ${sample + 1})`);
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
