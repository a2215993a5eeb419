import { DOUBLE_BYTES, type Loops, type Placed, padded, workspace } from "../../numerics/simd.ts";
import { BoundedValues } from "./bounded-values.ts";

/** A vector that keeps less than this share of its length, once made orthogonal to others, lay in their span. */
const IN_SPAN = 1e-12;

/**
 * The samples that a widest-margin search holds at margin 1, with a basis for changes of the hyperplane. Vectors have
 * a place for each gene and then one for the intercept, which lengths leave out. The first `size` basis vectors are
 * the members': the shortest change that raises that member's margin by 1 and no other's. The rest are free:
 * orthonormal, and they move no member's margin.
 */
export class ActiveSet {
  genes = 0;
  readonly loops: Loops;
  readonly samples: Int32Array;
  readonly multipliers: BoundedValues;
  readonly plane: Placed<Float64Array>;
  /** The normal y·(x, 1) of the sample about to join; set by the caller. */
  readonly candidate: Placed<Float64Array>;
  /** After `project`, how much each member's vector raises the candidate's margin. */
  readonly shares: Placed<Float64Array>;
  /** The caller's, in the same memory: the normals gene by gene, their margins, and 0, 1, 2, ... */
  readonly columns: Placed<Float64Array>;
  /** The same normals, sample by sample. */
  readonly normals: Placed<Float64Array>;
  readonly margins: BoundedValues;
  readonly counting: Placed<Int32Array>;
  private height = 0;
  private dimension = 0;
  private readonly basis: Placed<Float64Array>;
  private readonly freeShares: Placed<Float64Array>;
  /** After `project`, the shortest free change that raises the candidate's margin by its own squared length. */
  private readonly direction: Placed<Float64Array>;
  /** Everything that `save` keeps; the basis comes last. */
  private readonly state: Float64Array;
  private readonly saved: { size: number; samples: Int32Array; state: Float64Array };

  constructor(samples: number, genes: number) {
    const height = padded(genes + 1);
    const dimension = Math.min(samples, genes) + 1;
    const space = workspace({
      plane: ["f64", height],
      multipliers: ["f64", BoundedValues.room(dimension)],
      basis: ["f64", height * dimension],
      candidate: ["f64", height],
      direction: ["f64", height],
      shares: ["f64", padded(dimension)],
      freeShares: ["f64", dimension],
      columns: ["f64", padded(samples) * height],
      normals: ["f64", samples * height],
      margins: ["f64", BoundedValues.room(samples)],
      counting: ["i32", height],
    });
    this.loops = space.loops;
    this.plane = space.plane;
    this.multipliers = new BoundedValues(space.loops, space.multipliers);
    this.basis = space.basis;
    this.candidate = space.candidate;
    this.direction = space.direction;
    this.shares = space.shares;
    this.freeShares = space.freeShares;
    this.columns = space.columns;
    this.normals = space.normals;
    this.margins = new BoundedValues(space.loops, space.margins);
    this.counting = space.counting;
    this.counting.set([...this.counting.keys()]);
    this.samples = new Int32Array(dimension);
    this.state = new Float64Array(space.plane.buffer, 0, space.candidate.offset / DOUBLE_BYTES);
    this.saved = { size: 0, samples: this.samples.slice(), state: this.state };
  }

  get size(): number {
    return this.multipliers.count;
  }

  /** No members and no free vectors, in a space of this many genes. */
  clear(genes: number): void {
    this.genes = genes;
    this.height = padded(genes + 1);
    this.dimension = 1;
    this.multipliers.resize(0);
    this.plane.fill(0, 0, this.height);
    this.candidate.fill(0, 0, this.height);
  }

  freeEveryGene(): void {
    const { genes, height, basis } = this;
    this.dimension = genes + 1;
    basis.fill(0, 0, this.dimension * height);
    for (let gene = 0; gene < genes; gene++) basis[(gene + 1) * height + gene] = 1;
  }

  /** Frees the candidate's own direction. With more genes than samples, those are all that a search needs. */
  freeCandidate(): void {
    const { loops, height, candidate, freeShares, direction } = this;
    candidate[this.genes] = 0;
    const whole = this.length(candidate);
    for (let pass = 0; pass < 2; pass++) {
      loops.dots(this.at(1), height, this.dimension - 1, candidate.offset, freeShares.offset);
      this.combine(1, this.dimension - 1, freeShares);
      loops.addScaled(candidate.offset, height, direction.offset, -1);
    }
    const rest = this.length(candidate);
    if (rest > IN_SPAN * whole) loops.setScaled(this.at(this.dimension++), height, candidate.offset, 1 / rest);
  }

  /** The candidate becomes the first member: the intercept alone gives it margin 1. */
  start(sample: number): void {
    const { loops, genes, height, plane, candidate, freeShares } = this;
    plane[genes] = candidate[genes];
    loops.setScaled(this.at(0), height, plane.offset, 1);
    loops.dots(this.at(1), height, this.dimension - 1, candidate.offset, freeShares.offset);
    loops.addOuter(this.at(1), height, this.dimension - 1, plane.offset, freeShares.offset, -1);
    this.enrol(sample, 0);
  }

  save(): void {
    this.saved.size = this.size;
    this.saved.samples.set(this.samples);
    this.saved.state = this.state.slice(0, this.at(this.dimension) / DOUBLE_BYTES);
  }

  restore(): void {
    this.multipliers.count = this.saved.size;
    this.samples.set(this.saved.samples);
    this.state.set(this.saved.state);
  }

  /** Finds the candidate's `shares` and direction, and returns the direction's squared length. */
  project(): number {
    const { loops, height, size, candidate, shares, freeShares } = this;
    const free = this.dimension - size;
    loops.dots(this.at(0), height, size, candidate.offset, shares.offset);
    this.padShares();
    if (free === 0) return 0;
    loops.dots(this.at(size), height, free, candidate.offset, freeShares.offset);
    this.combine(size, free, freeShares);
    let squares = 0;
    for (let vector = 0; vector < free; vector++) squares += freeShares[vector] * freeShares[vector];
    return squares;
  }

  advance(step: number): void {
    this.loops.addScaled(this.plane.offset, this.height, this.direction.offset, step);
  }

  /** The projected candidate joins. A Householder reflection turns the first free vector into its direction. */
  add(sample: number, multiplier: number, squares: number): void {
    const { loops, height, size, direction, freeShares } = this;
    const first = this.at(size);
    const length = freeShares[0] < 0 ? -Math.sqrt(squares) : Math.sqrt(squares);
    loops.addOuter(this.at(0), height, size, direction.offset, this.shares.offset, -1 / squares);
    loops.addScaled(first, height, direction.offset, 1 / length);
    const others = freeShares.offset + DOUBLE_BYTES;
    loops.addOuter(this.at(size + 1), height, this.dimension - size - 1, first, others, -1 / (length + freeShares[0]));
    loops.setScaled(first, height, direction.offset, 1 / squares);
    this.enrol(sample, multiplier);
  }

  /** A member leaves, and the hyperplane moves to the shortest that holds the others at margin 1. */
  remove(member: number): void {
    const { loops, genes, height, direction, shares, multipliers } = this;
    const last = this.size - 1;
    loops.setScaled(direction.offset, height, this.at(member), 1);
    const intercept = direction[genes];
    direction[genes] = 0;
    loops.dots(this.at(0), height, this.size, direction.offset, shares.offset);
    direction[genes] = intercept;
    const squares = shares[member];
    const step = -multipliers.values[member] / squares;
    loops.setScaled(this.at(member), height, this.at(last), 1);
    this.samples[member] = this.samples[last];
    shares[member] = shares[last];
    multipliers.remove(member);
    this.padShares();
    loops.setScaled(this.at(last), height, direction.offset, 1 / Math.sqrt(squares));
    loops.addOuter(this.at(0), height, last, direction.offset, shares.offset, -1 / squares);
    multipliers.move(shares.offset, step);
    this.advance(step);
  }

  /** Brings the members' margins, which rounding moves, back to 1. */
  polish(): void {
    for (let member = 0; member < this.size; member++)
      this.shares[member] = 1 - this.margins.values[this.samples[member]];
    this.combine(0, this.size, this.shares);
    this.advance(1);
  }

  /** A vector's length, with the intercept. */
  length({ offset }: Placed<Float64Array>, places = this.height): number {
    return Math.sqrt(this.loops.dot(offset, offset, padded(places)));
  }

  private at(vector: number): number {
    return this.basis.offset + vector * this.height * DOUBLE_BYTES;
  }

  private padShares(): void {
    for (let member = this.size; member < padded(this.size); member++) this.shares[member] = 0;
  }

  private combine(first: number, count: number, weights: Placed<Float64Array>): void {
    this.loops.combine(this.at(first), this.height, this.counting.offset, weights.offset, count, this.direction.offset);
  }

  private enrol(sample: number, multiplier: number): void {
    const member = this.multipliers.count++;
    this.samples[member] = sample;
    this.multipliers.values[member] = multiplier;
    this.multipliers.bound(member, 0, Infinity);
  }
}
