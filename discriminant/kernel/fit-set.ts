import type { Hyperplane } from "../../numerics/matrix.ts";
import { inInputUnits, type StandardisedArray } from "../../numerics/standardise.ts";
import { separatesBeyondRounding, UnprovenError } from "./evidence.ts";
import { MarginSolver } from "./margin-solver.ts";

export interface SetFit extends Hyperplane {
  /** The gap between the classes' scores, in percent of the scores' range. */
  ratioSv: number;
}

function ratioSv(y: Int8Array, margins: Float64Array): number {
  const least = [Infinity, Infinity];
  const greatest = [0, 0];
  for (let sample = 0; sample < y.length; sample++) {
    const side = y[sample] > 0 ? 0 : 1;
    least[side] = Math.min(least[side], margins[sample]);
    greatest[side] = Math.max(greatest[side], margins[sample]);
  }
  return (100 * (least[0] + least[1])) / (greatest[0] + greatest[1]);
}

/** A Type1 set's discriminant: the widest margin on standardised genes, in the input's units and checked on them. */
export function fitSet(array: StandardisedArray, genes: readonly number[]): SetFit {
  const solver = MarginSolver.on(array, genes);
  if (solver.fit()) {
    const plane = inInputUnits(array, genes, solver.plane());
    if (separatesBeyondRounding(array.input, array.y, genes, plane)) {
      return { ...plane, ratioSv: ratioSv(array.y, solver.margins) };
    }
  }
  throw new UnprovenError(
    `The genes at positions ${genes.map((gene) => gene + 1).join(", ")} do not separate the classes beyond the rounding of their values.`,
  );
}
