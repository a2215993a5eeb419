import { minIndex, range } from "d3-array";
import type { SampleProducts } from "../statistics/sample-products.ts";

/** Enough for a median within 4%. */
export const GENES_COMPARED = 2000;
/** Where every pair is looked at, a larger table lends evenly spaced samples. */
export const SAMPLES_COMPARED = 1000;
/** The fewest pairs whose test can reach p = 0.05. */
export const GROUPS_OF_DESIGN = 6;

export interface Cluster {
  /** Listed anew each time: in a tree that grows one sample at a time, the lists would fill an n × n table. */
  readonly samples: number[];
  size: number;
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
export function sampleTree({ size, at }: SampleProducts): SampleTree {
  const squares = Float64Array.from({ length: size }, (_, sample) => at(sample, sample));
  const distance = (a: number, b: number): number => Math.sqrt(Math.max(0, squares[a] + squares[b] - 2 * at(a, b)));
  return { root: singleLinkage(size, distance), distance };
}

/** From Prim's spanning tree. */
function singleLinkage(size: number, distance: (a: number, b: number) => number): Cluster {
  const links = [];
  const outside = range(1, size).map((sample) => ({ sample, nearest: 0, length: distance(0, sample) }));
  for (let closest = minIndex(outside, ({ length }) => length); outside.length > 0; ) {
    const [link] = outside.splice(closest, 1);
    links.push(link);
    closest = 0;
    for (let place = 0; place < outside.length; place++) {
      const other = outside[place];
      const length = distance(link.sample, other.sample);
      if (length < other.length) [other.nearest, other.length] = [link.sample, length];
      if (other.length < outside[closest].length) closest = place;
    }
  }
  // A cluster's samples are a stretch of one linked list, from `first` to `last`.
  const next = new Int32Array(size);
  const stretch = (first: number, last: number, rest: Pick<Cluster, "size" | "width" | "parts">) => ({
    ...rest,
    first,
    last,
    gap: Infinity,
    get samples(): number[] {
      const samples = [first];
      while (samples.length < rest.size) samples.push(next[samples[samples.length - 1]]);
      return samples;
    },
  });
  const parents = range(size);
  const clusterOf = parents.map((sample) => stretch(sample, sample, { size: 1, width: 0, parts: [] }));
  function rootOf(sample: number): number {
    let root = sample;
    for (; parents[root] !== root; root = parents[root]) parents[root] = parents[parents[root]];
    return root;
  }
  for (const { sample, nearest, length } of links.sort((first, second) => first.length - second.length)) {
    const [from, into] = [sample, nearest].map(rootOf);
    const [one, other] = [clusterOf[from], clusterOf[into]];
    [one.gap, other.gap, next[one.last], parents[from]] = [length, length, other.first, into];
    clusterOf[into] = stretch(one.first, other.last, {
      size: one.size + other.size,
      width: length,
      parts: [one, other],
    });
  }
  return clusterOf[rootOf(0)];
}
