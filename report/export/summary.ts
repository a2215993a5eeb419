import { joinFields } from "../../steps/check-steps.ts";
import { STEPS } from "../../steps/index.ts";
import type { Columns } from "../../store/csv.ts";
import type { ArrayRef } from "../../store/tables/array.ts";
import type { ArrayState } from "../run-state.ts";

/** Undefined unless the array compares two classes. */
function pairOf({ array }: ArrayState): ArrayRef["classes"] | undefined {
  return array?.classes.length === 2 && !array.outcome ? array.classes : undefined;
}

const OWN_COLUMNS: Columns<ArrayState> = {
  array: ({ name }) => name,
  dataset: ({ dataset }) => dataset,
  class1: (state) => pairOf(state)?.[0].name,
  class2: (state) => pairOf(state)?.[1].name,
  n1: (state) => pairOf(state)?.[0].size,
  n2: (state) => pairOf(state)?.[1].size,
  genes: ({ array }) => array?.inputGenes,
  status: ({ status }) => status,
  error: ({ status, error }) => (status === "failed" ? error : undefined),
  preselected: ({ array }) => array?.preselected,
  genes_used: ({ array }) => array?.geneCount,
  genes_missing: ({ array }) => array?.missingGenes,
  notes: ({ array }) => array?.notes.join(" "),
};
const COLUMNS = joinFields([
  ["summary.csv", OWN_COLUMNS],
  ...STEPS.map(({ name, columns }) => [name, columns] as const),
]);

/** Programs may read these by position, so they keep their places. Any other column follows them. */
const FIRST_COLUMNS = `array dataset class1 class2 n1 n2 genes status error lsd mnm mnm_lower sms bgss lsd1 lsd2 min_m2
  chance_p chance_q lsd1_chance lsd2_chance holdout_error holdout_balanced_error verdict holdout_balanced_lower
  holdout_balanced_upper holdout_sm1_error holdout_sm1_balanced_error shuffles patients assumed_independent preselected
  lsd1_least lsd1_greatest lsd2_least lsd2_greatest min_m2_100fold sms_estimated bgss_estimated df_sets df_sets_lsd
  atypical_samples set_aside design_warnings cohort_error genes_used genes_missing notes`.split(/\s+/);

/** The columns of summary.csv, and the fields of an array in `--json`. */
export const SUMMARY_COLUMNS: Columns<ArrayState> = {
  ...Object.fromEntries(FIRST_COLUMNS.map((name) => [name, COLUMNS[name]])),
  ...COLUMNS,
};
