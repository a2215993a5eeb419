import type { Overlap, Separator } from "./evidence.ts";

/**
 * The three questions that lead to a set, in the order in which they are asked; each narrows the answer before it.
 * Answers are checked, and one that fails its check is thrown as an `UnprovenError`.
 */
export interface SeparationSolver {
  /** The least Σ|b| over all genes of the pool. */
  leastNorm(): Separator | Overlap;
  /** The least Σ cost·|b| over the genes of the answer before. */
  leastCost(previous: Separator, costs: readonly number[]): Separator;
  /** Whether `rest` still separates without `gene`. */
  canDrop(gene: number, rest: readonly number[]): boolean;
}
