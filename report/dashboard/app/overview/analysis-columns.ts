import { errorRate, oneDecimal, whole } from "../../../../page/format.ts";
import type { ShownArray } from "../../../../page/payloads.ts";
import type { Column } from "../../../../page/ui/column.ts";

/** The overview's columns for cohorts, `models`, `compare` and `diagnose`. Each shows if any array has a value. */
export const ANALYSIS_COLUMNS: Column<ShownArray>[] = [
  {
    label: "Cohort error %",
    help: "The error on the independent cohort. The array's page says which genes it lacked.",
    value: ({ figures }) => figures?.cohortError,
    format: oneDecimal,
  },
  {
    label: "Accuracy %",
    help: "The consensus classifier's accuracy in cross-validation. The array's page has its limits.",
    value: ({ figures }) => figures?.accuracy,
    format: oneDecimal,
  },
  {
    label: "Models",
    help: "The subsets of the variables that were fitted.",
    value: ({ figures }) => figures?.models,
    format: whole,
  },
  {
    label: "LSD models",
    help: "The models that make no error.",
    value: ({ figures }) => figures?.lsdModels,
    format: whole,
  },
  {
    label: "Proven models",
    help: "The models whose MNM is proven.",
    value: ({ figures }) => figures?.provenModels,
    format: whole,
  },
  {
    label: "Best M2 %",
    help: "The least M2 of any model.",
    value: ({ figures }) => figures?.bestModelM2,
    format: errorRate,
  },
  {
    label: "Compared sets",
    help: "The gene sets on which nine discriminants were compared.",
    value: ({ figures }) => figures?.comparedSets,
    format: whole,
  },
];
