import { range } from "d3-array";
import type { Matrix } from "../../numerics/matrix.ts";
import { without } from "../../numerics/vectors.ts";
import type { Outcome } from "../outcomes/outcome.ts";
import type { Preparation } from "../preparation/preparation.ts";
import type { Design } from "../statistics/design.ts";
import { findCandidates } from "./candidates.ts";
import { chooseSize } from "./choose-size.ts";
import { innerFolds } from "./folds.ts";
import type { Learned, Learner } from "./learner.ts";
import { fillScores } from "./score.ts";
import { growPanels, nestedPanels, type Panel, panelOfSize } from "./select.ts";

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
  preparation: Preparation<number>;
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
  /** Where panels imitate a score of all genes: that score. */
  allGenes?: Float64Array;
}

/** Nested cross-validation. */
export function crossValidate(
  learner: Learner,
  outcome: Outcome,
  design: Design,
  cuts: number[][][],
  sizes: Sizes,
): Repeat[] {
  const all = range(outcome.strata.length);
  const length = all.length * outcome.target(design, all).columns.length;
  const blank = (count: number): Float64Array[] => range(count).map(() => new Float64Array(length));
  const repeats = cuts.map((): Repeat => ({ folds: [], bySize: blank(sizes.largest), byPanel: blank(sizes.panels) }));
  const folds = cuts.flatMap((cut, repeat) => cut.map((heldOut, fold) => ({ repeat, fold, heldOut })));
  const trainings = folds.map(({ heldOut }) => without(all, heldOut));

  const innerSize = ({ prepared, candidates, rules }: Learned, index: number): number => {
    const training = trainings[index];
    const scores = blank(sizes.limit);
    const shortlisted = { ...rules, among: candidates.shortlist, typicalVariance: candidates.typicalVariance };
    for (const tested of innerFolds(outcome, design, training, index)) {
      const inner = findCandidates(prepared, outcome.target(design, without(training, tested)), shortlisted);
      scoreBySize(prepared, growPanels(inner, sizes.limit), tested, scores);
    }
    return chooseSize(outcome, design, training, [scores], candidates);
  };
  learner.each(trainings, (learned, index) => {
    const { prepared, candidates } = learned;
    const { repeat, fold, heldOut } = folds[index];
    const panels = nestedPanels(candidates, sizes.isFixed ? sizes.limit : innerSize(learned, index), sizes.panels);
    repeats[repeat].folds[fold] = { heldOut, preparation: prepared.preparation, panels };
    scoreBySize(prepared, growPanels(candidates, sizes.largest), heldOut, repeats[repeat].bySize);
    for (const [place, panel] of panels.entries()) fillScores(prepared, panel, heldOut, repeats[repeat].byPanel[place]);
    if (!candidates.allGenes) return;
    repeats[repeat].allGenes ??= new Float64Array(length);
    for (const sample of heldOut) repeats[repeat].allGenes[sample] = candidates.allGenes[sample];
  });
  return repeats;
}

function scoreBySize(prepared: Matrix, panels: Panel[], samples: number[], bySize: Float64Array[]): void {
  for (const [place, scores] of bySize.entries()) fillScores(prepared, panelOfSize(panels, place + 1), samples, scores);
}
