import { max, range, sum } from "d3-array";
import type { Matrix, TwoClassArray } from "../../numerics/matrix.ts";
import type { Recipe } from "../preparation/prepare.ts";
import { balancedWeights, type Design } from "../statistics/design.ts";
import { type ScorePerformance, scorePerformance } from "../statistics/performance.ts";
import { chooseSize, crossValidate, panelFolds, type Repeat, type Sizes } from "./cross-validate.ts";
import { Learner, type LearnerOptions } from "./learner.ts";
import { growPanels, nestedPanels, type Panel } from "./select.ts";
import { type StandIn, standInsOf } from "./stand-ins.ts";

export interface PanelOptions extends LearnerOptions {
  seed?: number;
  /** The recommended panel's size. Without it, the folds choose one of at most 10. */
  size?: number;
  /** How many panels with no gene in common, the recommended one included. */
  panels?: number;
  /** For each repeat, each fold's held-out samples, in place of those that the seed would give. */
  folds?: number[][][];
  /** Where the values were filled in or normalised across samples: the same, learned from these samples alone. */
  learnedFrom?: (training: number[]) => Matrix;
}

export interface TestedPanel extends Panel {
  /** Of the procedure that chose this panel, on samples that had no part in any choice. Absent without folds. */
  heldOut?: ScorePerformance;
  /** The log odds of the first class are this times the score, if both classes were equally likely beforehand. */
  logOddsPerScore?: number;
  /** For each gene, the best first. */
  standIns: StandIn[][];
}

export interface FoundPanels {
  recipe: Recipe;
  /** The genes whose trimmed mean is a sample's brightness. */
  references: number[];
  prepared: Matrix;
  /** The recommended panel, then the alternatives. None if no gene differs, or no batch holds both classes. */
  panels: TestedPanel[];
  /** The best panel of 1, 2, ... genes. */
  bySize: TestedPanel[];
  repeats: Repeat[];
}

export const USUAL_SIZE_LIMIT = 10;
const LARGEST_SHOWN = 20;
const PANELS = 5;
const NEWTON_STEPS = 30;

/** The panels of one array, from its values as they are, each with its held-out figures. */
export function findPanels(array: TwoClassArray, options: PanelOptions = {}): FoundPanels {
  const { y } = array;
  const limit = options.size ?? USUAL_SIZE_LIMIT;
  const sizes: Sizes = {
    largest: Math.max(limit, LARGEST_SHOWN),
    limit,
    isFixed: options.size !== undefined,
    panels: options.panels ?? PANELS,
  };
  const learner = new Learner(array, options);
  const { learnedFrom } = options;
  const source = learnedFrom ? (training: number[]) => new Learner({ ...learnedFrom(training), y }, options) : learner;
  const repeats = crossValidate(source, y, options, options.folds ?? panelFolds(y, options, options.seed ?? 1), sizes);
  const all = range(array.samples);
  const [{ recipe, prepared, candidates }] = learner.each([all], (lesson) => lesson);
  const isChosen = !sizes.isFixed && repeats.length > 0;
  const size = isChosen
    ? chooseSize(
        y,
        options,
        all,
        repeats.map(({ bySize }) => bySize.slice(0, limit)),
        candidates,
      )
    : limit;
  const test =
    (kind: "bySize" | "byPanel") =>
    (panel: Panel, place: number): TestedPanel => {
      const scores = repeats.map((repeat) => repeat[kind][place]);
      const figures = scores.length > 0 && {
        heldOut: scorePerformance(y, scores, options, { isCrossValidated: true }),
        logOddsPerScore: calibrate(y, scores, options),
      };
      return { ...panel, ...figures, standIns: panel.genes.map((gene) => standInsOf(gene, panel, candidates)) };
    };
  // An alternative that some fold had no genes left for has no error to show.
  const tested =
    sizes.panels -
    (max(
      repeats.flatMap(({ folds }) => folds),
      (fold) => sizes.panels - fold.panels.length,
    ) ?? 0);
  return {
    recipe,
    references: learner.profiles.references,
    prepared,
    panels: nestedPanels(candidates, size, Math.max(tested, 1)).map(test("byPanel")),
    bySize: growPanels(candidates, sizes.largest).map(test("bySize")),
    repeats,
  };
}

/** Platt's (1999) scaling through the origin. His softened targets keep it finite when every call is right. */
export function calibrate(y: Int8Array, repeats: readonly ArrayLike<number>[], design: Design = {}): number {
  const weights = balancedWeights(y, design);
  const classSize = 1 / sum(weights, (weight) => weight ** 2) / 2;
  const target = (classSize + 1) / (classSize + 2);
  let slope = 0;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    let [gradient, curvature] = [0, 0];
    for (const scores of repeats) {
      for (let sample = 0; sample < y.length; sample++) {
        const margin = y[sample] * scores[sample];
        const right = 1 / (1 + Math.exp(-slope * margin));
        gradient += weights[sample] * margin * (target - right);
        curvature += weights[sample] * margin * margin * right * (1 - right);
      }
    }
    const next = Math.max(slope + gradient / curvature, 0) || 0;
    if (Math.fround(next) === Math.fround(slope)) break;
    slope = next;
  }
  return slope;
}
