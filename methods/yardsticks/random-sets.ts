import { difference, range } from "d3-array";
import { seededRandom } from "../../numerics/random.ts";
import { dot } from "../../numerics/vectors.ts";
import type { Outcome } from "../outcomes/outcome.ts";
import type { Design } from "../statistics/design.ts";
import { signedMean } from "./signature.ts";

export const RANDOM_SETS = 100;

/** None if every set would be all of the `genes`. */
export function drawSets<Gene>(genes: readonly Gene[], size: number, seed: number): Gene[][] {
  const random = seededRandom(seed, "random sets");
  return range(genes.length > size && size > 0 ? RANDOM_SETS : 0).map(() => {
    const drawn = new Set<Gene>();
    while (drawn.size < size) drawn.add(genes[random.below(genes.length)]);
    return [...drawn];
  });
}

/**
 * Each set's held-out scores, for each cut into folds. A set is its standardised genes, and is scored as a signature
 * whose directions come from the fold's training samples: with directions drawn too, any set would give an AUC of 0.5.
 */
export function scoreInFolds(
  sets: Float64Array[][],
  outcome: Outcome,
  design: Design,
  cuts: number[][][],
): Float64Array[][] {
  const all = range(outcome.strata.length);
  const folds = cuts.map((cut) =>
    cut.map((heldOut) => {
      const { weights, columns } = outcome.target(design, [...difference(all, heldOut)]);
      return { heldOut, contrast: weights.map((weight, sample) => weight * columns[0][sample]) };
    }),
  );
  return sets.map((genes) =>
    folds.map((cut) => {
      const scores = new Float64Array(all.length);
      for (const { heldOut, contrast } of cut) {
        const inFold = signedMean(
          genes,
          genes.map((values) => Math.sign(dot(values, contrast))),
        );
        for (const sample of heldOut) scores[sample] = inFold[sample];
      }
      return scores;
    }),
  );
}
