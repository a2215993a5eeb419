import { sum } from "d3-array";
import { productsWith } from "../../numerics/column-products.ts";
import type { Candidates } from "./candidates.ts";
import type { Panel } from "./select.ts";

/** A gene that could take another's place, with its own limits and centre. */
export interface StandIn {
  gene: number;
  correlation: number;
  /** The other gene's centred value is about this times the stand-in's. */
  slope: number;
  lower: number;
  upper: number;
  centre: number;
}

const STAND_INS = 3;
/** A stand-in shares at least half of the gene's variance. */
const LEAST_CORRELATION = Math.SQRT1_2;

export function standInsOf(gene: number, panel: Panel, candidates: Candidates): StandIn[] {
  const { genes, columns, variances, effects, lower, upper, centres } = candidates;
  const own = genes.indexOf(gene);
  const covariances = productsWith(columns, own);
  return genes
    .flatMap((other, index) => {
      const covariance = covariances[index];
      const correlation = covariance / Math.sqrt(variances[own] * variances[index]);
      const agrees = covariance * sum(effects, (effect) => effect[own] * effect[index]) > 0;
      if (!agrees || Math.abs(correlation) < LEAST_CORRELATION || panel.genes.includes(other)) return [];
      const slope = covariance / variances[index];
      return { gene: other, correlation, slope, lower: lower[index], upper: upper[index], centre: centres[index] };
    })
    .sort((a, b) => Math.abs(b.correlation) - Math.abs(a.correlation))
    .slice(0, STAND_INS);
}
