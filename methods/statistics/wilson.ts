/** A rate in percent, with its 95% interval. */
export interface Estimate {
  value: number;
  lower: number;
  upper: number;
}

/** The standard normal's 97.5th percentile. */
export const Z = 1.959963984540054;

/**
 * Wilson's interval for a `rate` from 0 to 1 among `size` independent cases. It has the continuity correction:
 * without it, a blind guess on 100 against 8 samples would seem to beat 50% too often.
 */
export function wilson(rate: number, size: number): Estimate {
  const limit = (side: 1 | -1): number => {
    const cases = size * rate + side / 2;
    if (cases <= 0 || cases >= size) return side > 0 ? 1 : 0;
    const reach = Z * Math.sqrt(cases * (1 - cases / size) + Z ** 2 / 4);
    return (cases + Z ** 2 / 2 + side * reach) / (size + Z ** 2);
  };
  return { value: 100 * rate, lower: 100 * limit(-1), upper: 100 * limit(1) };
}
