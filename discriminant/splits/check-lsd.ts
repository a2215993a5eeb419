import type { Hyperplane } from "../../numerics/matrix.ts";
import { perMatrix } from "../../numerics/per-matrix.ts";
import { inInputUnits, type StandardisedArray } from "../../numerics/standardise.ts";
import {
  absoluteSum,
  type Overlap,
  provenOverlap,
  separatesBeyondRounding,
  UnprovenError,
} from "../kernel/evidence.ts";
import { GenePool } from "../kernel/gene-pool.ts";
import { GeneQueues } from "../kernel/gene-queues.ts";
import { GeneSearch } from "../kernel/gene-search.ts";
import { Multipliers } from "../kernel/multipliers.ts";
import { leftoverGenes } from "./split.ts";
import { type Undecided, undecided } from "./undecided.ts";

/** `plane` is in the input's units, over `genes` (ascending); `norm` is the least Σ|b| on standardised genes. */
export type LsdResult = { separable: true; genes: number[]; plane: Hyperplane; norm: number } | Overlap | Undecided;

function poolOf(array: StandardisedArray, genes?: readonly number[]): GenePool {
  return new GenePool(array, new GeneQueues(array, leftoverGenes(array, [], genes)).leaders);
}

const wholePool = perMatrix((array: StandardisedArray) => poolOf(array));

/** Whether all genes, or `genes`, separate the classes, with evidence that was checked outside the solver. */
export async function checkLsd(array: StandardisedArray, genes?: readonly number[]): Promise<LsdResult> {
  const pool = genes ? poolOf(array, genes) : wholePool(array);
  if (pool.size === 0) return provenOverlap([], Multipliers.ofClassMeans(array));
  const proven = await new GeneSearch(array, pool).ask((solver): LsdResult => {
    const answer = solver.leastNorm();
    if (!answer.separable) return answer;
    const used = answer.genes.toSorted((first, second) => first - second);
    const coefficients = used.map((gene) => answer.plane.coefficients[answer.genes.indexOf(gene)]);
    const plane = inInputUnits(array, used, { ...answer.plane, coefficients });
    if (!separatesBeyondRounding(array.input, array.y, used, plane)) {
      throw new UnprovenError("The classes are apart by no more than the rounding of the input's values.");
    }
    return { separable: true, genes: used, plane, norm: absoluteSum(coefficients) };
  });
  return proven ?? undecided({ ...array.input, y: array.y }, pool.genes());
}
