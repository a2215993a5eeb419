import { range } from "d3-array";
import { weightedSums } from "../../numerics/gene-products.ts";
import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import { perMatrix } from "../../numerics/per-matrix.ts";

/** Standardising x and a·x + c gives values that differ by rounding, more so when c dwarfs their spread. */
const TWIN_TOLERANCE = 1e-11;

function areTwins(first: Float64Array, second: Float64Array): boolean {
  return [1, -1].some((sign) =>
    first.every((value, sample) => Math.abs(value - sign * second[sample]) <= TWIN_TOLERANCE),
  );
}

/** Twins have nearly the same fingerprint, and other genes hardly ever do. */
function fingerprints(matrix: Matrix): Float64Array {
  const samples = range(matrix.samples);
  const probe = samples.map((sample) => Math.sin((sample + 1) ** 2));
  return weightedSums(matrix, range(matrix.genes), samples, probe).subarray(0, matrix.genes).map(Math.abs);
}

/** For each gene, the earliest gene whose standardised values equal its own up to sign. */
export const earliestTwins = perMatrix((matrix: Matrix): Int32Array => {
  const prints = fingerprints(matrix);
  const reach = TWIN_TOLERANCE * matrix.samples;
  const sorted = prints.slice().sort();
  // Runs of close fingerprints, each named by its least.
  const runs = new Map<number, number>();
  for (let rank = 1; rank < sorted.length; rank++) {
    if (sorted[rank] - sorted[rank - 1] > reach) continue;
    const run = runs.get(sorted[rank - 1]) ?? sorted[rank - 1];
    runs.set(sorted[rank - 1], run).set(sorted[rank], run);
  }
  const earliest = new Int32Array(matrix.genes);
  const leaders = new Map<number, number[]>();
  for (let gene = 0; gene < matrix.genes; gene++) {
    earliest[gene] = gene;
    const run = runs.get(prints[gene]);
    if (run === undefined) continue;
    const earlier = leaders.get(run) ?? [];
    const twin = earlier.find((other) => areTwins(geneValues(matrix, other), geneValues(matrix, gene)));
    if (twin === undefined) leaders.set(run, [...earlier, gene]);
    else earliest[gene] = twin;
  }
  return earliest;
});
