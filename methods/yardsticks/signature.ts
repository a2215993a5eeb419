import { deviation, mean } from "d3-array";
import * as z from "zod";

/** A published list of genes. A direction is +1 for a gene that is higher in cases, and -1 for one that is lower. */
export const signatureSchema = z.object({
  name: z.string(),
  genes: z.array(z.string()),
  directions: z.array(z.int()).optional(),
});
export type Signature = z.infer<typeof signatureSchema>;

/** A gene's values in standard deviations from their mean, with 0 for a gap. Undefined if it does not vary. */
export function standardGene(values: ArrayLike<number>): Float64Array | undefined {
  const own = Float64Array.from(values);
  const [centre = 0, spread] = [mean(own), deviation(own)];
  return spread ? own.map((value) => (value - centre) / spread || 0) : undefined;
}

/** The mean of the standardised genes, each times its direction (Lee et al. 2008). Nothing is fitted. */
export function signedMean(genes: readonly Float64Array[], directions: readonly number[]): Float64Array {
  const scores = new Float64Array(genes[0]?.length ?? 0);
  for (const [place, values] of genes.entries()) {
    const weight = directions[place] / genes.length;
    for (let sample = 0; sample < scores.length; sample++) scores[sample] += weight * values[sample];
  }
  return scores;
}

export interface ScoredSignature {
  /** How many of its genes the table measures. */
  found: number;
  missing: string[];
  /** Absent if that is less than half: what is left would not be the published signature. */
  scores?: Float64Array;
}

/** `measured` has the values of each of its genes, where the table has them. */
export function scoreSignature(
  { genes, directions }: Signature,
  measured: (ArrayLike<number> | undefined)[],
): ScoredSignature {
  const usable = measured.flatMap((values, place) => {
    const standard = values && standardGene(values);
    return standard ? { place, standard, direction: directions?.[place] ?? 1 } : [];
  });
  const found = usable.length;
  const places = new Set(usable.map(({ place }) => place));
  const missing = genes.filter((_, place) => !places.has(place));
  if (2 * found < measured.length) return { found, missing };
  return {
    found,
    missing,
    scores: signedMean(
      usable.map(({ standard }) => standard),
      usable.map(({ direction }) => direction),
    ),
  };
}
