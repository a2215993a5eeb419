import type { Hyperplane, TwoClassArray } from "../../numerics/matrix.ts";
import { hullsMeet, UnprovenError } from "./evidence.ts";
import { MarginSolver } from "./margin-solver.ts";

export type WidestMargin =
  /** `plane` is in the units of the array's values, and gives its support vectors y·f(x) = 1. */
  | { separable: true; plane: Hyperplane; supportVectors: number[] }
  /** `conflict` is a minimal set of samples that no hyperplane separates: at most two more than there are genes. */
  | { separable: false; conflict: number[] };

/**
 * The hard-margin SVM on some genes of a standardised array, fitted to all samples or to `samples`.
 * It is also the quick way to ask whether a few genes separate a subset of the samples.
 */
export function widestMargin(
  array: TwoClassArray,
  genes: readonly number[],
  samples?: readonly number[],
): WidestMargin {
  if (samples?.length === 0) {
    return { separable: true, plane: { coefficients: genes.map(() => 0), intercept: 1 }, supportVectors: [] };
  }
  const counts = new Array<number>(array.samples).fill(samples ? 0 : 1);
  for (const sample of samples ?? []) counts[sample] = 1;
  const solver = MarginSolver.on(array, genes);
  if (solver.fit(counts)) return { separable: true, plane: solver.plane(), supportVectors: solver.supportVectors() };
  const conflict = solver.conflict(array);
  if (!hullsMeet(genes, conflict)) throw new UnprovenError("The samples in conflict share no point of both hulls.");
  return { separable: false, conflict: conflict.samples.sort((first, second) => first - second) };
}
