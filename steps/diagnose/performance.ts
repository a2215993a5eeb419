import { mean, range, sum } from "d3-array";
import type { Answer } from "../../discriminant/consensus/consensus.ts";
import { balancedWeights, type Design } from "../../methods/statistics/design.ts";
import { callPerformance, scorePerformance } from "../../methods/statistics/performance.ts";
import type { ClassLabels } from "../../methods/statistics/regression/class-labels.ts";
import { rocCurve, weightedAuc } from "../../methods/statistics/roc.ts";
import type { ClassifierPerformance, Rates } from "./tables.ts";

/** `answers[repeat][sample]` are one classifier's held-out answers. Every class must have a sample. */
export function classifierPerformance(
  answers: Answer[][],
  { labels, classes }: ClassLabels,
  design: Design,
): Omit<ClassifierPerformance, "classifier"> {
  const calls = answers.map((repeat) => repeat.map(({ label }) => label));
  const { balancedError, error, sensitivities } = callPerformance(labels, range(classes), calls, design);
  const ownRates = range(classes).map((label) => {
    const y = Int8Array.from(labels, (actual) => (actual === label ? 1 : -1));
    const signs = calls.map((repeat) => repeat.map((call) => (call === label ? 1 : -1)));
    const [sensitivity, specificity] = [
      sensitivities[label].value,
      scorePerformance(y, signs, design).specificity.value,
    ];
    // One curve for all repeats.
    const repeated = (values: Iterable<number>): number[] => answers.flatMap(() => [...values]);
    const scores = answers.flat().map(({ shares }) => shares[label]);
    const [allY, weights] = [Int8Array.from(repeated(y)), Float64Array.from(repeated(balancedWeights(y, design)))];
    return {
      sensitivity,
      specificity,
      youden: (sensitivity + specificity - 100) / 100,
      auc: weightedAuc(allY, scores, weights),
      roc: rocCurve(
        scores,
        Array.from(allY, (sign) => sign > 0),
        weights,
      ),
    };
  });
  const average = (rate: keyof Rates): number =>
    mean(classes === 2 ? [ownRates[0]] : ownRates, (own) => own[rate]) ?? 0;
  const confusion = range(classes).map(() => new Array<number>(classes).fill(0));
  for (const repeat of calls) for (const [sample, call] of repeat.entries()) confusion[labels[sample]][call]++;
  return {
    accuracy: { value: 100 - error.value, lower: 100 - error.upper, upper: 100 - error.lower },
    balancedAccuracy: 100 - balancedError.value,
    repeats: calls.map(
      (repeat) => (100 * sum(repeat, (call, sample) => Number(call === labels[sample]))) / labels.length,
    ),
    confusion,
    classes: ownRates,
    sensitivity: average("sensitivity"),
    specificity: average("specificity"),
    youden: average("youden"),
    auc: average("auc"),
  };
}
