import { extent, mean, quantileSorted, sum } from "d3-array";
import type { Hyperplane } from "../../numerics/matrix.ts";
import type { Method1Errors, Method1Result } from "./method1.ts";

/** The mean over Method1's k fits, and their 2.5th and 97.5th percentiles. */
export interface Interval {
  mean: number;
  lower: number;
  upper: number;
}

/** NM counts samples; ER is in percent. */
export interface ErrorSummary {
  leastNm: number;
  greatestNm: number;
  meanNm: number;
  leastEr: number;
  greatestEr: number;
  meanEr: number;
  /** The 2.5th and 97.5th percentiles. */
  lowerEr: number;
  upperEr: number;
}

export interface Method1Summary {
  m1: number;
  m2: number;
  train: ErrorSummary;
  test: ErrorSummary;
}

export function summariseMethod1(fits: Method1Errors, sampleCount: number): Method1Summary {
  const train = summariseErrors(fits.trainErrors, sampleCount);
  const test = summariseErrors(fits.testErrors, sampleCount);
  return { m1: train.meanEr, m2: test.meanEr, train, test };
}

/** Each plane is first scaled to |b| = `length`, in the units that it has. */
export function coefficientIntervals(
  fits: Pick<Method1Result, "planes">,
  length = 1,
): {
  coefficients: Interval[];
  intercept: Interval;
} {
  const planes = fits.planes.map(atUnitLength);
  return {
    coefficients: planes[0].coefficients.map((_, gene) =>
      interval(planes.map((plane) => length * plane.coefficients[gene])),
    ),
    intercept: interval(planes.map((plane) => length * plane.intercept)),
  };
}

function summariseErrors(errors: readonly number[], sampleCount: number): ErrorSummary {
  const rate = (count: number): number => (100 * count) / sampleCount;
  const [leastNm = Number.NaN, greatestNm = Number.NaN] = extent(errors);
  const { mean: meanNm, lower, upper } = interval(errors);
  return {
    leastNm,
    greatestNm,
    meanNm,
    leastEr: rate(leastNm),
    greatestEr: rate(greatestNm),
    meanEr: (100 * sum(errors)) / (errors.length * sampleCount),
    lowerEr: rate(lower),
    upperEr: rate(upper),
  };
}

function atUnitLength({ coefficients, intercept }: Hyperplane): Hyperplane {
  const length = Math.hypot(...coefficients) || 1;
  return { coefficients: coefficients.map((coefficient) => coefficient / length), intercept: intercept / length };
}

function interval(values: readonly number[]): Interval {
  const rising = values.toSorted((first, second) => first - second);
  return {
    mean: mean(values) ?? Number.NaN,
    lower: quantileSorted(rising, 0.025) ?? Number.NaN,
    upper: quantileSorted(rising, 0.975) ?? Number.NaN,
  };
}
