import type { StandardisedArray } from "../../numerics/standardise.ts";
import type { Separator } from "../kernel/evidence.ts";
import { GenePool } from "../kernel/gene-pool.ts";
import { GeneQueues } from "../kernel/gene-queues.ts";
import { GeneSearch } from "../kernel/gene-search.ts";
import type { SeparationSolver } from "../kernel/separation-solver.ts";

export interface SplitOptions {
  kind: "sm" | "bgs";
  /** The most rounds of the small loop; the papers use 20. */
  loops: number;
  /** Stop once this many sets exist, those already found included. */
  maxSets?: number;
  /** Split only these genes. */
  genes?: readonly number[];
  /** The counted work after which a call returns. Where optima tie, the sets can depend on it. */
  budget?: number;
  onSet?(genes: number[]): void;
  /** Asked after each set: true ends the split. */
  isEnough?(): boolean;
}

export interface SplitProgress {
  /** The new Type1 sets, in the order found, each with its genes ascending. */
  sets: number[][];
  /** The genes left are proven not to separate, or none is left, or `maxSets` or `isEnough` has ended it. */
  finished: boolean;
  /** It has finished only because nothing could be proven about the genes left. */
  isUndecided?: boolean;
}

/** About two seconds on one core; up to eight for tall arrays, where each call's first set takes long. */
function defaultBudget({ samples }: StandardisedArray): number {
  return 6e9 * Math.min(Math.max((samples / 200) ** 2, 1), 4);
}

/** The varying genes, of all or of `genes`, that are in no set; ascending. */
export function leftoverGenes(
  array: StandardisedArray,
  found: readonly (readonly number[])[],
  genes?: readonly number[],
): number[] {
  const isLeft = new Uint8Array(array.genes).fill(genes ? 0 : 1);
  for (const gene of genes ?? []) isLeft[gene] = 1;
  for (const set of found) for (const gene of set) isLeft[gene] = 0;
  const left: number[] = [];
  for (let gene = 0; gene < array.genes; gene++) if (isLeft[gene] && array.scales[gene] > 0) left.push(gene);
  return left;
}

/** The small loop: reweighting by 1/|b| pushes small coefficients to 0. */
function shrink(solver: SeparationSolver, start: Separator, loops: number): Separator {
  let separator = start;
  for (let loop = 0; loop < loops; loop++) {
    const { genes, plane } = separator;
    const sizes = plane.coefficients.map(Math.abs);
    const largest = Math.max(...sizes);
    separator = solver.leastCost(
      separator,
      sizes.map((size) => largest / size),
    );
    if (separator.genes.length === genes.length) break;
  }
  return separator;
}

/** Drops, by rising |b|, each gene that the rest can do without. */
function irreducible(solver: SeparationSolver, { genes, plane }: Separator): number[] {
  const size = (column: number): number => Math.abs(plane.coefficients[column]);
  const order = [...genes.keys()].sort((first, second) => size(first) - size(second) || genes[second] - genes[first]);
  let kept = genes;
  for (const column of order) {
    const rest = kept.filter((gene) => gene !== genes[column]);
    if (rest.length > 0 && solver.canDrop(genes[column], rest)) kept = rest;
  }
  return kept;
}

/** Empty if the genes left do not separate. */
function nextSet(solver: SeparationSolver, { kind, loops }: SplitOptions): number[] {
  const widest = solver.leastNorm();
  if (!widest.separable) return [];
  const small = shrink(solver, widest, loops);
  return kind === "sm" ? small.genes : irreducible(solver, small);
}

/** The next sets after those found, for a fixed amount of counted work. The result depends on the arguments alone. */
export async function continueSplit(
  array: StandardisedArray,
  options: SplitOptions,
  found: readonly (readonly number[])[],
): Promise<SplitProgress> {
  const { maxSets = Infinity, budget = defaultBudget(array) } = options;
  const queues = new GeneQueues(array, leftoverGenes(array, found, options.genes));
  const pool = new GenePool(array, queues.leaders);
  const search = new GeneSearch(array, pool);
  const sets: number[][] = [];
  while (pool.size > 0 && found.length + sets.length < maxSets) {
    if (sets.length > 0 && search.work >= budget) return { sets, finished: false };
    const leaders = await search.ask((solver) => nextSet(solver, options));
    if (!leaders) return { sets, finished: true, isUndecided: true };
    if (leaders.length === 0) break;
    const genes = leaders.map((leader) => queues.take(leader)).sort((first, second) => first - second);
    sets.push(genes);
    options.onSet?.(genes);
    if (options.isEnough?.()) break;
    for (const leader of leaders) if (queues.isEmpty(leader)) search.remove(leader);
  }
  return { sets, finished: true };
}
