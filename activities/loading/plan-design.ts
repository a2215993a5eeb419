import { range } from "d3-array";
import type { Entry } from "../../catalog/entry.ts";
import { InputError } from "../../catalog/input-error.ts";
import { namedField } from "../../catalog/table/choose-field.ts";
import { readTrait } from "../../catalog/trait-values.ts";
import { count, list, quote } from "../../catalog/wording.ts";
import { type CopyGroup, SAME_VALUES } from "../../methods/verdict/copies.ts";
import { isGrouping } from "../../methods/verdict/traits.ts";
import { surveyTask } from "../../steps/survey/task.ts";
import { type TraitColumn, traitColumnsCodec } from "../../steps/traits/tables.ts";
import { keys } from "../../store/keys.ts";
import type { Store } from "../../store/store.ts";
import type { PlannedArray, Selection } from "../../store/tables/array.ts";
import type { StoredDataset } from "../../store/tables/dataset.ts";
import { localContext } from "../../tasks/context.ts";
import { need } from "../../tasks/task.ts";
import { storeNames } from "./store-dataset.ts";

/** The dataset's other columns that could go with a class: numbers and groupings, but no names or remarks. */
export function traitColumns(dataset: StoredDataset, { adjust = [] }: Pick<Entry, "adjust">): TraitColumn[] {
  const { traits = [], batches = [], reading } = dataset;
  // A centre may have been taken for the batch.
  const ofBatch = reading?.find(({ role }) => role === "batch")?.names.map((name) => ({ name, values: batches })) ?? [];
  const adjusted = adjust.map((key) => namedField([traits, ofBatch], key, "--adjust"));
  return [...new Set([...traits, ...adjusted])].flatMap((field) => {
    const isAdjusted = adjusted.includes(field);
    if (isGrouping(readTrait(field.values))) return { ...field, isAdjusted };
    if (!isAdjusted) return [];
    throw new InputError(`${quote(field.name)} (--adjust) must hold numbers that vary, or a few groups of samples.`);
  });
}

/**
 * Stores what is known of the full array's samples beside their classes. With `isSurveyed`, copies are looked for and
 * count as one patient's samples, so that every step keeps them together.
 */
export async function planDesign(
  store: Store,
  dataset: Pick<StoredDataset, "patients" | "batches"> & { traits: TraitColumn[] },
  {
    selection,
    isSurveyed,
    ...array
  }: Pick<PlannedArray, "fullArray" | "assay"> & { selection: Selection; isSurveyed: boolean },
): Promise<Pick<PlannedArray, "patients" | "batches" | "traits" | "notes">> {
  const own = (values: string[]): string[] => selection.samples.map((sample) => values[sample]);
  const { copies } = isSurveyed ? await need(localContext(store), surveyTask, array) : { copies: [] };
  const named = dataset.patients && own(dataset.patients);
  const patients = copies.length > 0 ? joinCopies(named, copies, selection.sampleIds) : named;
  const batches = own(dataset.batches ?? []);
  const columns = dataset.traits.map((column) => ({ ...column, values: own(column.values) }));
  const traits = columns.length > 0 ? keys.result({ name: "trait-columns", version: 1 }, columns) : undefined;
  if (traits) await store.write(traits, traitColumnsCodec, columns);
  const isKnown = ({ samples }: CopyGroup): boolean =>
    samples.every((sample) => named?.[sample] && named[sample] === named[samples[0]]);
  return {
    patients: patients && (await storeNames(store, patients)),
    batches: new Set(batches).size > 1 ? await storeNames(store, batches) : undefined,
    traits,
    notes: copyNotes(copies, isKnown, selection),
  };
}

/** Patients who share a copy become one, under the first's id; a group with no patient takes its first sample's. */
function joinCopies(named: string[] | undefined, copies: readonly CopyGroup[], sampleIds: string[]): string[] {
  const ids = named?.slice() ?? sampleIds.map(() => "");
  for (const { samples } of copies) {
    const joined = new Set(samples.map((sample) => ids[sample]).filter(Boolean));
    const [id = `copies of ${sampleIds[samples[0]]} (sample ${samples[0] + 1})`] = joined;
    for (const sample of range(ids.length)) if (joined.has(ids[sample]) || samples.includes(sample)) ids[sample] = id;
  }
  return ids;
}

function copyNotes(copies: CopyGroup[], isKnown: (group: CopyGroup) => boolean, selection: Selection): string[] {
  const { labels, sampleIds } = selection;
  const isMixed = ({ samples }: CopyGroup): boolean => samples.some((sample) => labels[sample] !== labels[samples[0]]);
  const named = (groups: CopyGroup[]): string =>
    list(
      groups.map(({ samples }) => samples.map((sample) => quote(sampleIds[sample])).join(" = ")),
      String,
    );
  const alike = copies.filter((group) => !isMixed(group) && !isKnown(group));
  // A patient's two samples may well be alike, but not the same.
  const mixed = copies.filter((group) => isMixed(group) && (!isKnown(group) || group.distance <= SAME_VALUES));
  return [
    alike.length > 0 &&
      `Copies or replicates, in ${count(alike.length, "group")}, each count as one patient: ${named(alike)}.`,
    mixed.length > 0 &&
      `Copies or replicates with different labels, which each count as one patient: ${named(mixed)}. ` +
        "Unless they are a patient's pair, a label is wrong: correct it, or use --exclude.",
  ].filter((note) => note !== false);
}
