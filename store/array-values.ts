import { type SelectedValues, selectMeasurements, selectValues } from "../catalog/select-values.ts";
import type { Measurements } from "../methods/preparation/measurements.ts";
import { lastPerStore } from "./cache.ts";
import { keys } from "./keys.ts";
import { readMatrix } from "./read-matrix.ts";
import type { Store } from "./store.ts";
import { type ArrayRef, type Selection, selectionCodec } from "./tables/array.ts";

interface ArrayValues {
  matrix: SelectedValues;
  selection: Selection;
}

const lastValues = lastPerStore<ArrayValues>();

/** An array's numbers in the input's units, after any transform and imputation. They are shared, so only read them. */
export function readArrayValues(store: Store, id: string): Promise<ArrayValues> {
  return lastValues(store, id, async () => {
    const selection = await store.read(keys.selection(id), selectionCodec);
    return { matrix: selectValues(await readMatrix(store, selection.matrix), selection), selection };
  });
}

/** The full array's numbers as its file holds them. They may be shared too. */
export async function readMeasurements(
  store: Store,
  { fullArray, assay }: Pick<ArrayRef, "fullArray" | "assay">,
): Promise<Measurements> {
  const { matrix, selection } = await readArrayValues(store, fullArray);
  const isAsGiven = !selection.transform && !selection.referenceGenes && !selection.impute && matrix.missingGenes === 0;
  return { ...(isAsGiven ? matrix : selectMeasurements(await readMatrix(store, selection.matrix), selection)), assay };
}
