import { SIGNIFICANCE } from "../../../../discriminant/verdict/verdict.ts";
import { headlineErrors } from "../../../../steps/panels/readings.ts";
import { interval, oneDecimal, probability } from "../format.ts";
import type { OpenedArray } from "./opened-array.ts";

/** The verdict and its grounds, in plain words. */
export function verdictSentence({ array, figures, ran }: OpenedArray): string {
  const { verdict, chanceP, lsd } = figures;
  const classes = array.classes.map(({ name }) => name).join(" and ");
  if (array.preselected) {
    return "There is no verdict: these genes were preselected on the labels, so p and all errors are optimistic.";
  }
  if (verdict === "confounded")
    return `The design can't tell ${classes} from the batches: take no gene from this array.`;
  if (verdict === undefined || chanceP === undefined) {
    const lacking = (["chance", figures.holdout ? "holdout" : "panels"] as const)
      .filter((step) => !ran(step))
      .join(" and ");
    return `There is no verdict, because ${lacking} did not run. Pure noise gives error-free sets too.`;
  }
  if (verdict === "too few samples") {
    return `There are too few samples to judge: the labels can't be shuffled in enough ways for p to reach ${SIGNIFICANCE}.`;
  }
  const error = headlineErrors(figures)?.balancedError;
  const heldOut = error
    ? `held-out samples have a balanced error of ${oneDecimal(error.value)}% (95% interval ${interval(error)}; guessing gives 50)`
    : "no samples could be held out, as a class comes from a single patient";
  const passes = chanceP <= SIGNIFICANCE;
  const real = passes ? "separate more easily than" : "don't separate significantly more easily than";
  const shuffled =
    lsd === false && !passes
      ? "the classes overlap, so the permutation test can't pass"
      : `the real labels ${real} shuffled ones (p = ${probability(chanceP)})`;
  const opening = {
    signal: `The classes ${classes} differ by more than chance`,
    weak: `The evidence that ${classes} differ is mixed`,
    none: `Nothing shows that ${classes} differ by more than chance`,
  }[verdict];
  return `${opening}: ${heldOut}, ${verdict === "weak" ? "but" : "and"} ${shuffled}.`;
}
