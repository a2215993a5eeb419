import { selectValues } from "../catalog/select-values.ts";
import { placedValues } from "../numerics/gene-products.ts";
import type { Matrix } from "../numerics/matrix.ts";
import { type StandardisedArray, standardise } from "../numerics/standardise.ts";
import { readArrayValues } from "../store/array-values.ts";
import { lastPerStore } from "../store/cache.ts";
import { readMatrix } from "../store/read-matrix.ts";
import type { Store } from "../store/store.ts";
import type { Selection } from "../store/tables/array.ts";
import type { Context } from "./context.ts";

const lastArray = lastPerStore<StandardisedArray>();

/** A two-class array, ready for the solver. Treat it as read-only: the thread's next activity may get the same one. */
export function loadArray({ store }: Context, id: string): Promise<StandardisedArray> {
  return lastArray(store, id, async () => {
    const { matrix, selection } = await readArrayValues(store, id);
    const y = Int8Array.from(selection.labels, (label) => (label === 0 ? 1 : -1));
    const { samples, genes, values } = matrix;
    return standardise({ samples, genes, values, y }, placedValues(samples, genes));
  });
}

/** A selection's values, where the `training` samples alone decide which genes are left out and what fills a gap. */
export async function valuesLearnedFrom(store: Store, selection: Selection, training?: number[]): Promise<Matrix> {
  return selectValues(await readMatrix(store, selection.matrix), selection, training);
}
