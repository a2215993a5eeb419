import { mean, range, rank, sum } from "d3-array";
import { dot } from "../../numerics/vectors.ts";
import { blocksOf } from "../statistics/design.ts";
import { moderatedT } from "../statistics/moderated-t.ts";
import { type Estimate, Z } from "../statistics/wilson.ts";
import { CROSS_VALIDATED_VARIANCE } from "./measures.ts";
import type { Finding, Outcome, OutcomeType, Sheet } from "./outcome.ts";
import { effectsOf, numericTarget } from "./target.ts";

/** Up to this many values are groups, such as doses or stages. */
const MOST_GROUPS = 6;
/** And up to this many, if they are numbered in a row as codes are. That is 91 pairings. */
const MOST_CODES = 14;
/** Each fold gets its share of each fifth of the range. */
const STRATA = 5;

/** The score is the predicted number. */
export const NUMBER: OutcomeType<"number"> = {
  kind: "number",
  measures: [
    {
      name: "correlation",
      title: "correlation",
      column: "correlation",
      help: "Between the predicted and the true number. Guessing gives 0.",
      chance: 0,
      better: "higher",
    },
    {
      name: "absoluteError",
      title: "mean absolute error",
      column: "absolute_error",
      help: "How far off a prediction is on average, in the number's own unit.",
    },
  ],
  effect: "change_per_unit",
  higher: ([name]) => `a higher ${name}`,
  mostGenes: 10,
  find: findNumber,
  of: ({ values = [] }) => numberOutcome(values),
};

function findNumber({ label: { name, cells, numbers, oddCell }, declared }: Sheet): Finding {
  const distinct = [...new Set(numbers)].filter((value) => value !== undefined).sort((a, b) => a - b);
  const hasManyNumbers = new Set(cells.map(Number).filter(Number.isFinite)).size > MOST_CODES;
  if (oddCell !== undefined && (declared.outcome ? declared.outcome === "number" : hasManyNumbers)) {
    return {
      problem: `"${name}" must hold plain numbers, all in one unit, but it has "${oddCell}". For classes, use --outcome classes.`,
    };
  }
  if (declared.outcome === "number") {
    if (distinct.length < 2) return { problem: `All values of "${name}" are equal, so there is nothing to predict.` };
  } else {
    const areCodes =
      distinct.length <= MOST_CODES && distinct[0] <= 1 && distinct.every((own, place) => own === distinct[0] + place);
    if (declared.outcome || distinct.length <= MOST_GROUPS || areCodes) return undefined;
  }
  const samples = range(numbers?.length ?? 0).filter((sample) => numbers?.[sample] !== undefined);
  const values = samples.map((sample) => numbers?.[sample] ?? 0);
  const note = declared.outcome
    ? undefined
    : `"${name}" has ${distinct.length} different numbers, so it is predicted as a number. For classes, use --outcome classes.`;
  return { name, classes: [name], samples, labels: samples.map(() => 0), values, note };
}

function numberOutcome(values: readonly number[]): Outcome {
  const all = range(values.length);
  return {
    strata: rank(values).map((place) => Math.floor((STRATA * place) / values.length)),
    target(design, samples) {
      const target = numericTarget(values, design, samples);
      const centre = dot(target.weights, values);
      return {
        ...target,
        // The ridge finds the direction, and least squares along it the scale.
        fit({ effects: [effects], solutions: [solution], penalties }) {
          const explained = dot(solution, effects);
          const variance = explained - sum(solution, (own, gene) => penalties[gene] * own ** 2);
          const scale = (target.deviation * explained) / variance;
          return { coefficients: solution.map((own) => own * scale), intercepts: [centre] };
        },
      };
    },
    performance(repeats, design, folds) {
      const target = numericTarget(values, design, all);
      const size = target.size / (folds ? CROSS_VALIDATED_VARIANCE : 1);
      const correlation = mean(repeats, (scores) => {
        const [standardised] = numericTarget(scores, design, all).columns;
        return effectsOf(target, (sample) => standardised[sample])[0];
      });
      const errors = values.map((value, sample) => mean(repeats, (own) => Math.abs(own[sample] - value)) ?? 0);
      const value = dot(target.weights, errors);
      const reach = Z * Math.sqrt(sum(errors, (error, sample) => target.weights[sample] * (error - value) ** 2) / size);
      return {
        correlation: fisherInterval(correlation ?? 0, size - blocksOf(design, all).length - 2),
        absoluteError: { value, lower: Math.max(value - reach, 0), upper: value + reach },
      };
    },
    testGenes: (prepared, design, among) => moderatedT(prepared, values, design, among),
  };
}

function fisherInterval(correlation: number, degrees: number): Estimate {
  const value = Math.max(-1, Math.min(correlation, 1));
  const limit = (side: number): number =>
    degrees > 0 ? Math.tanh(Math.atanh(value) + (side * Z) / Math.sqrt(degrees)) : side;
  return { value, lower: limit(-1), upper: limit(1) };
}
