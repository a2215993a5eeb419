import { chdtrc, compiled, incbet, lgam, ndtr, psi, zeta } from "cephes";

// Cephes throws where a result underflows, so each tail below stops short of that.
await compiled;

/** p is then about 1e-300. */
const LARGEST_CHI_SQUARED = 1400;
const LARGEST_Z = 30;
const LEAST_LOG_P = -690;

/** The chance of a statistic at least this large. */
export function chiSquaredP(statistic: number, degrees: number): number {
  return chdtrc(degrees, Math.min(Math.max(statistic, 0), LARGEST_CHI_SQUARED));
}

/** The p of a likelihood-ratio test. Unlike Wald's, it stays meaningful under separation. */
export function likelihoodRatioP(logLikelihoodGain: number, degrees: number): number {
  return chiSquaredP(2 * logLikelihoodGain, degrees);
}

/** The chance that a standard normal lies above `z`. */
export function normalTail(z: number): number {
  return ndtr(-Math.max(Math.min(z, LARGEST_Z), -LARGEST_Z));
}

/** Of Student's t. */
export function twoSidedP(t: number, degrees: number): number {
  const share = degrees / (degrees + t * t);
  return (degrees / 2) * Math.log(share) < LEAST_LOG_P ? 0 : incbet(degrees / 2, 0.5, share);
}

export const logGamma = (x: number): number => lgam(x);
/** The first three derivatives of `logGamma`. */
export const digamma = (x: number): number => psi(x);
export const trigamma = (x: number): number => zeta(2, x);
export const tetragamma = (x: number): number => -2 * zeta(3, x);
