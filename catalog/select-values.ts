import { placedValues } from "../numerics/gene-products.ts";
import { type Matrix, selectSamples } from "../numerics/matrix.ts";
import { type Preparation, type Prepared, prepareValues } from "./prepare-values.ts";

export interface ValueSelection extends Preparation {
  samples: number[];
  sampleIds: string[];
  genes: number;
}

export type SelectedValues = Matrix & Prepared;

/** An array's numbers, ready for screening. The dataset's own values are left as they are. */
export function selectValues(dataset: Omit<Matrix, "genes">, selection: ValueSelection): SelectedValues {
  const { samples, values } = dataset;
  const { genes } = selection;
  // A sample's depth comes from its whole library, so there the cut to the first genes comes last.
  const prepared =
    selection.transform === "log-cpm" || selection.transform === "counts" ? values.length / samples : genes;
  const room = placedValues(selection.samples.length, prepared);
  const matrix = selectSamples({ samples, genes: prepared, values }, selection.samples, room);
  const preparation = prepareValues(matrix, selection.sampleIds, selection);
  return {
    ...matrix,
    genes,
    values: genes === prepared ? room : room.subarray(0, genes * matrix.samples),
    ...preparation,
  };
}
