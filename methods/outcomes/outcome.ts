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

/** Each gene by itself. A gene that was not asked for has an effect of 0 and p = 1. */
export interface GeneTests {
  /** For two classes, the first's mean less the second's. */
  effect: ArrayLike<number>;
  t: ArrayLike<number>;
  p: ArrayLike<number>;
  auc?: ArrayLike<number>;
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

/** The class column and the sheet's other columns, as written, for the samples that were not excluded. */
export interface Sheet {
  labels: readonly string[];
  columns: readonly { name: string; cells: readonly string[] }[];
}

/** An outcome that a sheet holds, for the `samples` that have one. */
export interface FoundOutcome extends Observed {
  /** For the array's name. */
  name: string;
  samples: readonly number[];
  classes: readonly string[];
}

/** A sample's call. The probabilities, one a class, hold if the classes were equally likely beforehand. */
export interface Call {
  label?: number;
  probabilities?: number[];
}

/** A kind of outcome. Each is one file, and one line in index.ts. */
export interface OutcomeType<Kind extends string = string> {
  kind: Kind;
  measures: readonly [Headline, ...Measure[]];
  /** The column for a gene's effect. */
  effect: string;
  /** What a higher score means, in words. */
  higher(classes: readonly string[]): string;
  /** The largest panel that the folds may choose. */
  mostGenes: number;
  /** Undefined unless the sheet holds such an outcome. Pairs of classes are what is left when no kind is found. */
  find?(sheet: Sheet): FoundOutcome | undefined;
  of(observed: Observed): Outcome;
  /** From one sample's scores. Without it, the score is the prediction. */
  call?(scores: readonly number[], logOddsPerScore?: number): Call;
}
