import { minIndex, range } from "d3-array";
import type { InnerProducts } from "../statistics/inner-products.ts";

/** Enough for a median within 4%. */
export const GENES_COMPARED = 2000;
/** The fewest pairs whose test can reach p = 0.05. */
export const GROUPS_OF_DESIGN = 6;

export interface Cluster {
  samples: number[];
  /** The longest link that holds it together, and the one that joins it to the rest. */
  width: number;
  gap: number;
  parts: Cluster[];
}

export interface SampleTree {
  root: Cluster;
  distance(one: number, other: number): number;
}

/** Single linkage, which parts samples only where there is a gap between them. */
export function sampleTree({ size, values }: InnerProducts): SampleTree {
  const distance = (a: number, b: number): number =>
    Math.sqrt(Math.max(0, values[a * size + a] + values[b * size + b] - 2 * values[a * size + b]));
  return { root: singleLinkage(size, distance), distance };
}

/** From Prim's spanning tree. */
function singleLinkage(size: number, distance: (a: number, b: number) => number): Cluster {
  const links = [];
  const outside = range(1, size).map((sample) => ({ sample, nearest: 0, length: distance(0, sample) }));
  while (outside.length > 0) {
    const [link] = outside.splice(
      minIndex(outside, ({ length }) => length),
      1,
    );
    links.push(link);
    for (const other of outside) {
      const length = distance(link.sample, other.sample);
      if (length < other.length) Object.assign(other, { nearest: link.sample, length });
    }
  }
  const clusterOf = range(size).map((sample): Cluster => ({ samples: [sample], width: 0, gap: Infinity, parts: [] }));
  for (const { sample, nearest, length } of links.sort((first, second) => first.length - second.length)) {
    const parts = [clusterOf[sample], clusterOf[nearest]];
    for (const part of parts) part.gap = length;
    const joined = { samples: parts.flatMap(({ samples }) => samples), width: length, gap: Infinity, parts };
    for (const member of joined.samples) clusterOf[member] = joined;
  }
  return clusterOf[0];
}
