import { max, maxIndex, range, sum } from "d3-array";
import { EigenvalueDecomposition, inverse, Matrix, solve } from "ml-matrix";
import { dot } from "../../numerics/vectors.ts";
import { balancedWeights, effectiveSize } from "../statistics/design.ts";
import { moderatedT } from "../statistics/moderated-t.ts";
import { callPerformance } from "../statistics/performance.ts";
import { fitLogOddsPerScore, probabilitiesOf, smoothedErrors } from "./calibrate.ts";
import { BALANCED_ERROR, ERROR } from "./measures.ts";
import type { Outcome, OutcomeType, Scores } from "./outcome.ts";
import { type Fit, type Ridge, scoresOfSample } from "./target.ts";

/** Each class has only a few of the genes, and in simulations these did better with less shrinkage. */
const RIDGE = 1 / 2;

/** One score a class, and the highest is the call. */
export const SEVERAL_CLASSES: OutcomeType<"classes"> = {
  kind: "classes",
  measures: [BALANCED_ERROR, ERROR],
  chance: (classes) => 100 - 100 / classes,
  effect: "log2_fold_change",
  mostGenes: 20,
  of: ({ labels }) => severalClasses(labels),
  call: (scores, slope) => ({
    label: maxIndex(scores),
    probabilities: slope === undefined ? undefined : probabilitiesOf(scores, slope),
  }),
};

/** Each sample's call. */
export function highestScoring(scores: Scores, samples: number): number[] {
  return range(samples).map((sample) => maxIndex(scoresOfSample(scores, sample, samples)));
}

function severalClasses(labels: readonly number[]): Outcome {
  const classes = range(1 + (max(labels) ?? 0));
  const all = range(labels.length);
  const isIn = classes.map((own) => Float64Array.from(labels, (label) => Number(label === own)));
  return {
    strata: labels,
    target(design, samples) {
      const weights = balancedWeights(labels, design, samples);
      const columns = isIn.map((column) => {
        const share = dot(weights, column);
        return column.map((value) => (value - share) * Math.sqrt(classes.length));
      });
      return { weights, columns, size: effectiveSize(weights, design, samples), ridge: RIDGE, fit: discriminants };
    },
    performance(repeats, design, folds) {
      const calls = repeats.map((scores) => highestScoring(scores, labels.length));
      const { balancedError, error } = callPerformance(labels, classes, calls, design, { isCrossValidated: !!folds });
      return { balancedError, error };
    },
    losses: (scores, target) =>
      smoothedErrors((sample) => {
        const own = scoresOfSample(scores, sample, labels.length);
        return own[labels[sample]] - Math.max(...own.toSpliced(labels[sample], 1));
      }, target),
    logOddsPerScore(repeats, design) {
      const weights = balancedWeights(labels, design);
      const calls = repeats.flatMap((scores) =>
        labels.map((label, one) => ({
          scores: scoresOfSample(scores, one, labels.length),
          label,
          weight: weights[one],
        })),
      );
      return fitLogOddsPerScore(calls, effectiveSize(weights, design, all));
    },
    /** Each gene's clearest class against the rest, with Bonferroni's allowance for that choice. */
    testGenes(prepared, design, among) {
      const tests = isIn.map((column) => moderatedT(prepared, column, design, among));
      const marks = range(prepared.genes).map((gene) => maxIndex(tests, ({ t }) => Math.abs(t[gene])));
      return {
        marks,
        effect: marks.map((label, gene) => tests[label].effect[gene]),
        t: marks.map((label, gene) => tests[label].t[gene]),
        p: marks.map((label, gene) => Math.min(classes.length * tests[label].p[gene], 1)),
      };
    },
  };
}

/**
 * Fisher's linear discriminants. The ridge solutions have the total covariance in them, and Woodbury's identity turns
 * that into the covariance within the classes.
 */
function discriminants({ effects, solutions }: Omit<Ridge, "penalties">): Fit {
  const scale = Math.sqrt(effects.length);
  const explained = new Matrix(effects.map((effect) => solutions.map((solution) => dot(effect, solution))));
  const rows = solve(Matrix.eye(effects.length).sub(explained), new Matrix(solutions)).mul(scale).to2DArray();
  return {
    coefficients: rows.flat(),
    intercepts: rows.map((row, label) => -sum(row, (own, gene) => own * scale * effects[label][gene]) / 2),
  };
}

/**
 * The discriminants that the genes at `places` would have had by themselves. `rows` has each class's coefficients. The
 * genes' effects can be had back from those, since an eigenvalue c of the scores' covariance is (1 - u) / u², where u is
 * the share of that direction's variance that lies within the classes.
 */
export function refitDiscriminants(rows: Matrix, covariance: Matrix, places: number[]): Fit {
  const unscaled = Matrix.div(rows, Math.sqrt(rows.rows));
  const ofScores = unscaled.mmul(covariance).mmul(unscaled.transpose());
  const { eigenvectorMatrix: axes, realEigenvalues } = new EigenvalueDecomposition(ofScores, { assumeSymmetric: true });
  const within = Matrix.diag(realEigenvalues.map((value) => 2 / (1 + Math.sqrt(1 + 4 * value))));
  const effects = axes.mmul(within).mmul(axes.transpose()).mmul(unscaled).mmul(covariance).subMatrixColumn(places);
  const solutions = effects.mmul(inverse(covariance.selection(places, places)));
  return discriminants({ effects: effects.to2DArray(), solutions: solutions.to2DArray() });
}
