import { difference } from "d3-array";
import { Multipliers } from "./multipliers.ts";
import type { RoughSolution } from "./rough-solver.ts";
import { INTERCEPT, surplus, type Tableau } from "./tableau.ts";

/** A rough solution may share a weight between genes that are all but equal. With a smaller pivot, one stays out. */
const LEAST_ROUGH_PIVOT = 1e-3;

/** Works the cells out afresh from the data, for the same basis. */
export function rebuild(tableau: Tableau): void {
  const resting = Array.from(tableau.columnVariables.subarray(0, tableau.columns.count));
  const isGene = (variable: number): boolean => variable >= 0;
  build(tableau, Array.from(tableau.rowVariables).filter(isGene), new Set(resting), resting.filter(isGene), 0);
}

/** Sets up the basis that a rough solution suggests, beside `others`, and returns multipliers that fit that basis. */
export function buildNear(
  tableau: Tableau,
  { genes, multipliers }: RoughSolution,
  others: readonly number[],
): Multipliers {
  const rough = multipliers.bySample();
  const tight = multipliers.samples
    .toSorted((first, second) => rough[second] - rough[first])
    .slice(0, genes.length + 1);
  build(tableau, genes, new Set(tight.map(surplus)), [...difference(others, genes)], LEAST_ROUGH_PIVOT);
  const fitting = new Multipliers(multipliers.array);
  for (const variable of tableau.columnVariables.subarray(0, tableau.columns.count)) {
    if (variable < INTERCEPT) fitting.add(surplus(variable), rough[surplus(variable)]);
  }
  return fitting.convex(fitting.total / 2);
}

/**
 * The intercept and `basic` take the rows of the `resting` surpluses, each by its largest pivot, unless that is within
 * `leastPivot`. Values and gradients are left to be refreshed.
 */
function build(
  tableau: Tableau,
  basic: readonly number[],
  resting: ReadonlySet<number>,
  others: readonly number[],
  leastPivot: number,
): void {
  const { rowVariables } = tableau;
  tableau.reset();
  tableau.addGenes([...basic, ...others]);
  const open = [...rowVariables.keys()].filter((row) => resting.has(rowVariables[row]));
  tableau.inBlocks(() => {
    for (let column = resting.has(INTERCEPT) ? 1 : 0; column <= basic.length; column++) {
      tableau.settle(column);
      let best = -1;
      for (let place = 0, largest = leastPivot; place < open.length; place++) {
        const size = Math.abs(tableau.cell(open[place], column));
        if (size <= largest) continue;
        best = place;
        largest = size;
      }
      if (best < 0) continue;
      const [row] = open.splice(best, 1);
      tableau.exchange(row, column, tableau.rowAt(row));
    }
  });
}
