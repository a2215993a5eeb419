import type { InnerProducts } from "../../methods/statistics/inner-products.ts";

/** One row of SciPy's linkage matrix: with n leaves, nodes below n are leaves and merge m makes node n + m. */
export interface Merge {
  left: number;
  right: number;
  height: number;
  size: number;
}

export interface Dendrogram {
  /** By rising height. */
  merges: Merge[];
  /** The leaves from left to right. */
  order: number[];
}

/** Ward needs the distance between every two samples: tens of megabytes at this many. */
export const MOST_CLUSTERED_SAMPLES = 2000;

/** Two clusters to join, each named by one of its leaves. */
interface Join {
  leaves: [number, number];
  height: number;
}

/** Ward's minimum-variance clustering of the vectors whose inner products are given. */
export function ward(products: InnerProducts): Dendrogram {
  const joins = nearestNeighbourChain(products).sort((a, b) => a.height - b.height);
  const merges = numberNodes(joins, products.size);
  return { merges, order: products.size === 0 ? [] : leavesUnder(merges, 2 * products.size - 2) };
}

/** Each leaf's cluster when the tree is cut into `count`; clusters are numbered from 0, left to right. */
export function cutTree({ merges, order }: Dendrogram, count: number): number[] {
  const firstUndone = Math.max(0, order.length - count);
  const clusterOf = new Array<number>(order.length).fill(0);
  const tops = merges.slice(firstUndone).flatMap(({ left, right }) => [left, right]);
  const clusters = tops.filter((node) => node < order.length + firstUndone).map((node) => leavesUnder(merges, node));
  clusters.sort((a, b) => order.indexOf(a[0]) - order.indexOf(b[0]));
  for (const [cluster, leaves] of clusters.entries()) for (const leaf of leaves) clusterOf[leaf] = cluster;
  return clusterOf;
}

/** Müllner (2011), "Modern hierarchical, agglomerative clustering algorithms": quadratic time. */
function nearestNeighbourChain({ size: count, values }: InnerProducts): Join[] {
  const squared = new Float64Array(count * count);
  for (let a = 0; a < count; a++) {
    for (let b = 0; b < count; b++) {
      squared[a * count + b] = Math.max(0, values[a * count + a] + values[b * count + b] - 2 * values[a * count + b]);
    }
  }
  // A cluster lives in the row of one of its leaves; a row of size 0 has been merged away.
  const sizes = new Int32Array(count).fill(1);
  const chain: number[] = [];
  const joins: Join[] = [];
  while (joins.length < count - 1) {
    if (chain.length === 0) chain.push(sizes.findIndex((size) => size > 0));
    const tip = chain[chain.length - 1];
    const previous = chain.at(-2);
    // The previous link wins ties, or the chain could cycle.
    let nearest = previous ?? -1;
    let least = previous === undefined ? Number.POSITIVE_INFINITY : squared[tip * count + previous];
    for (let other = 0; other < count; other++) {
      if (sizes[other] === 0 || other === tip || squared[tip * count + other] >= least) continue;
      nearest = other;
      least = squared[tip * count + other];
    }
    if (nearest !== previous) {
      chain.push(nearest);
      continue;
    }
    chain.length -= 2;
    joins.push({ leaves: [tip, nearest], height: Math.sqrt(least) });
    absorb(squared, sizes, Math.max(tip, nearest), Math.min(tip, nearest));
  }
  return joins;
}

/** The Lance-Williams update of the squared distances. */
function absorb(squared: Float64Array, sizes: Int32Array, kept: number, gone: number): void {
  const count = sizes.length;
  const between = squared[kept * count + gone];
  for (let other = 0; other < count; other++) {
    const size = sizes[other];
    if (size === 0 || other === kept || other === gone) continue;
    const weighted =
      (size + sizes[kept]) * squared[kept * count + other] + (size + sizes[gone]) * squared[gone * count + other];
    const updated = (weighted - size * between) / (size + sizes[kept] + sizes[gone]);
    squared[kept * count + other] = updated;
    squared[other * count + kept] = updated;
  }
  sizes[kept] += sizes[gone];
  sizes[gone] = 0;
}

function numberNodes(joins: readonly Join[], leafCount: number): Merge[] {
  const parents: (number | undefined)[] = [];
  const merges: Merge[] = [];
  const top = (leaf: number): number => {
    let node = leaf;
    for (let parent = parents[node]; parent !== undefined; parent = parents[node]) node = parent;
    return node;
  };
  const sizeOf = (node: number): number => (node < leafCount ? 1 : merges[node - leafCount].size);
  for (const { leaves, height } of joins) {
    const [left, right] = leaves.map(top).sort((a, b) => a - b);
    parents[left] = leafCount + merges.length;
    parents[right] = leafCount + merges.length;
    merges.push({ left, right, height, size: sizeOf(left) + sizeOf(right) });
  }
  return merges;
}

function leavesUnder(merges: readonly Merge[], top: number): number[] {
  const leafCount = merges.length + 1;
  const leaves: number[] = [];
  const pending = [top];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (node < leafCount) leaves.push(node);
    else pending.push(merges[node - leafCount].right, merges[node - leafCount].left);
  }
  return leaves;
}
