import { min, range } from "d3-array";
import type { Performance } from "../outcomes/measures.ts";
import type { Outcome } from "../outcomes/outcome.ts";
import { TWO_CLASSES } from "../outcomes/two-classes.ts";
import type { Measurements } from "../preparation/measurements.ts";
import type { PreparedTable } from "../preparation/preparer.ts";
import { chooseSize } from "./choose-size.ts";
import { crossValidate, type Repeat, type Sizes } from "./cross-validate.ts";
import { panelFolds } from "./folds.ts";
import { Learner, type LearnerOptions } from "./learner.ts";
import { growPanels, nestedPanels, type Panel } from "./select.ts";
import { type StandIn, standInsOf } from "./stand-ins.ts";

export interface PanelOptions extends LearnerOptions {
  seed?: number;
  /** The recommended panel's size. Without it, the folds choose one of at most `mostGenes`. */
  size?: number;
  mostGenes?: number;
  /** How many panels with no gene in common, the recommended one included. */
  panels?: number;
  /** For each repeat, each fold's held-out samples, in place of those that the seed would give. */
  folds?: number[][][];
}

export interface TestedPanel extends Panel {
  /** Of the procedure that chose this panel, on samples that had no part in any choice. Absent without folds. */
  heldOut?: Performance;
  /** The log odds of the first class are this times the score, if both classes were equally likely beforehand. */
  logOddsPerScore?: number;
  /** For each gene, the best first. */
  standIns: StandIn[][];
}

export interface FoundPanels {
  prepared: PreparedTable;
  /** The recommended panel, then the alternatives. None if no gene differs, or no batch holds both classes. */
  panels: TestedPanel[];
  /** The best panel of 1, 2, ... genes. */
  bySize: TestedPanel[];
  repeats: Repeat[];
}

const LARGEST_SHOWN = 20;
const PANELS = 5;

/** The panels of one array, from its values as they are, each with its held-out figures. */
export function findPanels(array: Measurements, outcome: Outcome, options: PanelOptions = {}): FoundPanels {
  const all = range(array.samples);
  const limit = options.size ?? options.mostGenes ?? TWO_CLASSES.mostGenes;
  const sizes: Sizes = {
    largest: Math.max(limit, LARGEST_SHOWN),
    limit,
    isFixed: options.size !== undefined || outcome.target(options, all).smoothed !== undefined,
    panels: options.panels ?? PANELS,
  };
  const learner = new Learner(array, outcome, options);
  const folds = options.folds ?? panelFolds(outcome, options, options.seed ?? 1);
  const repeats = crossValidate(learner, outcome, options, folds, sizes);
  const [{ prepared, candidates }] = learner.each([all], (learned) => learned);
  const isChosen = !sizes.isFixed && repeats.length > 0;
  const heldOut = repeats.map(({ bySize }) => bySize.slice(0, limit));
  const size = isChosen ? chooseSize(outcome, options, all, heldOut, candidates) : limit;
  const test =
    (kind: "bySize" | "byPanel") =>
    (panel: Panel, place: number): TestedPanel => {
      const scores = repeats.map((repeat) => repeat[kind][place]);
      const figures = scores.length > 0 && {
        heldOut: outcome.performance(scores, options, folds),
        logOddsPerScore: outcome.logOddsPerScore?.(scores, options),
      };
      return { ...panel, ...figures, standIns: panel.genes.map((gene) => standInsOf(gene, panel, candidates)) };
    };
  // An alternative that some fold had no genes left for has no error to show.
  const tested = min(repeats, (repeat) => min(repeat.folds, (fold) => fold.panels.length)) ?? sizes.panels;
  return {
    prepared,
    panels: nestedPanels(candidates, size, Math.max(tested, 1)).map(test("byPanel")),
    bySize: growPanels(candidates, sizes.largest).map(test("bySize")),
    repeats,
  };
}
