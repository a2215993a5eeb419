import { mean, range } from "d3-array";
import { geneValues } from "../../../numerics/matrix.ts";
import { standardise } from "../../../numerics/standardise.ts";
import type { Design } from "../../statistics/design.ts";
import { chiSquaredP } from "../../statistics/distributions.ts";
import { casesByBlock, type FollowUp } from "../../statistics/survival/cases.ts";
import { concordance } from "../../statistics/survival/concordance.ts";
import { coxRegression } from "../../statistics/survival/cox.ts";
import { martingaleResiduals } from "../../statistics/survival/kaplan-meier.ts";
import { type Estimate, wilson, Z } from "../../statistics/wilson.ts";
import { allGenesScores } from "../all-genes.ts";
import { CROSS_VALIDATED_VARIANCE } from "../measures.ts";
import type { Observed, Outcome, OutcomeType, Scores } from "../outcome.ts";
import { numericTarget } from "../target.ts";
import { findSurvival } from "./find-survival.ts";

/** A sample's class is 0 if it had the event, and its number is its time. A higher score is a higher risk. */
export const SURVIVAL: OutcomeType<"survival"> = {
  kind: "survival",
  measures: [
    {
      name: "concordance",
      title: "concordance",
      column: "concordance",
      isPercent: true,
      help: "Of two patients, how often the one who had the event first has the higher score. Guessing gives 50%.",
      chance: 50,
      better: "higher",
    },
    {
      name: "hazardRatio",
      title: "hazard ratio per SD",
      column: "hazard_ratio",
      help: "How many times higher the risk is for each standard deviation of the score.",
    },
  ],
  effect: "hazard_ratio",
  higher: () => "a higher risk",
  mostGenes: 10,
  find: findSurvival,
  of: (observed) => survival(followUpOf(observed)),
};

export function followUpOf({ labels, values = [] }: Observed): FollowUp {
  return { times: values, events: labels.map((label) => label === 0) };
}

function survival(followUp: FollowUp): Outcome {
  const all = range(followUp.times.length);
  return {
    strata: followUp.events.map(Number),
    target(design, samples) {
      const target = numericTarget(
        martingaleResiduals(casesByBlock(followUp, design, samples), all.length),
        design,
        samples,
      );
      return {
        ...target,
        // Prognosis is spread over many genes, so a few do better to imitate them all (Paul et al., 2008).
        smoothed(array, genes) {
          const scores = allGenesScores(array, target, design, genes);
          const weighed = samples.filter((sample) => target.weights[sample] > 0);
          return { target: numericTarget(scores, design, weighed), scores };
        },
      };
    },
    performance(repeats, design, folds) {
      const ratio = logHazardRatio(followUp, design, repeats, { isCrossValidated: folds !== undefined });
      return { concordance: concordanceOf(followUp, design, repeats, folds), hazardRatio: ratio && asRatio(ratio) };
    },
    /** For each standard deviation of a gene, with the likelihood-ratio test. */
    testGenes(prepared, design, among) {
      const blocks = casesByBlock(followUp, design);
      const [effect, t, p] = [1, 0, 1].map((none) => new Float64Array(prepared.genes).fill(none));
      for (const gene of among) {
        const { parameters, chiSquared } = coxRegression(blocks, [standardised(geneValues(prepared, gene))]);
        effect[gene] = Math.exp(Math.min(parameters[0], LARGEST_LOG_RATIO));
        t[gene] = Math.sign(parameters[0]) * Math.sqrt(chiSquared);
        p[gene] = chiSquaredP(chiSquared, 1);
      }
      return { effect, t, p };
    },
  };
}

/** Where a gene orders the events perfectly, the ratio has no maximum. */
const LARGEST_LOG_RATIO = 20;

/** In percent. With `folds`, pairs are formed within a fold, since two folds' scores are not on one scale. */
export function concordanceOf(
  followUp: FollowUp,
  design: Design,
  repeats: readonly Scores[],
  folds?: readonly number[][][],
): Estimate | undefined {
  const parts = repeats.flatMap((scores, repeat) =>
    (folds?.[repeat] ?? [undefined]).flatMap((samples) =>
      casesByBlock(followUp, design, samples).map((cases) => ({ cases, scores })),
    ),
  );
  const found = concordance(parts);
  if (!found) return undefined;
  const { value, variance } = found;
  const cases = casesByBlock(followUp, design).flat();
  // As many coin tosses as would have this variance. Where every pair is right, there is none to go by.
  const tosses = variance > 0 ? (value * (1 - value)) / variance : cases.filter(({ isEvent }) => isEvent).length;
  return wilson(value, Math.min(tosses, 3 * cases.length) / (folds ? CROSS_VALIDATED_VARIANCE : 1));
}

export interface LogRatio {
  effect: number;
  variance: number;
}

/** For each standard deviation of the score, beside any `covariates`. Undefined where it has no maximum. */
export function logHazardRatio(
  followUp: FollowUp,
  design: Design,
  repeats: readonly Scores[],
  { isCrossValidated = false, covariates = [] as ArrayLike<number>[] } = {},
): LogRatio | undefined {
  const blocks = casesByBlock(followUp, design);
  const fits = repeats.map((scores) => coxRegression(blocks, [scores, ...covariates].map(standardised)));
  const effect = mean(fits, ({ parameters }) => parameters[0]) ?? 0;
  const variance = (mean(fits, (fit) => fit.variances()[0]) ?? 0) * (isCrossValidated ? CROSS_VALIDATED_VARIANCE : 1);
  return variance > 0 && Math.abs(effect) + Z * Math.sqrt(variance) < LARGEST_LOG_RATIO
    ? { effect, variance }
    : undefined;
}

export function asRatio({ effect, variance }: LogRatio): Estimate {
  const reach = Z * Math.sqrt(variance);
  return { value: Math.exp(effect), lower: Math.exp(effect - reach), upper: Math.exp(effect + reach) };
}

function standardised(values: ArrayLike<number>): Float64Array {
  return standardise({ samples: values.length, genes: 1, values: new Float64Array(values), y: new Int8Array() }).values;
}
