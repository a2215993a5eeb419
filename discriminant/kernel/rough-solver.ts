import { scores, type TwoClassArray } from "../../numerics/matrix.ts";
import { type Loops, type Placed, workspace } from "../../numerics/simd.ts";
import type { Separator } from "./evidence.ts";
import type { GenePool } from "./gene-pool.ts";
import { Multipliers } from "./multipliers.ts";

/** Between rounds the pool is priced, which costs about as much as this many sweeps. */
const SWEEPS_PER_ROUND = 20;
/** Once two rounds move the dual objective by less than this share, pivots finish sooner than more sweeps would. */
const SETTLED = 2e-3;
const MOST_ROUNDS = 30;
/** The threshold, as a share of a typical coefficient. From 0.5 to 1 the time is much the same. */
const STIFFNESS = 0.7;
/** Until there are coefficients to go by. */
const FIRST_THRESHOLD = 0.05;
/** Candidates that are held beside the genes with a coefficient, for each sample. */
const SPARE = 0.25;
/** The loops take this many floats at a time. */
const LANES = 16;

/** Nearly the optimum: the genes with a coefficient, largest first, and the multipliers. */
export interface RoughSolution {
  genes: number[];
  multipliers: Multipliers;
}

/**
 * Comes near an optimum in single precision, by the alternating direction method of multipliers with one gene at a
 * time in a random order (Sun, Luo and Ye 2020). A few hundred sweeps, each cheaper than a pivot, get all but a few
 * members of a basis that would take thousands of pivots. Nothing rests on it: it only chooses where they start.
 */
export class RoughSolver {
  work = 0;
  private readonly array: TwoClassArray;
  private readonly pool: GenePool;
  private readonly height: number;
  private readonly loops: Loops;
  /** The values, coefficient and cost of each gene that is `held`, by its slot. */
  private readonly values: Placed<Float32Array>;
  private readonly coefficients: Placed<Float32Array>;
  private readonly costs: Placed<Float32Array>;
  /** By sample, target + pull - f(x). */
  private readonly residuals: Placed<Float32Array>;
  private readonly order: Placed<Int32Array>;
  /** The scores that a sweep aims at, each with y·target >= 1. */
  private readonly targets: Float64Array;
  /** α·y, in units that make `threshold` a cost of 1. */
  private readonly pulls: Float64Array;
  private threshold = 0;
  /** The state of a linear congruential generator: any shuffle will do, and it must be quick. */
  private draw = 1;
  private held: number[] = [];

  constructor(array: TwoClassArray, pool: GenePool) {
    const capacity = Math.min(pool.size, 2 * array.samples);
    this.height = Math.ceil(array.samples / LANES) * LANES;
    const space = workspace({
      values: ["f32", this.height * capacity],
      coefficients: ["f32", capacity],
      costs: ["f32", capacity],
      residuals: ["f32", this.height],
      order: ["i32", capacity],
    });
    this.array = array;
    this.pool = pool;
    this.loops = space.loops;
    this.values = space.values;
    this.coefficients = space.coefficients;
    this.residuals = space.residuals;
    this.costs = space.costs;
    this.order = space.order;
    this.targets = new Float64Array(array.samples);
    this.pulls = new Float64Array(array.samples);
  }

  /** The least Σ|b| over the pool, which is priced after every round. The `last` optimum ranks the first candidates. */
  leastNorm(last?: Separator): RoughSolution {
    const { array, pool } = this;
    this.begin([], [], array.y);
    this.costs.fill(1);
    const admit = (multipliers: Multipliers, support: number): void =>
      this.hold(pool.strongest(multipliers, Math.ceil(support + SPARE * array.samples)));
    admit(last?.multipliers ?? Multipliers.ofClassMeans(array), last?.genes.length ?? array.samples / 2);
    this.threshold = last ? (STIFFNESS * last.multipliers.total) / last.genes.length : FIRST_THRESHOLD;
    return this.converge(({ genes, multipliers }) => admit(multipliers, genes.length));
  }

  /** The least Σ cost·|b| over the genes of an optimum. */
  leastCost({ genes, plane }: Separator, costs: readonly number[]): RoughSolution {
    this.begin(genes, plane.coefficients, scores(this.array, genes, plane));
    this.costs.set(costs);
    return this.converge();
  }

  /** Until the dual objective settles. Where the classes overlap it never does, and the simplex method proves that. */
  private converge(afterRound?: (solution: RoughSolution) => void): RoughSolution {
    for (let round = 1, before = 0, earlier = 0; ; round++) {
      const solution = this.round(round);
      const { total } = solution.multipliers;
      if (round === MOST_ROUNDS || Math.max(Math.abs(total - before), Math.abs(total - earlier)) < SETTLED * total)
        return solution;
      [earlier, before] = [before, total];
      afterRound?.(solution);
    }
  }

  private begin(genes: readonly number[], coefficients: readonly number[], targets: ArrayLike<number>): void {
    this.held = [];
    this.coefficients.fill(0);
    this.hold(genes);
    this.coefficients.set(coefficients);
    this.targets.set(targets);
    this.pulls.fill(0);
    if (genes.length > 0) this.residuals.fill(0);
    else this.residuals.set(targets);
    this.threshold = FIRST_THRESHOLD;
  }

  private round(round: number): RoughSolution {
    const { array, coefficients, pulls, held } = this;
    this.retune(1 / round);
    for (let sweep = 0; sweep < SWEEPS_PER_ROUND; sweep++) this.sweep();
    const unit = 1 / (this.threshold * (array.samples - 1));
    const slots = [...held.keys()].filter((slot) => coefficients[slot] !== 0);
    slots.sort((first, second) => Math.abs(coefficients[second]) - Math.abs(coefficients[first]));
    const multipliers = Multipliers.of(
      array,
      pulls.map((pull, sample) => pull * array.y[sample] * unit),
    );
    return { genes: slots.map((slot) => held[slot]), multipliers };
  }

  /**
   * Moves the threshold by `share` of the way to where a typical gene's is the size of a typical coefficient. The
   * multipliers stay. The coefficients swing as they settle, and a threshold that followed them would feed the swing.
   */
  private retune(share: number): void {
    const { coefficients, costs, pulls, residuals } = this;
    let [support, norm, cost] = [0, 0, 0];
    for (let slot = 0; slot < this.held.length; slot++) {
      support += Number(coefficients[slot] !== 0);
      norm += Math.abs(coefficients[slot]);
      cost += costs[slot] * Math.abs(coefficients[slot]);
    }
    if (support === 0) return;
    const threshold = this.threshold + share * ((STIFFNESS * norm * norm) / (support * cost) - this.threshold);
    for (let sample = 0; sample < pulls.length; sample++) {
      const change = pulls[sample] * (threshold / this.threshold - 1);
      pulls[sample] += change;
      residuals[sample] += change;
    }
    this.threshold = threshold;
  }

  /** Holds these genes, as far as there is room beside those that have a coefficient. */
  private hold(genes: readonly number[]): void {
    const { held, coefficients, values, height, array } = this;
    const wanted = new Set(genes);
    for (let slot = held.length - 1; slot >= 0; slot--) {
      if (wanted.delete(held[slot]) || coefficients[slot] !== 0) continue;
      const last = held.length - 1;
      values.copyWithin(slot * height, last * height, (last + 1) * height);
      coefficients[slot] = coefficients[last];
      coefficients[last] = 0;
      held[slot] = held[last];
      held.pop();
    }
    for (const gene of wanted) {
      if (held.length === coefficients.length) break;
      values.set(array.values.subarray(gene * array.samples, (gene + 1) * array.samples), held.length * height);
      held.push(gene);
    }
    for (let slot = 0; slot < held.length; slot++) this.order[slot] = slot;
  }

  /** One step for every gene and the intercept, and then for the targets and pulls. */
  private sweep(): void {
    const { order, residuals, targets, pulls, values, height, coefficients } = this;
    const { samples, y } = this.array;
    const count = this.held.length;
    for (let place = count - 1; place > 0; place--) {
      this.draw = (Math.imul(this.draw, 1_664_525) + 1_013_904_223) & 0x3fff_ffff;
      const other = Math.floor((this.draw * (place + 1)) / 2 ** 30);
      const slot = order[place];
      order[place] = order[other];
      order[other] = slot;
    }
    this.loops.sweepGenes(
      values.offset,
      height,
      order.offset,
      count,
      coefficients.offset,
      this.costs.offset,
      residuals.offset,
      1 / (samples - 1),
      this.threshold,
    );
    let sum = 0;
    for (let sample = 0; sample < samples; sample++) sum += residuals[sample];
    const interceptStep = sum / samples;
    for (let sample = 0; sample < samples; sample++) {
      const free = targets[sample] - residuals[sample] + interceptStep;
      targets[sample] = y[sample] * Math.max(y[sample] * free, 1);
      const pull = targets[sample] - free;
      residuals[sample] = 2 * pull - pulls[sample];
      pulls[sample] = pull;
    }
    this.work += (height * count) / 2;
  }
}
