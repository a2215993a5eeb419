import { geneValues } from "../../numerics/matrix.ts";
import { type StandardisedArray, valueSteps } from "../../numerics/standardise.ts";
import { HULL_TOLERANCE } from "../kernel/evidence.ts";

/**
 * Whether an outlier, such as 999999999999 for "missing", has pressed half of a gene's distinct values so close
 * together that the searches would take them for ties.
 */
export function isCrushed({ input, scales }: StandardisedArray, gene: number): boolean {
  const gaps = valueSteps(geneValues(input, gene));
  const lost = gaps.filter((gap) => gap < HULL_TOLERANCE * scales[gene]).length;
  return lost > 0 && 2 * lost >= gaps.length;
}
