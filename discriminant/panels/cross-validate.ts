import { difference, range, sum } from "d3-array";
import type { Matrix } from "../matrix.ts";
import { seededRandom } from "../random.ts";
import { groupPatients } from "../validation/patients.ts";
import { stratifiedFolds } from "../validation/stratified-folds.ts";
import { balancedWeights, type Design, groupsOf } from "./design.ts";
import type { Learner } from "./learner.ts";
import type { Recipe } from "./prepare.ts";
import { growPanels, nestedPanels, type Panel, panelOfSize, panelScore } from "./select.ts";

export interface Sizes {
  /** Panels are grown up to this size. */
  largest: number;
  /** The recommended size is chosen from 1 to this, or is this if `isFixed`. */
  limit: number;
  isFixed: boolean;
  /** How many panels with no gene in common. */
  panels: number;
}

/** All that a fold chose, from its training samples alone. */
export interface FoldChoice {
  heldOut: number[];
  recipe: Recipe;
  /** The recommended one, then the alternatives. */
  panels: Panel[];
}

/** One cut into folds. Each list of scores has every sample's, from the fold that held it out. */
export interface Repeat {
  folds: FoldChoice[];
  /** Of the panels of 1, 2, ... genes. */
  bySize: Float64Array[];
  /** Of the recommended panel, then of each alternative. */
  byPanel: Float64Array[];
}

const FOLDS = 10;
/** The luck of one cut matters less the more samples there are: repeats bring the held-out calls to about this many. */
const STEADY_CALLS = 300;
const [FEWEST_REPEATS, MOST_REPEATS] = [2, 5];

/** For each repeat, each fold's held-out samples. None if a class has a single group, whose fold could not learn it. */
export function panelFolds(y: Int8Array, design: Design, seed: number): number[][][] {
  const weights = balancedWeights(y, design);
  const counted = (label: number): number[] =>
    range(y.length).filter((sample) => y[sample] === label && weights[sample] > 0);
  if ([1, -1].some((label) => groupsOf(design, counted(label)).length < 2)) return [];
  const batches = [...new Set(design.batches)];
  const strata = Array.from(
    y,
    (label, sample) => label * (1 + Math.max(batches.indexOf(design.batches?.[sample] ?? ""), 0)),
  );
  const groups = groupPatients(strata, design.groups);
  const repeats = Math.min(Math.max(Math.ceil(STEADY_CALLS / groups.length), FEWEST_REPEATS), MOST_REPEATS);
  const random = seededRandom(seed, "panels");
  return range(repeats).map(() => stratifiedFolds(groups, FOLDS, random));
}

/** An outer fold. `inner[k]` has its training samples' held-out scores under the panels of k + 1 genes. */
interface Fold {
  repeat: number;
  heldOut: number[];
  training: number[];
  inner: Float64Array[];
}

/** Nested cross-validation. `source` is a function where the values themselves depend on the training samples. */
export function crossValidate(
  source: Learner | ((training: number[]) => Learner),
  y: Int8Array,
  design: Design,
  cuts: number[][][],
  sizes: Sizes,
): Repeat[] {
  const blank = (count: number): Float64Array[] => range(count).map(() => new Float64Array(y.length));
  const repeats = cuts.map((): Repeat => ({ folds: [], bySize: blank(sizes.largest), byPanel: blank(sizes.panels) }));
  const all = cuts.flatMap((folds, repeat) =>
    folds.map(
      (heldOut): Fold => ({ repeat, heldOut, training: without(range(y.length), heldOut), inner: blank(sizes.limit) }),
    ),
  );
  const choose = (learner: Learner, folds: Fold[]): FoldChoice[] => {
    if (!sizes.isFixed) scoreInnerFolds(learner, folds, all);
    return learner.each(
      folds.map(({ training }) => training),
      ({ candidates, prepared, recipe }, index) => {
        const { repeat, heldOut, training, inner } = folds[index];
        const size = sizes.isFixed ? sizes.limit : chooseSize(y, design, training, [inner]);
        const panels = nestedPanels(candidates, size, sizes.panels);
        scoreBySize(prepared, growPanels(candidates, sizes.largest), heldOut, repeats[repeat].bySize);
        for (const [place, panel] of panels.entries()) {
          for (const sample of heldOut) repeats[repeat].byPanel[place][sample] = panelScore(prepared, panel, sample);
        }
        return { heldOut, recipe, panels };
      },
    );
  };
  const choices =
    typeof source === "function" ? all.flatMap((fold) => choose(source(fold.training), [fold])) : choose(source, all);
  for (const [index, choice] of choices.entries()) repeats[all[index].repeat].folds.push(choice);
  return repeats;
}

/**
 * A fold chooses its size by holding out each of its repeat's other folds in turn. So the fit without folds a and b
 * serves twice: for a's choice it is tested on b, and for b's choice on a.
 */
function scoreInnerFolds(learner: Learner, choosing: Fold[], all: Fold[]): void {
  const pairs = choosing.flatMap((one, index) =>
    all
      .filter((other) => other.repeat === one.repeat && !choosing.slice(0, index + 1).includes(other))
      .map((other) => ({ one, other })),
  );
  learner.each(
    pairs.map(({ one, other }) => without(one.training, other.heldOut)),
    ({ candidates, prepared }, index) => {
      const { one, other } = pairs[index];
      const panels = growPanels(candidates, one.inner.length);
      scoreBySize(prepared, panels, other.heldOut, one.inner);
      if (choosing.includes(other)) scoreBySize(prepared, panels, one.heldOut, other.inner);
    },
  );
}

function scoreBySize(prepared: Matrix, panels: Panel[], samples: number[], bySize: Float64Array[]): void {
  for (const [place, scores] of bySize.entries()) {
    for (const sample of samples) scores[sample] = panelScore(prepared, panelOfSize(panels, place + 1), sample);
  }
}

function without(samples: number[], others: number[]): number[] {
  return [...difference(samples, others)];
}

/** The logistic curve's width, in standard deviations of the margins. */
const SMOOTHING = 0.35;

/**
 * `repeats[r][k]` holds held-out scores of the panel of k + 1 genes. Counting errors would be too coarse a guide, so a
 * call near the threshold counts as part of one. A smaller panel must beat the largest by a standard error.
 */
export function chooseSize(
  y: Int8Array,
  design: Design,
  samples: number[],
  repeats: readonly Float64Array[][],
): number {
  const weights = balancedWeights(y, design, samples);
  const weighted = (value: (sample: number) => number): number =>
    sum(samples, (sample) => weights[sample] * value(sample));
  const losses = repeats[0].map((_, place) => {
    const loss = new Float64Array(y.length);
    for (const bySize of repeats) {
      const margin = (sample: number): number => y[sample] * bySize[place][sample];
      const usual = weighted(margin);
      const width = SMOOTHING * Math.sqrt(weighted((sample) => (margin(sample) - usual) ** 2)) || 1;
      for (const sample of samples) loss[sample] += 1 / (1 + Math.exp(margin(sample) / width));
    }
    return loss;
  });
  const groups = groupsOf(design, samples);
  const ofLargest = losses[losses.length - 1];
  const bounds = losses.map((loss) => {
    const excess = (sample: number): number => loss[sample] - ofLargest[sample];
    const usual = weighted(excess);
    const deviations = groups.map((members) => sum(members, (sample) => weights[sample] * (excess(sample) - usual)));
    return usual + Math.sqrt(sum(deviations, (deviation) => deviation ** 2));
  });
  return bounds.indexOf(Math.min(...bounds)) + 1;
}
