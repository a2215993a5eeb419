import { expect, test } from "vitest";
import { coefficientIntervals, summariseMethod1 } from "../../discriminant/method1/summary.ts";

test("summarises errors, and coefficients at unit length", () => {
  const planes = [
    { coefficients: [3, 4], intercept: 5 },
    { coefficients: [30, 40], intercept: 50 },
    { coefficients: [0, 2], intercept: -2 },
  ];
  const summary = summariseMethod1({ trainErrors: [0, 0, 0], testErrors: [0, 5, 1] }, 20);
  expect(summary).toMatchObject({ m1: 0, m2: 10 });
  expect(summary.test).toMatchObject({ leastNm: 0, greatestNm: 5, meanNm: 2, leastEr: 0, greatestEr: 25, meanEr: 10 });
  // As numpy.percentile([0, 25, 5], [2.5, 97.5]).
  expect(summary.test).toMatchObject({ lowerEr: expect.closeTo(0.25), upperEr: expect.closeTo(24) });
  expect(coefficientIntervals({ planes }).coefficients[0]).toEqual({
    mean: expect.closeTo(0.4),
    lower: expect.closeTo(0.03),
    upper: expect.closeTo(0.6),
  });
});
