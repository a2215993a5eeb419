import type { Hyperplane, TwoClassArray } from "../../numerics/matrix.ts";
import { DOUBLE_BYTES, padded } from "../../numerics/simd.ts";
import { ActiveSet } from "./active-set.ts";
import { SUM_NOISE, UnprovenError } from "./evidence.ts";
import { Multipliers } from "./multipliers.ts";

/** A margin this close to 1 is 1. */
const MARGIN_TOLERANCE = 1e-9;
/** A share or a direction this small beside all the shares is the rounding of a zero. */
const DEPENDENCE = 1e-11;
/** A search adds each sample a few times at most; far more means that it has stalled. */
const STEPS_PER_SAMPLE = 50;
/** The shared solver has room for this many genes. Larger sets get one of their own, whose memory is then freed. */
const SHARED_GENES = 256;
/** From this many genes on, it pays to work out only the margins of the samples that could join. */
const MANY_GENES = 24;

/** The hard-margin SVM with a free intercept, by the dual active-set method of Goldfarb and Idnani (1983). */
export class MarginSolver {
  private static shared: MarginSolver | undefined;
  /** y·f(x) of every sample, after a fit. */
  readonly margins: Float64Array;
  private readonly active: ActiveSet;
  private readonly mostSamples: number;
  private samples = 0;
  private blocked = 0;

  private constructor(samples: number, genes: number) {
    this.mostSamples = samples;
    this.active = new ActiveSet(samples, genes);
    this.margins = this.active.margins.values;
  }

  /** A solver loaded with these genes. Use it at once: making its memory takes longer than a fit, so it is shared. */
  static on(array: TwoClassArray, genes: readonly number[]): MarginSolver {
    if (genes.length > SHARED_GENES) return new MarginSolver(array.samples, genes.length).load(array, genes);
    if (!MarginSolver.shared || array.samples > MarginSolver.shared.mostSamples) {
      MarginSolver.shared = new MarginSolver(array.samples, SHARED_GENES);
    }
    return MarginSolver.shared.load(array, genes);
  }

  /** Fits the samples whose count is above 0, or all. False if they do not separate. */
  fit(counts?: readonly number[]): boolean {
    const { active, samples } = this;
    active.clear(active.genes);
    if (active.genes <= samples) active.freeEveryGene();
    else {
      for (let sample = 0; sample < samples; sample++) {
        this.nominate(sample);
        active.freeCandidate();
      }
    }
    const first = counts ? counts.findIndex((count) => count > 0) : 0;
    this.nominate(first);
    active.start(first);
    return this.search(counts);
  }

  /** Fits all samples, by way of those that are likely to be the support vectors. */
  fitFrom(likely: readonly number[]): boolean {
    return likely.includes(1) ? this.fit(likely) && this.search() : this.fit();
  }

  /** Keeps this fit as the start of every `refit`. */
  save(): void {
    this.active.save();
  }

  /** As `fit`, from the saved fit's support vectors. */
  refit(counts: readonly number[]): boolean {
    const { active } = this;
    active.restore();
    for (let member = active.size - 1; member >= 0; member--) {
      if (counts[active.samples[member]] > 0) continue;
      if (active.size === 1) return this.fit(counts);
      active.remove(member);
    }
    for (
      let member = active.multipliers.worst(0);
      member >= 0 && active.size > 1;
      member = active.multipliers.worst(0)
    ) {
      active.remove(member);
    }
    return this.search(counts);
  }

  plane(): Hyperplane {
    const { plane, genes } = this.active;
    const coefficients = new Array<number>(genes);
    for (let gene = 0; gene < genes; gene++) coefficients[gene] = plane[gene];
    return { coefficients, intercept: plane[genes] };
  }

  supportVectors(): number[] {
    return Array.from(this.active.samples.slice(0, this.active.size).sort());
  }

  /** After a fit that failed, multipliers under which both classes give the same point; no sample of them is spare. */
  conflict(array: TwoClassArray): Multipliers {
    const { samples, shares, size } = this.active;
    const noise = this.noise();
    const conflict = new Multipliers(array);
    conflict.add(this.blocked, 1);
    for (let member = 0; member < size; member++)
      if (shares[member] < -noise) conflict.add(samples[member], -shares[member]);
    return conflict;
  }

  private load(array: TwoClassArray, genes: readonly number[]): this {
    const { samples, values, y } = array;
    const { columns, margins } = this.active;
    const height = padded(samples);
    this.samples = samples;
    this.active.clear(genes.length);
    margins.resize(samples);
    columns.fill(0, 0, (genes.length + 1) * height);
    for (let column = 0; column < genes.length; column++) {
      const start = genes[column] * samples;
      for (let sample = 0; sample < samples; sample++)
        columns[column * height + sample] = y[sample] * values[start + sample];
    }
    columns.set(y, genes.length * height);
    if (genes.length < MANY_GENES) return this;
    const { loops, normals } = this.active;
    const length = padded(genes.length + 1);
    normals.fill(0, 0, samples * length);
    for (let sample = 0; sample < samples; sample++) {
      loops.copyRow(columns.offset, height, genes.length + 1, sample, normals.offset + sample * length * DOUBLE_BYTES);
    }
    return this;
  }

  private nominate(sample: number): void {
    const { loops, candidate, columns, genes } = this.active;
    loops.copyRow(columns.offset, padded(this.samples), genes + 1, sample, candidate.offset);
  }

  /** A member's margin is bound to 1, another training sample's to at least 1, and the rest are not bound. */
  private search(counts?: readonly number[]): boolean {
    const { active, samples } = this;
    const { loops, columns, counting, plane, genes, margins } = active;
    for (let sample = 0; sample < samples; sample++)
      margins.bound(sample, !counts || counts[sample] > 0 ? 1 : -Infinity, Infinity);
    for (let member = 0; member < active.size; member++) margins.upper[active.samples[member]] = 1;
    let isWhole = true;
    for (let stepsLeft = STEPS_PER_SAMPLE * samples; stepsLeft > 0; stepsLeft--) {
      if (isWhole)
        loops.combine(columns.offset, padded(samples), counting.offset, plane.offset, genes + 1, margins.offset);
      else margins.refreshOpen(active.normals.offset, padded(genes + 1), plane.offset);
      const sample = margins.worst(MARGIN_TOLERANCE + SUM_NOISE * genes * active.length(plane));
      if (sample < 0 && isWhole) return true;
      const isMember = sample >= 0 && margins.upper[sample] === 1;
      if (isMember && isWhole) active.polish();
      else if (sample >= 0 && !isMember && !this.enforce(sample)) return false;
      isWhole = sample < 0 || isMember || genes < MANY_GENES;
    }
    throw new UnprovenError("The search for the widest margin stalled.");
  }

  /** Raises a sample's margin to 1, releasing each member whose multiplier reaches 0 on the way. */
  private enforce(sample: number): boolean {
    const { active } = this;
    const { shares, multipliers, margins } = active;
    this.nominate(sample);
    this.blocked = sample;
    for (let multiplier = 0, shortfall = 1 - margins.values[sample]; ; ) {
      const squares = active.project();
      const noise = this.noise();
      const fullStep = squares > noise * noise ? shortfall / squares : Infinity;
      const member = multipliers.firstToBound(shares.offset, -1, noise);
      const step = Math.min(fullStep, member < 0 ? Infinity : multipliers.timeToBound(member, -shares[member]));
      if (!(step < Infinity)) return false;
      multipliers.move(shares.offset, -step);
      multiplier += step;
      if (fullStep < Infinity) active.advance(step);
      if (step === fullStep) {
        active.add(sample, multiplier, squares);
        margins.upper[sample] = 1;
        margins.values[sample] = 1;
        return true;
      }
      if (fullStep < Infinity) shortfall -= step * squares;
      margins.upper[active.samples[member]] = Infinity;
      multipliers.values[member] = 0;
      active.remove(member);
    }
  }

  private noise(): number {
    const { active } = this;
    return DEPENDENCE * (1 + active.length(active.shares, active.size));
  }
}
