import type { Matrix } from "../../numerics/matrix.ts";
import { type Loops, type Placed, workspace } from "../../numerics/simd.ts";
import { contrastLimit } from "./evidence.ts";
import type { Multipliers } from "./multipliers.ts";

/** As in assembly/pricing.ts. */
const BLOCK = 24;
const PEAKS_PER_BLOCK = 4;
/** Genes and weights are scaled to this length before rounding, so that their products fit in 32 bits. */
const LENGTH = 32_767;
const ABOVE_EVERY_SCORE = 2 ** 31 - 1;

/**
 * The standardised genes that a search may use, rounded to 16 bits so that all can be scored in one fast pass.
 * They fill the first `size` slots. A block holds 24 slots: for each pair of samples in turn, each gene's two values.
 */
export class GenePool {
  size = 0;
  work = 0;
  private readonly pairs: number;
  private readonly scale: number;
  private readonly loops: Loops;
  private readonly rounded: Placed<Int32Array>;
  private readonly weights: Placed<Int16Array>;
  private readonly scores: Placed<Int32Array>;
  private readonly peaks: Placed<Int32Array>;
  private readonly foundSlots: Placed<Int32Array>;
  private readonly foundScores: Placed<Int32Array>;
  private readonly geneAt: Int32Array;
  private readonly slotOf: Int32Array;
  /** Whose contrasts `scores` holds, and the score of a contrast of 1. */
  private scored: Multipliers | undefined;
  private unit = 0;

  constructor({ samples, values, genes: width }: Matrix, genes: readonly number[]) {
    const pairs = Math.ceil(samples / 2);
    const slots = Math.ceil(genes.length / BLOCK) * BLOCK;
    const space = workspace({
      rounded: ["i32", slots * pairs],
      weights: ["i16", 2 * pairs],
      scores: ["i32", slots],
      peaks: ["i32", (slots / BLOCK) * PEAKS_PER_BLOCK],
      foundSlots: ["i32", slots + 1],
      foundScores: ["i32", slots + 1],
    });
    this.pairs = pairs;
    this.scale = LENGTH / Math.sqrt(samples - 1);
    this.loops = space.loops;
    this.rounded = space.rounded;
    this.weights = space.weights;
    this.scores = space.scores;
    this.peaks = space.peaks;
    this.foundSlots = space.foundSlots;
    this.foundScores = space.foundScores;
    this.geneAt = new Int32Array(genes);
    this.slotOf = new Int32Array(width);
    const halves = new Int16Array(space.rounded.buffer, space.rounded.offset, 2 * space.rounded.length);
    for (const gene of genes) this.append(gene, values, samples, halves);
  }

  genes(): number[] {
    return Array.from(this.geneAt.subarray(0, this.size));
  }

  remove(gene: number): void {
    const { rounded, scores, peaks } = this;
    const slot = this.slotOf[gene];
    const last = --this.size;
    const to = this.startOf(slot);
    const from = this.startOf(last);
    for (let cell = 0; cell < this.pairs * BLOCK; cell += BLOCK) {
      rounded[to + cell] = rounded[from + cell];
      rounded[from + cell] = 0;
    }
    this.geneAt[slot] = this.geneAt[last];
    this.slotOf[this.geneAt[slot]] = slot;
    const peak = Math.floor(slot / BLOCK) * PEAKS_PER_BLOCK + (slot % PEAKS_PER_BLOCK);
    scores[slot] = scores[last];
    peaks[peak] = Math.max(peaks[peak], scores[slot]);
  }

  /** About `count` genes, those with the largest contrasts as far as 16 bits tell. */
  strongest(multipliers: Multipliers, count: number): number[] {
    this.score(multipliers);
    return this.top(count, 0);
  }

  /** About `count` of the genes whose contrast is furthest above its limit. Exact: none means that no gene's is. */
  violators(multipliers: Multipliers, count: number): number[] {
    this.score(multipliers);
    const terms = multipliers.samples.length;
    // Each factor is off by at most a half, and by Cauchy-Schwarz each side's sizes sum to at most LENGTH · √terms.
    const error = LENGTH * Math.sqrt(terms) + terms;
    const limit = contrastLimit(multipliers);
    const certain = this.top(count, limit * this.unit + error);
    if (certain.length > 0) return certain;
    const doubtful = this.top(this.size, limit * this.unit - error);
    this.work += doubtful.length * terms;
    const contrasts = multipliers.contrasts(doubtful);
    return doubtful.filter((_, place) => Math.abs(contrasts[place]) > limit).slice(0, count);
  }

  private append(gene: number, values: Float64Array, samples: number, halves: Int16Array): void {
    const { scale } = this;
    const start = 2 * this.startOf(this.size);
    this.slotOf[gene] = this.size++;
    for (let sample = 0; sample < samples; sample++) {
      // Shifted above 0, where truncation rounds down.
      const rounded = (values[gene * samples + sample] * scale + (LENGTH + 1.5)) | 0;
      halves[start + (sample & ~1) * BLOCK + (sample & 1)] = rounded - (LENGTH + 1);
    }
  }

  private startOf(slot: number): number {
    return (slot - (slot % BLOCK)) * this.pairs + (slot % BLOCK);
  }

  private score(multipliers: Multipliers): void {
    if (multipliers === this.scored) return;
    const { samples, weights } = multipliers;
    let squares = 0;
    for (let term = 0; term < weights.length; term++) squares += weights[term] * weights[term];
    const scale = LENGTH / Math.sqrt(squares);
    this.weights.fill(0);
    for (let term = 0; term < weights.length; term++)
      this.weights[samples[term]] = Math.floor(weights[term] * scale + 0.5);
    const { rounded, pairs, scores, peaks } = this;
    const blocks = Math.ceil(this.size / BLOCK);
    this.loops.scoreBlocks(rounded.offset, pairs, blocks, this.weights.offset, scores.offset, peaks.offset);
    this.scored = multipliers;
    this.unit = scale * this.scale;
    this.work += (this.size * (pairs + 4)) / 2;
  }

  /** By bisection from `floor`, a cutoff that `wanted` of the values reach, or hardly more. */
  private cutoff(values: Placed<Int32Array>, count: number, wanted: number, floor: number): number {
    let low = floor;
    let reached = this.loops.countAtLeast(values.offset, count, low);
    for (let high = ABOVE_EVERY_SCORE; reached > wanted + (wanted >> 4) && high - low > 1; ) {
      const middle = low + ((high - low) >> 1);
      const atMiddle = this.loops.countAtLeast(values.offset, count, middle);
      if (atMiddle < wanted) high = middle;
      else [low, reached] = [middle, atMiddle];
    }
    return low;
  }

  /** The `count` genes with the highest scores, or a sixteenth more, of those that reach `floor`. */
  private top(count: number, floor: number): number[] {
    const { scores, peaks, foundSlots, foundScores, size } = this;
    const blocks = Math.ceil(size / BLOCK);
    const least = Math.min(Math.max(Math.floor(floor), 0), ABOVE_EVERY_SCORE);
    // Peaks of removed genes linger, so they promise more genes than there are; that costs a few candidates at most.
    const rough = this.cutoff(peaks, blocks * PEAKS_PER_BLOCK, count, least);
    const found = this.loops.collectAtLeast(
      scores.offset,
      peaks.offset,
      blocks,
      rough,
      foundSlots.offset,
      foundScores.offset,
    );
    const cutoff = this.cutoff(foundScores, found, count, rough);
    const genes: number[] = [];
    for (let place = 0; place < found && genes.length < count + (count >> 4); place++) {
      if (foundScores[place] >= cutoff && foundSlots[place] < size) genes.push(this.geneAt[foundSlots[place]]);
    }
    return genes;
  }
}
