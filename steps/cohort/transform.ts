import { range } from "d3-array";
import { InputError } from "../../catalog/input-error.ts";
import { applyTransform } from "../../catalog/prepare-values.ts";
import type { ColumnOf, Preparation } from "../../methods/preparation/preparation.ts";
import { logCount, sizeFactor } from "../../methods/preparation/size-factors.ts";
import type { Matrix } from "../../numerics/matrix.ts";

export type Transform = NonNullable<Preparation["transform"]> | "none";

interface Transformed extends Matrix {
  /** Counts, in a table without the genes that tell a sample's depth. */
  assumesDepth?: boolean;
}

/** With fewer, a sample's depth would be a worse guess than the training samples' usual one. */
const LEAST_REFERENCE_SHARE = 0.02;
const FEWEST_REFERENCES = 15;

/** Each sample from its own values alone. Undefined for values that the transform can't take, such as logarithms. */
export function transformed(
  table: Matrix,
  transform: Transform,
  counts: Preparation["counts"],
  columnOf: ColumnOf,
): Transformed | undefined {
  if (transform === "none") return table;
  const { samples, genes } = table;
  const result = { samples, genes, values: table.values.slice() };
  if (transform !== "counts") {
    try {
      applyTransform(result, range(samples).map(String), transform);
      return result;
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }
  if (table.values.some((value) => value < 0)) return undefined;
  const references = (counts?.genes ?? []).flatMap((gene, index) => {
    const column = columnOf(gene);
    return counts && column !== undefined ? [{ column, typical: counts.typical[index] }] : [];
  });
  const assumesDepth =
    references.length < Math.max(FEWEST_REFERENCES, LEAST_REFERENCE_SHARE * (counts?.genes.length ?? 0));
  const typical = references.map((reference) => reference.typical);
  const factors = range(samples).map((sample) => {
    const own = references.map(({ column }) => table.values[column * samples + sample]);
    // A sample without a read has no values.
    return assumesDepth ? 1 : sizeFactor(own, typical) || Number.NaN;
  });
  for (let cell = 0; cell < result.values.length; cell++) {
    result.values[cell] = logCount(result.values[cell], factors[cell % samples]);
  }
  return { ...result, assumesDepth };
}
