import { greatest, range } from "d3-array";
import { geneValues, type TwoClassArray } from "../../numerics/matrix.ts";

/** Neither a separator nor a point in both hulls could be proven. */
export interface Undecided {
  separable: undefined;
  /** The likely cause: samples whose values dwarf the others', or else the two closest samples of different classes. */
  cause: "extreme" | "close";
  samples: number[];
}

/** A value this many typical distances from its gene's median leaves the others less than half of their digits. */
const EXTREME = 1e5;

/** Why the arithmetic could not settle `genes`, found from the input's values. */
export function undecided(input: TwoClassArray, genes: readonly number[]): Undecided {
  const remoteness = new Float64Array(input.samples);
  const fromMedian = genes.map((gene) => {
    const distances = typicalDistances(geneValues(input, gene));
    for (const [sample, distance] of distances.entries()) {
      remoteness[sample] = Math.max(remoteness[sample], Math.abs(distance));
    }
    return distances;
  });
  const extreme = range(input.samples).filter((sample) => remoteness[sample] > EXTREME);
  if (extreme.length > 0) {
    return { separable: undefined, cause: "extreme", samples: extreme.sort((a, b) => remoteness[b] - remoteness[a]) };
  }
  const [first, second] = [1, -1].map((label) => range(input.samples).filter((sample) => input.y[sample] === label));
  const closest = greatest(
    first.flatMap((sample) => second.map((other) => [sample, other])),
    ([sample, other]) => -fromMedian.reduce((sum, values) => sum + Math.abs(values[sample] - values[other]), 0),
  );
  return { separable: undefined, cause: "close", samples: closest ?? [] };
}

/** Each value less the median, in units of the lower quartile of the distances that are not 0. */
function typicalDistances(values: Float64Array): Float64Array {
  const median = values.toSorted()[values.length >> 1];
  const distances = values
    .map((value) => Math.abs(value - median))
    .filter((distance) => distance > 0)
    .sort();
  const typical = distances[distances.length >> 2] ?? 1;
  return values.map((value) => (value - median) / typical);
}
