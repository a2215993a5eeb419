import { geneValues, type TwoClassArray } from "../../numerics/matrix.ts";
import {
  assertLeast,
  LARGEST_MULTIPLIER,
  type Overlap,
  provenOverlap,
  type Separator,
  separatorOf,
  UnprovenError,
} from "./evidence.ts";
import type { GenePool } from "./gene-pool.ts";
import { type Highs, type ModelData, withModel } from "./highs.ts";
import { Multipliers } from "./multipliers.ts";
import type { SeparationSolver } from "./separation-solver.ts";

/** HiGHS is most accurate with the smallest bound on the multipliers that the answer does not reach. */
const MULTIPLIER_BOUNDS = [1e3, 1e6, LARGEST_MULTIPLIER];

/** The dual: maximise Σα, with Σ α y = 0 and |Σ α y x| <= cost for each gene. Its row duals are the hyperplane. */
export function dualProgram(
  array: TwoClassArray,
  genes: readonly number[],
  costs: readonly number[],
  bound: number,
): ModelData {
  const { samples, y } = array;
  const numRows = genes.length + 1;
  const values = new Float64Array(numRows * samples);
  values.set(y);
  for (const [row, gene] of genes.entries()) {
    values.set(
      geneValues(array, gene).map((value, sample) => value * y[sample]),
      (row + 1) * samples,
    );
  }
  const starts = Int32Array.from({ length: numRows + 1 }, (_, row) => row * samples);
  const indices = Int32Array.from(values, (_, cell) => cell % samples);
  return {
    numCols: samples,
    numRows,
    colCost: new Float64Array(samples).fill(-1),
    colLower: new Float64Array(samples),
    colUpper: new Float64Array(samples).fill(bound),
    rowLower: [0, ...costs.map((cost) => -cost)],
    rowUpper: [0, ...costs],
    matrix: { format: "csr", numRows, numCols: samples, starts, indices, values },
  };
}

/** Takes over where the dense solver's evidence fails its check. */
export class HighsSolver implements SeparationSolver {
  private readonly highs: Highs;
  private readonly array: TwoClassArray;
  private readonly pool: GenePool;

  constructor(highs: Highs, array: TwoClassArray, pool: GenePool) {
    this.highs = highs;
    this.array = array;
    this.pool = pool;
  }

  leastNorm(): Separator | Overlap {
    const { array, pool } = this;
    const working = new Set<number>();
    return this.firstProven(pool.genes(), (bound) => {
      for (;;) {
        const size = working.size;
        const separator = this.solve([...working], new Array(size).fill(1), bound);
        for (const gene of pool.violators(separator.multipliers, array.samples)) working.add(gene);
        if (working.size === size) return separator;
      }
    });
  }

  leastCost({ genes }: Separator, costs: readonly number[]): Separator {
    const separator = this.solve(genes, costs, Infinity);
    assertLeast(this.array, separator, genes, costs);
    return separator;
  }

  canDrop(_gene: number, rest: readonly number[]): boolean {
    return this.firstProven(rest, (bound) => this.solve(rest, new Array(rest.length).fill(1), bound)).separable;
  }

  private firstProven(genes: readonly number[], solve: (bound: number) => Separator): Separator | Overlap {
    for (const bound of MULTIPLIER_BOUNDS) {
      const separator = solve(bound);
      try {
        if (separator.multipliers.total >= bound) return provenOverlap(genes, separator.multipliers);
        assertLeast(this.array, separator, genes, new Array(genes.length).fill(1));
        return separator;
      } catch (error) {
        if (!(error instanceof UnprovenError)) throw error;
      }
    }
    throw new UnprovenError("The classes come so close that neither solver can prove whether they separate.");
  }

  private solve(genes: readonly number[], costs: readonly number[], bound: number): Separator {
    const { colValue, rowDual } = withModel(this.highs, dualProgram(this.array, genes, costs, bound), (model) => {
      model.options.set({ presolve: "off" });
      try {
        model.run();
      } catch (cause) {
        if (!(cause instanceof this.highs.errors.HighsError)) throw cause;
        throw new UnprovenError("HiGHS lost its precision.", { cause });
      }
      return model.getSolution();
    });
    const [intercept, ...coefficients] = Array.from(rowDual, (dual) => -dual);
    return separatorOf([...genes], { coefficients, intercept }, Multipliers.of(this.array, colValue));
  }
}
