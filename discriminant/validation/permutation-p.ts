export interface PermutationP {
  p: number;
  /** The least p that these shuffles could have given. */
  leastP: number;
}

export const SHUFFLES = 99;
/** LSD1 and LSD2 by chance are means over this many shuffles. */
export const SHUFFLED_SPLITS = 3;

/** Relative. Norms this close are one norm reached by different pivots, and a tie counts against the real labels. */
const EQUAL_NORMS = 1e-7;

/** Norms are the least Σ|b| of a separator, and infinite where there is none. */
export function permutationP(
  real: { y: Int8Array; norm: number },
  shuffles: readonly { y: Int8Array; norm: number }[],
): PermutationP {
  // With the classes' names exchanged, a labelling is exactly as separable as before.
  const isMirror = (y: Int8Array): boolean => y.every((label, sample) => label === -real.y[sample]);
  const asGood = shuffles.filter(({ y, norm }) => isMirror(y) || norm <= real.norm * (1 + EQUAL_NORMS));
  const mirrors = shuffles.filter(({ y }) => isMirror(y));
  return { p: (1 + asGood.length) / (1 + shuffles.length), leastP: (1 + mirrors.length) / (1 + shuffles.length) };
}
