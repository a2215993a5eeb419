import { difference, union } from "d3-array";
import type { TwoClassArray } from "../../numerics/matrix.ts";
import {
  absoluteSum,
  assertLeast,
  assertNoGap,
  hullsMeet,
  ifProven,
  LARGEST_MULTIPLIER,
  leastMargin,
  type Overlap,
  provenOverlap,
  type Separator,
  UnprovenError,
} from "./evidence.ts";
import { GenePool } from "./gene-pool.ts";
import { Multipliers } from "./multipliers.ts";
import { RoughSolver } from "./rough-solver.ts";
import type { SeparationSolver } from "./separation-solver.ts";
import { Simplex } from "./simplex.ts";

/** Column generation takes a few rounds; far more means that it has stalled. */
const MOST_ROUNDS = 1_000;

/** From this many genes in a basis, a rough solution and a new tableau cost less than the pivots that they save. */
const LARGE_BASIS = 200;
/** A round of the small loop is worth a rough solution if the one before dropped this many genes for each that it kept. */
const STEEP_FALL = 1 / 2;
/** A gene whose rough contrast is below this share of its cost hardly ever joins the exact solution. */
const NEARLY_USEFUL = 0.8;
/** How many genes the tableau starts with, for each of a rough solution. */
const ROUGH_CANDIDATES = 1.1;

/**
 * How many genes a search starts with. More make each pivot dearer, and fewer leave more to later rounds, each of which
 * passes over the pool.
 */
function candidates(basisSize: number, poolSize: number): number {
  return 2 * basisSize + 8 + Math.ceil(Math.min(basisSize / 2, poolSize / (4 * basisSize)));
}

/** Our own solver: column generation over the pool, with each search starting from the last one's basis. */
export class DenseSolver implements SeparationSolver {
  private readonly array: TwoClassArray;
  private readonly pool: GenePool;
  private readonly search: Simplex;
  /** Works on one set's genes, so that the search's optimum stays as the next start. */
  private readonly narrowing: Simplex;
  private readonly capacity: number;
  private rough: RoughSolver | undefined;
  private hasFailed = false;
  private narrowed: readonly number[] | undefined;
  private lastRoundSize = 0;
  private retired: number[] = [];
  private last: Separator | undefined;
  /** By gene, scratch that is all zeros between calls. */
  private readonly isWanted: Uint8Array;

  constructor(array: TwoClassArray, pool: GenePool) {
    this.array = array;
    this.pool = pool;
    this.capacity = 3 * candidates(array.samples, Infinity);
    this.search = new Simplex(array, Math.min(pool.size, this.capacity), LARGEST_MULTIPLIER);
    this.search.costs.fill(1);
    this.narrowing = new Simplex(array, Math.min(pool.size, array.samples), Infinity);
    this.isWanted = new Uint8Array(array.genes);
  }

  get work(): number {
    return this.pool.work + (this.rough?.work ?? 0) + this.search.tableau.work + this.narrowing.tableau.work;
  }

  /** Notes that a gene has left the pool. */
  retire(gene: number): void {
    this.retired.push(gene);
    this.hasFailed = false;
  }

  /** Forgets the basis, and takes no short cut until a gene is retired. */
  restart(): void {
    this.last = undefined;
    this.hasFailed = true;
  }

  leastNorm(): Separator | Overlap {
    const { array, pool, search } = this;
    this.narrowed = undefined;
    const basisSize = Math.min(this.last?.genes.length ?? array.samples / 2, pool.size);
    const overlap = this.isLarge(basisSize) ? this.startRough() : this.startFromLast();
    this.retired = [];
    if (overlap && hullsMeet(pool.genes(), overlap)) return provenOverlap(pool.genes(), overlap);
    for (let round = 0; round < MOST_ROUNDS; round++) {
      search.minimise();
      const separator = search.separator();
      const { multipliers, plane } = separator;
      const violators = pool.violators(multipliers, Math.ceil(array.samples / 2));
      if (violators.length > 0) {
        const isFull = search.tableau.columns.count + violators.length > this.capacity;
        if (this.admit(violators, isFull) === 0) break;
        continue;
      }
      if (multipliers.total >= LARGEST_MULTIPLIER) {
        const genes = pool.genes();
        return provenOverlap(genes, hullsMeet(genes, multipliers) ? multipliers : search.ray());
      }
      assertNoGap(array, separator, absoluteSum(plane.coefficients));
      this.last = separator;
      return separator;
    }
    throw new UnprovenError("Column generation stalled.");
  }

  leastCost(previous: Separator, costs: readonly number[]): Separator {
    const { genes } = previous;
    const { narrowing } = this;
    for (let column = 0; column < genes.length; column++) narrowing.costs[genes[column]] = costs[column];
    const dropped = this.lastRoundSize - genes.length;
    const isSteep = !this.narrowed || dropped > STEEP_FALL * genes.length;
    this.lastRoundSize = genes.length;
    if (this.isLarge(genes.length) && isSteep) this.narrowRoughly(previous, costs);
    else {
      this.narrowTo(genes);
      narrowing.minimise();
    }
    const separator = narrowing.separator();
    assertLeast(this.array, separator, genes, costs);
    return separator;
  }

  canDrop(gene: number, rest: readonly number[]): boolean {
    const isSpare = ifProven(() => this.isSpare(gene, rest));
    if (isSpare !== undefined) return isSpare;
    // Where the classes all but touch, only the least Σ|b| tells on which side of the tolerance they are.
    this.narrowed = undefined;
    return new DenseSolver(this.array, new GenePool(this.array, rest)).leastNorm().separable;
  }

  /** Whether a basis of this many genes is found sooner by way of a rough solution. */
  private isLarge(basisSize: number): boolean {
    return !this.hasFailed && basisSize >= LARGE_BASIS;
  }

  private roughSolver(): RoughSolver {
    this.rough ??= new RoughSolver(this.array, this.pool);
    return this.rough;
  }

  private startFromLast(): Multipliers | undefined {
    const { array, pool, search, last } = this;
    if (!last) search.reset();
    // The last optimum's multipliers stay feasible without its genes, and rank the genes that will replace them.
    const moves = last ? last.genes.length + this.retired.length : Math.min(array.samples, LARGE_BASIS);
    this.admit(
      pool.strongest(last?.multipliers ?? Multipliers.ofClassMeans(array), candidates(moves, pool.size)),
      true,
    );
    return search.reoptimise(this.retired);
  }

  private startRough(): Multipliers | undefined {
    const { pool } = this;
    const solution = this.roughSolver().leastNorm(this.last);
    return this.search.startNear(
      solution,
      pool.strongest(solution.multipliers, Math.ceil(ROUGH_CANDIDATES * solution.genes.length)),
    );
  }

  /** Solves a round of the small loop. The genes that a rough solution rules out come in only if they prove useful. */
  private narrowRoughly(previous: Separator, costs: readonly number[]): void {
    const { narrowing } = this;
    const reaching = (multipliers: Multipliers, genes: readonly number[], share: number): number[] => {
      const contrasts = multipliers.contrasts(genes);
      return genes.filter((gene, place) => Math.abs(contrasts[place]) > share * narrowing.costs[gene]);
    };
    const rough = this.roughSolver().leastCost(previous, costs);
    const held = [...union(rough.genes, reaching(rough.multipliers, previous.genes, NEARLY_USEFUL))];
    narrowing.startNear(rough, held);
    for (;;) {
      narrowing.minimise();
      const useful = reaching(narrowing.multipliers(), [...difference(previous.genes, held)], 1);
      if (useful.length === 0) break;
      narrowing.tableau.addGenes(useful);
      held.push(...useful);
    }
    this.narrowed = held;
  }

  /** Minimises one gene's |b|. If that stays above 0, the multipliers show that the rest overlap. */
  private isSpare(gene: number, rest: readonly number[]): boolean | undefined {
    const { narrowing } = this;
    this.narrowTo([...rest, gene]);
    for (const other of rest) narrowing.costs[other] = 0;
    narrowing.costs[gene] = 1;
    // Most genes are needed, and the proof of that takes no exact hyperplane.
    narrowing.descendFully();
    if (narrowing.tableau.rowVariables.includes(gene) && hullsMeet(rest, narrowing.multipliers())) return false;
    narrowing.minimise();
    const { genes, plane, multipliers } = narrowing.separator();
    if (genes.includes(gene)) return hullsMeet(rest, multipliers) ? false : undefined;
    return leastMargin(this.array, genes, plane) * LARGEST_MULTIPLIER > absoluteSum(plane.coefficients) || undefined;
  }

  /** Leaves `narrowing` with these genes alone, and a basis that separates. */
  private narrowTo(genes: readonly number[]): void {
    const { narrowing, narrowed, isWanted } = this;
    if (!narrowed && !this.hasFailed && genes === this.last?.genes) narrowing.adopt(this.search, genes);
    else if (!narrowed) {
      for (const gene of genes) narrowing.costs[gene] ||= 1;
      narrowing.reset();
      narrowing.tableau.addGenes(genes);
      narrowing.reoptimise([]);
    } else if (narrowed.length > genes.length) {
      for (const gene of genes) isWanted[gene] = 1;
      const dropped = narrowed.filter((gene) => !isWanted[gene]);
      for (const gene of genes) isWanted[gene] = 0;
      for (const gene of dropped) narrowing.forget(gene);
    }
    this.narrowed = genes;
  }

  /** Brings genes into the search, and returns how many are new. If `alone`, the others outside the basis leave. */
  private admit(genes: readonly number[], alone: boolean): number {
    const { isWanted } = this;
    const { tableau } = this.search;
    const { rowVariables, columnVariables } = tableau;
    for (const gene of genes) isWanted[gene] = 1;
    for (let row = 0; row < rowVariables.length; row++) if (rowVariables[row] >= 0) isWanted[rowVariables[row]] = 0;
    for (let column = tableau.columns.count - 1; column >= 0; column--) {
      const gene = columnVariables[column];
      if (gene < 0) continue;
      if (alone && !isWanted[gene]) tableau.removeColumn(column);
      isWanted[gene] = 0;
    }
    const missing = genes.filter((gene) => isWanted[gene]);
    for (const gene of missing) isWanted[gene] = 0;
    tableau.addGenes(missing);
    return missing.length;
  }
}
