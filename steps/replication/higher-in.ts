import { mean } from "d3-array";
import type { GeneRow, StoredReplication } from "./tables.ts";

type Studies = Pick<StoredReplication, "pooledStudies" | "trainedOn">;

/**
 * The class with more of a gene, 0 or 1. The pooled effect covers studies that disagree too, and a swapped one can turn
 * it round. So where the joint panel did not learn from every study, only those that it learned from count.
 */
export function higherIn(
  { pooledStudies, trainedOn }: Studies,
  { effect, effects = [] }: Partial<GeneRow> = {},
): number | undefined {
  const isLearnedFrom = pooledStudies.map((arrays) => arrays.some((array) => trainedOn.includes(array)));
  const learned = mean(effects, (own, study) => (isLearnedFrom[study] ? own : undefined));
  const side = isLearnedFrom.every(Boolean) ? effect : (learned ?? effect);
  return side ? Number(side < 0) : undefined;
}
