import { differenceOf, standingOfYardstick } from "../../methods/yardsticks/yardstick.ts";
import type { Yardstick } from "../../methods/yardsticks/yardstick-schema.ts";
import type { Columns } from "../../store/csv.ts";
import type { Comparison } from "./tables.ts";

/** Of every signatures.csv: an array's, a contrast's and a cohort's. */
export const YARDSTICK_COLUMNS: Columns<Yardstick> = {
  kind: ({ kind }) => kind,
  name: ({ name }) => name,
  genes: ({ genes }) => genes,
  genes_found: ({ found }) => found,
  direction: ({ direction }) => direction,
  auc: ({ auc }) => auc,
  panel_auc: ({ panelAuc }) => panelAuc,
  difference: differenceOf,
  difference_lower: ({ interval }) => interval?.lower,
  difference_upper: ({ interval }) => interval?.upper,
  p: ({ interval }) => interval?.p,
  against_panel: standingOfYardstick,
  sets_reaching_panel: ({ reaching }) => reaching,
  genes_missing: ({ missing }) => missing?.join("; "),
};

/** The rows of a signature-scores.csv. */
export function scoreRows({ yardsticks, scores }: Comparison): { name?: string; sample: number; score: number }[] {
  const signatures = yardsticks.filter(({ kind }) => kind === "signature");
  return scores.flatMap((own, index) => own.map((score, sample) => ({ name: signatures[index].name, sample, score })));
}
