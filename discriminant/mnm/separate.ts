import { ifProven } from "../kernel/evidence.ts";
import { type WidestMargin, widestMargin } from "../kernel/widest-margin.ts";
import type { Points } from "./distinct-points.ts";
import type { SearchState } from "./search.ts";

/** A fit takes a pass over the points for each of its steps, and their number grows with the genes. */
const GENES_PER_UNIT = 12;

/** Whether some of the points separate, at a charge; a hyperplane is offered. Undefined if neither can be proven. */
export function separate(points: Points, members: readonly number[], state: SearchState): WidestMargin | undefined {
  state.work -= points.samples * (points.genes + 8) * (1 + points.genes / GENES_PER_UNIT);
  const answer = ifProven(() => widestMargin(points, [...new Array(points.genes).keys()], members));
  if (answer?.separable) state.offer(answer.plane.coefficients);
  return answer;
}
