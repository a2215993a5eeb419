import { chanceText } from "../../catalog/wording.ts";
import { headlineOf } from "../../methods/outcomes/measures.ts";
import { SIGNIFICANCE } from "../../methods/verdict/criteria.ts";
import { heldOutInterval, measured, oneDecimal, upToOneDecimal } from "../../page/format.ts";
import type { OpenedArray } from "../../page/opened-array.ts";
import { byBatchColumns } from "../../page/standing.ts";

/** The verdict and its grounds, in plain words. */
export function verdictSentence({ array, figures, ran }: OpenedArray): string {
  const { verdict, chanceP } = figures;
  const classes = array.classes.map(({ name }) => name).join(" and ");
  if (verdict === "confounded" && array.outcome)
    return "The outcome goes with the batches, so any gene that tells it may be telling them.";
  if (verdict === "confounded") {
    return `The classes ${classes} are in different batches${byBatchColumns(array)}, so a difference between them may be a difference between the batches.`;
  }
  if (array.preselected) {
    return "No verdict was made: these genes were preselected on the labels, so p and all errors are optimistic.";
  }
  if (verdict === undefined || chanceP === undefined) {
    const lacking = VERDICT_STEPS.filter((step) => !ran(step));
    return `No verdict was made, because ${lacking.join(" and ")} did not run. Pure noise gives error-free sets too.`;
  }
  if (verdict === "too few samples") {
    return `There are too few samples to judge: the labels can't be shuffled in enough ways for p to reach ${SIGNIFICANCE}.`;
  }
  const error = headlineOf(figures.panel);
  const heldOut = !error
    ? "no samples could be held out"
    : array.outcome
      ? `the ${error.title} on held-out samples is ${measured(error, error)}, where guessing gives ${upToOneDecimal(error.chance)}`
      : `the error on held-out samples, averaged over the two classes, is ${oneDecimal(error.value)}% (95% interval ${heldOutInterval(error)}; guessing gives 50)`;
  const passes = chanceP <= SIGNIFICANCE;
  const shuffled = `shuffled labels ${passes ? "rarely" : "too often"} look as different as the real ones (${chanceText(chanceP, "p")})`;
  const opening = {
    signal: `The classes ${classes} differ by more than chance`,
    weak: `The evidence that ${classes} differ is mixed`,
    none: `Nothing shows that ${classes} differ by more than chance`,
  }[verdict];
  const ofOutcome = {
    signal: "The genes tell the outcome better than chance",
    weak: "The evidence that the genes tell the outcome is mixed",
    none: "Nothing shows that the genes tell the outcome",
  }[verdict];
  return `${array.outcome ? ofOutcome : opening}: ${heldOut}, ${verdict === "weak" ? "but" : "and"} ${shuffled}.`;
}

export const VERDICT_STEPS = ["chance", "panels"];
