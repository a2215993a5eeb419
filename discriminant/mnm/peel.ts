import { scores, selectSamples } from "../../numerics/matrix.ts";
import { softMargin } from "../kernel/soft-margin.ts";
import type { Points } from "./distinct-points.ts";
import type { SearchState } from "./search.ts";
import { separate } from "./separate.ts";

/** High enough that the fit cares for the errors more than for the margin. */
const COST = 100;
/** A fit's time grows with the square of the points, and a start needs no more than these. */
const MOST_FITTED = 500;
/** The share of the errors that a round of peeling gives up. */
const PEELED_SHARE = 0.15;

/** Offers the soft-margin SVM's direction, and returns every point's y·f(x). */
export function softStart(points: Points, members: readonly number[], state: SearchState): Float64Array {
  const stride = Math.ceil(members.length / MOST_FITTED);
  const fitted = [1, -1].flatMap((label) =>
    members.filter((point) => points.y[point] === label).filter((_, rank) => rank % stride === 0),
  );
  state.work -= (fitted.length ** 2 * (points.genes + 2)) / 2;
  const y = Int8Array.from(fitted, (point) => points.y[point]);
  const plane = softMargin({ ...selectSamples(points, fitted), y }, COST);
  state.offer(plane.coefficients);
  return scores(points, [...plane.coefficients.keys()], plane).map((score, point) => score * points.y[point]);
}

/**
 * Looks for a good hyperplane, and proves nothing (after Chinneck 2001): gives up the worst errors and fits again
 * until the rest separates, then takes back each point that it can.
 */
export function peel(points: Points, state: SearchState): void {
  let kept = [...points.y.keys()];
  const givenUp: number[] = [];
  while (state.work > 0) {
    const margins = softStart(points, kept, state);
    const wrong = kept.filter((point) => margins[point] <= 0).sort((point, other) => margins[point] - margins[other]);
    if (wrong.length === 0) break;
    const worst = new Set(wrong.slice(0, Math.ceil(PEELED_SHARE * wrong.length)));
    for (const point of worst) givenUp.push(point);
    kept = kept.filter((point) => !worst.has(point));
  }
  for (const point of givenUp.reverse()) {
    if (state.work > 0 && separate(points, [...kept, point], state)?.separable) kept.push(point);
  }
}
