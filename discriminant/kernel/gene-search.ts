import type { TwoClassArray } from "../../numerics/matrix.ts";
import { DenseSolver } from "./dense-solver.ts";
import { ifProven } from "./evidence.ts";
import type { GenePool } from "./gene-pool.ts";
import { withHighs } from "./highs.ts";
import { HighsSolver } from "./highs-solver.ts";
import type { SeparationSolver } from "./separation-solver.ts";

/** What a takeover is counted as, for each cell of a samples by samples basis: HiGHS is that much slower. */
const TAKEOVER_WORK = 50_000;

/** Puts questions about a pool of genes to the fastest solver that can prove its answer. */
export class GeneSearch {
  private readonly array: TwoClassArray;
  private readonly pool: GenePool;
  private readonly dense: DenseSolver;
  private takeovers = 0;

  constructor(array: TwoClassArray, pool: GenePool) {
    this.array = array;
    this.pool = pool;
    this.dense = new DenseSolver(array, pool);
  }

  /** Counted, in units of about one multiplication. */
  get work(): number {
    return this.dense.work + this.takeovers * TAKEOVER_WORK * this.array.samples ** 2;
  }

  remove(gene: number): void {
    this.pool.remove(gene);
    this.dense.retire(gene);
  }

  /** Tries the dense solver from its last basis, then from scratch, and then HiGHS. Undefined if none has a proof. */
  async ask<Answer>(question: (solver: SeparationSolver) => Answer): Promise<Answer | undefined> {
    for (let attempt = 0; attempt < 2; attempt++) {
      const answer = ifProven(() => question(this.dense));
      if (answer !== undefined) return answer;
      this.dense.restart();
    }
    this.takeovers++;
    return withHighs((highs) => ifProven(() => question(new HighsSolver(highs, this.array, this.pool))));
  }
}
