import type { StandardisedArray } from "../../numerics/standardise.ts";
import { earliestTwins } from "./twins.ts";

/** Genes that are equal up to sign stand in one queue, earliest first. A solver sees one gene of each: its leader. */
export class GeneQueues {
  readonly leaders: number[] = [];
  /** By leader, the first gene still in its queue; by gene, the one behind it. -1 for none. */
  private readonly front: Int32Array;
  private readonly behind: Int32Array;

  /** `genes` are ascending. */
  constructor(array: StandardisedArray, genes: readonly number[]) {
    const twins = earliestTwins(array);
    const back = new Int32Array(array.genes).fill(-1);
    this.front = back.slice();
    this.behind = back.slice();
    for (const gene of genes) {
      const last = back[twins[gene]];
      back[twins[gene]] = gene;
      if (last >= 0) this.behind[last] = gene;
      else {
        this.leaders.push(gene);
        this.front[gene] = gene;
      }
    }
  }

  take(leader: number): number {
    const gene = this.front[leader];
    this.front[leader] = this.behind[gene];
    return gene;
  }

  isEmpty(leader: number): boolean {
    return this.front[leader] < 0;
  }
}
