import { difference, range, sum } from "d3-array";
import type { Matrix } from "../../numerics/matrix.ts";
import { type Random, seededRandom } from "../../numerics/random.ts";
import type { Recipe } from "../preparation/prepare.ts";
import { balancedWeights, type Design, unitsOf } from "../statistics/design.ts";
import { stratifiedFolds } from "../statistics/stratified-folds.ts";
import type { Candidates } from "./candidates.ts";
import type { Learner, Lesson } from "./learner.ts";
import { panelScore } from "./score.ts";
import { growPanels, nestedPanels, type Panel, panelOfSize, selectPanels } from "./select.ts";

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
const INNER_FOLDS = 5;
/** The luck of one cut matters less the more samples there are: repeats bring the held-out calls to about this many. */
const STEADY_CALLS = 300;
const [FEWEST_REPEATS, MOST_REPEATS] = [2, 5];
/** With this many cases, a second cut would move the error by a fraction of a point. */
const STEADY_AT_ONCE = 800;

/** For each repeat, each fold's held-out samples. None if a class has a single group, whose fold could not learn it. */
export function panelFolds(y: Int8Array, design: Design, seed: number): number[][][] {
  const all = range(y.length);
  const weights = balancedWeights(y, design);
  const counted = (label: number): number[] => all.filter((sample) => y[sample] === label && weights[sample] > 0);
  if ([1, -1].some((label) => unitsOf(design, counted(label)).length < 2)) return [];
  const cases = unitsOf(design, all).length;
  const repeats =
    cases >= STEADY_AT_ONCE ? 1 : Math.min(Math.max(Math.ceil(STEADY_CALLS / cases), FEWEST_REPEATS), MOST_REPEATS);
  const random = seededRandom(seed, "panels");
  return range(repeats).map(() => cutIntoFolds(y, design, all, FOLDS, random));
}

/** Groups stay whole, and each fold gets its share of each class of each batch. */
function cutIntoFolds(y: Int8Array, design: Design, samples: number[], count: number, random: Random): number[][] {
  const batches = [...new Set(samples.map((sample) => design.blocks?.[sample]))];
  const stratum = (sample: number): number => y[sample] * (1 + batches.indexOf(design.blocks?.[sample]));
  const units = unitsOf(design, samples).map((members) => ({ samples: members, labels: members.map(stratum) }));
  return stratifiedFolds(units, count, random);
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
  const folds = cuts.flatMap((cut, repeat) => cut.map((heldOut, fold) => ({ repeat, fold, heldOut })));
  const trainings = folds.map(({ heldOut }) => without(range(y.length), heldOut));

  const innerSize = ({ prepared, candidates, rules }: Lesson, index: number): number => {
    const training = trainings[index];
    const scores = blank(sizes.limit);
    const shortlisted = { ...rules, among: candidates.shortlist, typicalVariance: candidates.typicalVariance };
    for (const tested of cutIntoFolds(y, design, training, INNER_FOLDS, seededRandom(index, "inner folds"))) {
      const weights = balancedWeights(y, design, without(training, tested));
      scoreBySize(prepared, selectPanels({ ...prepared, y }, weights, sizes.limit, shortlisted), tested, scores);
    }
    return chooseSize(y, design, training, [scores], candidates);
  };
  const holdOut = (lesson: Lesson, index: number): void => {
    const { prepared, candidates, recipe } = lesson;
    const { repeat, fold, heldOut } = folds[index];
    const panels = nestedPanels(candidates, sizes.isFixed ? sizes.limit : innerSize(lesson, index), sizes.panels);
    repeats[repeat].folds[fold] = { heldOut, recipe, panels };
    scoreBySize(prepared, growPanels(candidates, sizes.largest), heldOut, repeats[repeat].bySize);
    for (const [place, panel] of panels.entries()) {
      for (const sample of heldOut) repeats[repeat].byPanel[place][sample] = panelScore(prepared, panel, sample);
    }
  };

  if (typeof source !== "function") source.each(trainings, holdOut);
  else
    for (const [index, training] of trainings.entries())
      source(training).each([training], (lesson) => holdOut(lesson, index));
  return repeats;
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
/** Held-out errors are noisy, so another size must beat the presumed one by this margin. */
const STANDARD_ERRORS = 1.5;

/**
 * The panel is presumed to end with its last gene that stands out, or where none does, to be the largest.
 *
 * `repeats[r][k]` holds held-out scores of the panel of k + 1 genes. Counting errors would be too coarse a guide, so a
 * call near the threshold counts as part of one.
 */
export function chooseSize(
  y: Int8Array,
  design: Design,
  samples: number[],
  repeats: readonly Float64Array[][],
  candidates: Candidates,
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
  const units = unitsOf(design, samples);
  const genes = growPanels(candidates, losses.length).at(-1)?.genes ?? [];
  const presumed =
    losses[genes.findLastIndex((gene) => candidates.standOut.includes(gene))] ?? losses[losses.length - 1];
  const bounds = losses.map((loss) => {
    const excess = (sample: number): number => loss[sample] - presumed[sample];
    const usual = weighted(excess);
    const deviations = units.map((members) => sum(members, (sample) => weights[sample] * (excess(sample) - usual)));
    return usual + STANDARD_ERRORS * Math.sqrt(sum(deviations, (deviation) => deviation ** 2));
  });
  return bounds.indexOf(Math.min(...bounds)) + 1;
}
