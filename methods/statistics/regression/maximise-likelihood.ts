import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { dot } from "../../../numerics/vectors.ts";

/** A concave log-likelihood of the logistic family. */
export interface Likelihood {
  /** The best parameters that use no feature. */
  start: Float64Array;
  /** Returns the log-likelihood, and adds its gradient and the lower triangle of minus its Hessian to the zeros given. */
  evaluate(parameters: Float64Array, gradient: Float64Array, information: Float64Array[]): number;
  /** The most that a step changes any sample's log-odds. */
  largestShift(step: Float64Array): number;
}

/** Under separation no maximum exists. It is quasi-complete when only some samples can be fitted perfectly. */
export type Separation = "none" | "quasi-complete" | "complete";

export interface LikelihoodFit {
  /** Under separation these are a point on the way to infinity: their direction counts, their size does not. */
  parameters: Float64Array;
  /** Under separation, the supremum to within the tolerance. */
  logLikelihood: number;
  separation: Separation;
  /** Whether the parameters are a maximum. Never so under separation. */
  converged: boolean;
}

/** Twice the gain that Newton's step promises when we stop. The step is still taken, which squares the error. */
const GAIN_TOLERANCE = 1e-8;
/** A separated fit gains a factor of e an iteration, so it needs about 30. */
const MAX_ITERATIONS = 200;
const MAX_HALVINGS = 40;
/** Lets Cholesky through collinear features, and is too small to slow any other direction. */
const RELATIVE_DAMPING = 1e-12;
/** Under separation every Newton step moves some log-odds by 1 or more; near a maximum, steps vanish. */
const DIVERGING_SHIFT = 0.5;

interface Point {
  parameters: Float64Array;
  logLikelihood: number;
  gradient: Float64Array;
  information: Float64Array[];
}

/** Newton's method with step halving. Stepwise selection, which needs only the log-likelihood, loosens `tolerance`. */
export function maximiseLikelihood(likelihood: Likelihood, tolerance = GAIN_TOLERANCE): LikelihoodFit {
  let point = evaluateAt(likelihood, likelihood.start);
  let settled = false;
  let step: Float64Array = new Float64Array(point.parameters.length);
  for (let iteration = 0; iteration < MAX_ITERATIONS && !settled; iteration++) {
    step = newtonStep(point);
    settled = dot(step, point.gradient) < tolerance;
    const next = climb(likelihood, point, step, settled ? 0 : MAX_HALVINGS);
    if (!next) break;
    point = next;
  }
  const { parameters, logLikelihood } = point;
  // Above -ln 2, every sample has its own class more likely than all the others together.
  if (logLikelihood > -Math.LN2) return { parameters, logLikelihood, separation: "complete", converged: false };
  const diverging = settled && likelihood.largestShift(step) > DIVERGING_SHIFT;
  const separation = diverging ? "quasi-complete" : "none";
  return { parameters, logLikelihood, separation, converged: settled && !diverging };
}

/** Rao's score statistic: twice the gain that the first Newton step from `parameters` promises. */
export function scoreStatistic(likelihood: Likelihood, parameters: Float64Array): number {
  const point = evaluateAt(likelihood, parameters);
  return dot(newtonStep(point), point.gradient);
}

function evaluateAt(likelihood: Likelihood, parameters: Float64Array): Point {
  const size = parameters.length;
  const cells = new Float64Array(size * (size + 1));
  const gradient = cells.subarray(size * size);
  const information: Float64Array[] = [];
  for (let row = 0; row < size; row++) information.push(cells.subarray(row * size, (row + 1) * size));
  return { parameters, gradient, information, logLikelihood: likelihood.evaluate(parameters, gradient, information) };
}

function climb(likelihood: Likelihood, from: Point, step: Float64Array, halvings: number): Point | undefined {
  for (let halved = 0; halved <= halvings; halved++) {
    const next = evaluateAt(
      likelihood,
      from.parameters.map((value, index) => value + step[index] / 2 ** halved),
    );
    if (next.logLikelihood >= from.logLikelihood) return next;
  }
  return undefined;
}

function newtonStep({ gradient, information }: Point): Float64Array {
  const size = gradient.length;
  // A fit for every gene is mostly this step.
  if (size === 1) return gradient.map((slope) => slope / (information[0][0] || 1));
  const system = new Matrix(size, size);
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < row; column++) {
      system.set(row, column, information[row][column]).set(column, row, information[row][column]);
    }
    // A parameter that no sample informs stays where it is.
    system.set(row, row, information[row][row] * (1 + RELATIVE_DAMPING) || 1);
  }
  const factors = new CholeskyDecomposition(system);
  if (factors.isPositiveDefinite()) return Float64Array.from(factors.solve(Matrix.columnVector(gradient)).getColumn(0));
  return gradient.map((slope, index) => slope / system.get(index, index));
}
