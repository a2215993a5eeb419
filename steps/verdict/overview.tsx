import { chanceText } from "../../catalog/wording.ts";
import { type OverviewPart, summaryColumn } from "../../page/overview-part.ts";
import { TERMS } from "../../page/terms.ts";
import { Notice } from "../../page/ui/notice.tsx";
import { isScreening } from "../screening.ts";
import { VERDICT_STEPS } from "./verdict-sentence.ts";

export const verdictOverview: OverviewPart = {
  columns: (ran) => ({ answers: [ran("chance") && summaryColumn("chance_q", "q", TERMS.q, (q) => chanceText(q))] }),
  facts: ({ figures }) => [
    {
      label: "p",
      value: chanceText(figures.chanceP),
      detail: figures.chanceQ ? chanceText(figures.chanceQ, "q") : undefined,
      help: `${TERMS.p} q is p adjusted for the number of arrays in this run.`,
    },
  ],
  Above({ overview }) {
    const { arrays, options } = overview;
    const lacking = VERDICT_STEPS.filter((step) => !options.steps.includes(step));
    const hasVerdict = arrays.some(({ figures }) => figures?.chanceP && figures.verdict);
    if (!isScreening(overview) || lacking.length === 0 || hasVerdict) return false;
    return (
      <Notice tone="caution">
        There are no verdicts on single arrays, because {lacking.join(" and ")} did not run.{" "}
        {options.steps.includes("cv") && "Pure noise gives error-free sets too, so the counts alone prove nothing."}
      </Notice>
    );
  },
};
