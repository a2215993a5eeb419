import { count } from "../../catalog/wording.ts";
import { SIGNIFICANCE } from "../../methods/verdict/criteria.ts";
import { BENJAMINI_1995, shuffledCounts } from "../../steps/chance/methods-text.ts";
import { independence } from "../../steps/verdict/methods-text.ts";
import type { Upgrade } from "../upgrade.ts";

export const methods: Upgrade["methods"] = {
  chance: (run) => ({
    checks: [shuffledCounts(run)],
    further: [
      `The least L1 norm was compared with that of up to ${count(run.options.shuffles ?? 0)} label permutations, which gave p; q is p adjusted across the comparisons ${run.cite(BENJAMINI_1995)}.`,
      run.arrays.some(({ array }) => array.patients) &&
        "Where patients gave unequal numbers of samples, p used each one's first few, so that permutations kept the class sizes.",
      run.ran("holdout") &&
        `A comparison was called a signal if its unadjusted p was at most ${SIGNIFICANCE} and the 95% interval of the vote's error (Wilson's for each class, joined by Newcombe's method) lay below 50%.`,
    ],
  }),
  panels: () => ({ checks: ["Panels were ranked by how often, and how early, the folds chose their genes again."] }),
  verdict: (run) => ({ assumptions: [independence(run, "Each patient's samples")] }),
};
