import { type Hyperplane, scores } from "../../numerics/matrix.ts";
import { inInputUnits, type StandardisedArray } from "../../numerics/standardise.ts";
import { UnprovenError } from "../kernel/evidence.ts";
import { MarginSolver } from "../kernel/margin-solver.ts";

/** For each draw: NM on it (copies counted), and NM on all samples. */
export interface Method1Errors {
  trainErrors: number[];
  testErrors: number[];
}

/** With each draw's hyperplane, in the input's units. */
export interface Method1Result extends Method1Errors {
  planes: Hyperplane[];
}

/** How often a training sample holds each sample. */
export type Draw = readonly number[];

/** Tied values put samples exactly on a hyperplane, where rounding must not save them. Support vectors score 1. */
export const ON_THE_PLANE = 1e-7;

const NEAR_THE_MARGIN = 1.001;
const NOT_SEPARATED = "Method1 needs genes that separate the classes.";

/** Method1's fits for one Type1 set. Each starts from the set's own. Use it up before making the next. */
export class Method1 {
  private readonly array: StandardisedArray;
  private readonly genes: readonly number[];
  private readonly solver: MarginSolver;

  /** The set's own fit is found sooner if it is given, from `fitSet`. */
  constructor(array: StandardisedArray, genes: readonly number[], own?: Hyperplane) {
    this.array = array;
    this.genes = genes;
    this.solver = MarginSolver.on(array, genes);
    const likely: number[] = [];
    for (const score of own ? scores(array.input, genes, own) : [])
      likely.push(Number(Math.abs(score) < NEAR_THE_MARGIN));
    if (!this.solver.fitFrom(likely)) throw new UnprovenError(NOT_SEPARATED);
    this.solver.save();
  }

  errors(draws: readonly Draw[], afterFit?: () => void): Method1Errors {
    const { margins } = this.solver;
    const result: Method1Errors = { trainErrors: [], testErrors: [] };
    for (const counts of draws) {
      if (!this.solver.refit(counts)) throw new UnprovenError(NOT_SEPARATED);
      let trainErrors = 0;
      let testErrors = 0;
      for (let sample = 0; sample < counts.length; sample++) {
        if (margins[sample] > ON_THE_PLANE) continue;
        trainErrors += counts[sample];
        testErrors++;
      }
      result.trainErrors.push(trainErrors);
      result.testErrors.push(testErrors);
      afterFit?.();
    }
    return result;
  }

  fits(draws: readonly Draw[]): Method1Result {
    const planes: Hyperplane[] = [];
    const errors = this.errors(draws, () => planes.push(inInputUnits(this.array, this.genes, this.solver.plane())));
    return { ...errors, planes };
  }

  /** Whether M2 = 0. Most sets err on the first draw already, which spares the others. */
  isPerfect(draws: readonly Draw[]): boolean {
    return draws.every((draw) => this.errors([draw]).testErrors[0] === 0);
  }
}
