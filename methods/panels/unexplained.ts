import { range } from "d3-array";
import { productsWith } from "../../numerics/column-products.ts";
import type { Candidates } from "./candidates.ts";

/**
 * What is left of each candidate's effects and variance once the chosen genes have explained their part. A search spends
 * most of its time here, so all is held in flat arrays, candidate by candidate.
 */
export class Unexplained {
  readonly variances: Float64Array;
  private readonly columns: Float64Array[];
  private readonly ownEffects: Float64Array;
  private readonly effects: Float64Array;
  private readonly width: number;
  /** On each chosen gene: the rows of a Cholesky factor, with room for `largest`. */
  private readonly loadings: Float64Array;
  private readonly largest: number;
  private readonly open: number[] = [];
  private chosen = 0;

  constructor(candidates: Candidates, variances: number[], largest: number, without: ReadonlySet<number>) {
    const { genes, columns, effects } = candidates;
    this.columns = columns;
    this.width = effects.length;
    this.largest = largest;
    this.variances = new Float64Array(variances);
    this.loadings = new Float64Array(genes.length * largest);
    this.ownEffects = new Float64Array(genes.length * this.width);
    for (let index = 0; index < genes.length; index++) {
      if (!without.has(genes[index])) this.open.push(index);
      for (let column = 0; column < this.width; column++) {
        this.ownEffects[index * this.width + column] = effects[column][index];
      }
    }
    this.effects = this.ownEffects.slice();
  }

  /** The candidate that would explain most in the direction of its own effect, or -1. It is not offered again. */
  takeBest(): number {
    const { open, width, effects, ownEffects, variances } = this;
    let best = -1;
    let bestGain = 0;
    for (let place = 0; place < open.length; place++) {
      let explained = 0;
      let agreement = 0;
      for (let cell = open[place] * width, end = cell + width; cell < end; cell++) {
        explained += effects[cell] * effects[cell];
        agreement += effects[cell] * ownEffects[cell];
      }
      const gain = explained / variances[open[place]];
      if (agreement > 0 && gain > bestGain) {
        best = place;
        bestGain = gain;
      }
    }
    return best < 0 ? best : open.splice(best, 1)[0];
  }

  loadingsOf(index: number): number[] {
    return range(this.chosen).map((gene) => this.loadings[index * this.largest + gene]);
  }

  explainBy(best: number): void {
    const { open, width, effects, variances, columns, loadings, largest, chosen } = this;
    const pivot = Math.sqrt(variances[best]);
    const covariances = productsWith(columns, best);
    for (const index of open) {
      let covariance = covariances[index];
      for (let gene = 0; gene < chosen; gene++)
        covariance -= loadings[index * largest + gene] * loadings[best * largest + gene];
      const loading = covariance / pivot;
      loadings[index * largest + chosen] = loading;
      for (let column = 0; column < width; column++) {
        effects[index * width + column] -= (loading * effects[best * width + column]) / pivot;
      }
      variances[index] -= loading * loading;
    }
    this.chosen++;
  }
}
