import { count } from "../../catalog/wording.ts";
import { SIGNIFICANCE } from "../../methods/verdict/criteria.ts";
import type { DescribedRun, MethodsText, Sentence } from "../methods-text.ts";

export function verdictMethods(run: DescribedRun<object, { verdict?: string }>): MethodsText {
  const { arrays, ran } = run;
  const beatsGuessing = arrays.some(({ array }) => array.outcome)
    ? "held-out figure lay wholly on the better side of guessing"
    : "error lay below 50%";
  return {
    evidence: [
      ran("panels") &&
        ran("chance") &&
        arrays.some(({ figures }) => figures.verdict) &&
        `A comparison was called a signal if its unadjusted p was at most ${SIGNIFICANCE} and the 95% interval of the panel's ${beatsGuessing}.`,
      (ran("panels") || ran("chance")) &&
        arrays.some(({ array }) => array.batches) &&
        "Where batches were known, classes were compared only within them; a comparison whose classes could not be told from its batches was called confounded.",
    ],
    assumptions: [independence(run, "Each patient's samples, and any copies found in the data,")],
  };
}

/** `together` names the samples that folds and shuffles kept together. */
export function independence({ arrays, ran }: DescribedRun<object>, together: string): Sentence {
  if (!["chance", "holdout", "panels", "diagnose"].some(ran)) return false;
  const grouped = arrays.filter(({ array }) => array.patients).length;
  if (grouped === 0) return "Samples were assumed to be independent.";
  if (grouped === arrays.length) return `${together} were kept together.`;
  return `${together} were kept together in ${count(grouped, "comparison")}; elsewhere samples were assumed to be independent.`;
}
