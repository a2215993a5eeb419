import { difference, range } from "d3-array";
import type { NamedEntry } from "../../catalog/expand-sources.ts";
import { InputError } from "../../catalog/input-error.ts";
import { fold } from "../../catalog/labels.ts";
import { FEWEST_CELLS } from "../../catalog/limits.ts";
import { decide } from "../../catalog/reading.ts";
import { cellTypeNames } from "../../catalog/unique-names.ts";
import { list, quote } from "../../catalog/wording.ts";
import type { RunOptions } from "../../steps/options.ts";
import { keys } from "../../store/keys.ts";
import type { Store } from "../../store/store.ts";
import type { PlannedArray } from "../../store/tables/array.ts";
import { matrixCodec } from "../../store/tables/matrix.ts";
import { planArrays } from "./plan-arrays.ts";
import type { OpenDataset } from "./store-dataset.ts";

/** One type's sums, of the samples that have enough of its cells. Any other dataset stays as it is. */
export async function ofCellType<Open extends OpenDataset>(store: Store, open: Open, name?: string): Promise<Open> {
  const { cellTypes, ...whole } = open.dataset;
  if (!cellTypes) return open;
  const type = cellTypes.find((own) => (name === undefined ? cellTypes.length === 1 : fold(own.name) === fold(name)));
  const names = list(cellTypes.map((own) => own.name));
  if (!type && name === undefined) throw new InputError(`It has cells of several types, ${names}. Save one of them.`);
  if (!type) throw new InputError(`It has no cells of the type ${quote(name ?? "")}, only ${names}.`);
  if (!type.matrix) throw new InputError(`No sample has ${FEWEST_CELLS} cells of the type ${quote(type.name)}.`);
  const places = new Map(whole.samples.map((id, sample) => [id, sample]));
  const own = (values: string[]): string[] => type.samples.map((id) => values[places.get(id) ?? 0]);
  const lacking = [...difference(whole.samples, type.samples)];
  const why = `fewer than ${FEWEST_CELLS} cells of this type`;
  const dataset = {
    ...whole,
    matrix: type.matrix,
    samples: type.samples,
    labels: own(whole.labels),
    patients: whole.patients && own(whole.patients),
    batches: whole.batches && own(whole.batches),
    traits: whole.traits?.map(({ name, values }) => ({ name, values: own(values) })),
    reading: [
      ...(whole.reading ?? []).filter(({ role }) => role !== "samples"),
      ...decide("samples", type.samples, `sums of ${quote(type.name)}`),
      ...decide("left out", lacking, why),
    ],
    notes: [...whole.notes, ...(lacking.length > 0 ? [`Left out for having ${why}: ${list(lacking)}.`] : [])],
  };
  return { ...open, dataset, matrix: await store.read(keys.matrix(type.matrix), matrixCodec) };
}

/** Each cell type is a dataset of its own. A type that is too rare to analyse is named in the others' notes. */
export async function planCellTypes(
  store: Store,
  whole: OpenDataset,
  entry: NamedEntry,
  options: RunOptions,
): Promise<PlannedArray[]> {
  const types = whole.dataset.cellTypes?.map(({ name }) => name);
  if (!types) return planArrays(store, whole, entry, options);
  const names = cellTypeNames(entry.name, types);
  const arrays: PlannedArray[] = [];
  const skipped: string[] = [];
  for (const index of range(types.length)) {
    const cellType = types[index];
    // Studies are compared within a type.
    const [tissue, contrast] = [entry.tissue, entry.contrast].map((title) => title && `${title}, ${cellType}`);
    try {
      const open = await ofCellType(store, whole, cellType);
      const isThere = (id: string): boolean => open.dataset.samples.includes(id) || !whole.dataset.samples.includes(id);
      const own = { ...entry, name: names[index], tissue, contrast, setAside: entry.setAside?.filter(isThere) };
      const study = entry.accession ?? whole.dataset.matrix;
      for (const array of await planArrays(store, open, own, options)) {
        arrays.push({ ...array, entry: entry.name, study, cellType });
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skipped.push(`${quote(cellType)} (${error.message})`);
    }
  }
  if (arrays.length === 0) throw new InputError(`No cell type can be analysed: ${list(skipped, String)}`);
  const notes = skipped.length > 0 ? [`Cell types that were left out: ${list(skipped, String)}.`] : [];
  return arrays.map((array) => ({ ...array, notes: [...array.notes, ...notes] }));
}
