// Shared with the page, whose content policy the schemas' library would trip.
import type { Yardstick } from "./yardstick-schema.ts";

export function differenceOf({ auc, panelAuc }: Yardstick): number | undefined {
  return auc === undefined || panelAuc === undefined ? undefined : panelAuc - auc;
}

/** An interval that spans 0 shows no tie, so "as good" needs an AUC that is no lower than the panel's. */
export function standingOfYardstick(
  yardstick: Yardstick,
): "better" | "as good" | "not clearly worse" | "worse" | undefined {
  const [difference, { interval }] = [differenceOf(yardstick), yardstick];
  if (difference === undefined) return undefined;
  if (interval && interval.upper < 0) return "better";
  if (difference <= 0) return "as good";
  return interval && interval.lower > 0 ? "worse" : "not clearly worse";
}
