import type { Matrix } from "../../numerics/matrix.ts";
import type { Design } from "../statistics/design.ts";
import type { Headline, Measure, Performance } from "./measures.ts";
import type { Target } from "./target.ts";

/** What is known of each sample: its class, from 0, and for some kinds of outcome a number too. */
export interface Observed {
  labels: readonly number[];
  values?: readonly number[];
}

/** A panel's scores for all samples, column by column of the target. */
export type Scores = ArrayLike<number>;

/** Each gene by itself. A gene that was not asked for has no effect and p = 1. */
export interface GeneTests {
  /** For two classes, the first's mean less the second's. */
  effect: ArrayLike<number>;
  t: ArrayLike<number>;
  p: ArrayLike<number>;
  auc?: ArrayLike<number>;
  /** Of several classes, the one whose difference from the rest this is. */
  marks?: number[];
}

/** The outcome of one array's samples: all that the test, the panels and the evidence need to know of it. */
export interface Outcome {
  /** One a sample. Each fold gets its share of every stratum. */
  strata: ArrayLike<number>;
  /** It reads nothing of the other samples. */
  target(design: Design, samples: readonly number[]): Target;
  /** `repeats` holds one or more sets of scores. With `folds`, each repeat's came from the panels of several folds. */
  performance(repeats: readonly Scores[], design: Design, folds?: readonly number[][][]): Performance;
  /** How badly each sample is served, to choose a panel's size by. Without it, the squared error of the score. */
  losses?(scores: Scores, target: Target): Float64Array;
  /** From held-out scores, where a score can be turned into a probability. */
  logOddsPerScore?(repeats: readonly Scores[], design: Design): number;
  /** `prepared` is on a log-like scale. */
  testGenes(prepared: Matrix, design: Design, among: readonly number[]): GeneTests;
}

/** A column of the sample sheet. An empty cell is unknown. */
export interface Column {
  name: string;
  cells: readonly string[];
  /** Present if all that is known is a number in one unit. */
  numbers?: readonly (number | undefined)[];
  /** Otherwise, a cell that stands in the way. */
  oddCell?: string;
}

/** What describes the samples that were not excluded. */
export interface Sheet {
  label: Column;
  columns: readonly Column[];
  /** What the user said. */
  declared: { outcome?: "classes" | "number"; time?: Column; event?: Column; eventValues?: readonly string[] };
}

/** An outcome that a sheet holds, for the `samples` that have one. */
export interface FoundOutcome extends Observed {
  /** For the array's name. */
  name: string;
  samples: readonly number[];
  classes: readonly string[];
  /** The columns that it was read from, where the label alone does not tell. */
  columns?: { name: string; why: string }[];
  note?: string;
  /** The label's classes are compared too. */
  besidePairs?: boolean;
}

/** A `problem` ends the dataset. A lone `note` says why an outcome that nobody asked for was passed over. */
export type Finding = FoundOutcome | { problem: string } | { note: string } | undefined;

/** A sample's call. The probabilities, one a class, hold if the classes were equally likely beforehand. */
export interface Call {
  label?: number;
  probabilities?: number[];
}

/** A kind of outcome. Each is one file, and one line in index.ts. */
export interface OutcomeType<Kind extends string = string> {
  kind: Kind;
  measures: readonly [Headline, ...Measure[]];
  /** Where what guessing gives depends on the number of classes. */
  chance?(classes: number): number;
  /** The column for a gene's effect. */
  effect: string;
  /** What a higher score means, in words, where there is one score. */
  higher?(classes: readonly string[]): string;
  /** The largest panel that the folds may choose. */
  mostGenes: number;
  /** Undefined unless the sheet holds such an outcome. Pairs of classes are what is left when no kind is found. */
  find?(sheet: Sheet): Finding;
  of(observed: Observed): Outcome;
  /** From one sample's scores. Without it, the score is the prediction. */
  call?(scores: readonly number[], logOddsPerScore?: number): Call;
}
