import { range, sum } from "d3-array";
import type { Answer } from "../../discriminant/consensus/consensus.ts";
import { zeros } from "../../discriminant/consensus/points.ts";
import { type Design, effectiveSize } from "../../methods/statistics/design.ts";
import type { ClassLabels } from "../../methods/statistics/regression/class-labels.ts";
import { type RocPoint, rocCurve } from "../../methods/statistics/roc.ts";
import { type Estimate, wilson } from "../../methods/statistics/wilson.ts";

/** One class against the rest. Sensitivity and specificity are in percent; Youden's index runs from -1 to 1. */
export interface ClassPerformance {
  sensitivity: number;
  specificity: number;
  youden: number;
  auc: number;
  roc: RocPoint[];
}

export interface Performance {
  accuracy: Estimate;
  /** Each repeat's accuracy, in percent. */
  repeats: number[];
  /** `confusion[actual][predicted]`, summed over the repeats. */
  confusion: number[][];
  classes: ClassPerformance[];
}

/** `answers[repeat][sample]` are one classifier's held-out answers. Every class must have a sample. */
export function performance(answers: Answer[][], { labels, classes }: ClassLabels, design: Design): Performance {
  const cases = answers.flatMap((repeat) => repeat.map((answer, sample) => ({ ...answer, actual: labels[sample] })));
  const confusion = range(classes).map(() => zeros(classes));
  for (const { actual, label } of cases) confusion[actual][label]++;
  const independent = effectiveSize(new Float64Array(labels.length).fill(1), design, range(labels.length));
  return {
    accuracy: wilson(sum(confusion, (row, actual) => row[actual]) / cases.length, independent),
    repeats: answers.map(
      (repeat) => (100 * repeat.filter(({ label }, sample) => label === labels[sample]).length) / labels.length,
    ),
    confusion,
    classes: confusion.map((row, label) => {
      const others = cases.length - sum(row);
      const falseAlarms = sum(confusion, (other) => other[label]) - row[label];
      const sensitivity = (100 * row[label]) / sum(row);
      const specificity = (100 * (others - falseAlarms)) / others;
      const { points, auc } = rocCurve(
        cases.map(({ shares }) => shares[label]),
        cases.map(({ actual }) => actual === label),
      );
      return { sensitivity, specificity, youden: (sensitivity + specificity - 100) / 100, auc, roc: points };
    }),
  };
}
