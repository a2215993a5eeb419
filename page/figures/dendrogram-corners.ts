import type { Dendrogram } from "../../discriminant/clusters/ward.ts";

/** `along` is 0 to 1 across the leaves, and `height` 0 at a leaf to 1 at the root. */
export interface TreePoint {
  along: number;
  height: number;
  merge: number;
}

/** Four corners for each merge's bracket. */
export function dendrogramCorners({ merges, order }: Dendrogram): TreePoint[] {
  const tallest = merges.at(-1)?.height || 1;
  const nodes = new Array<{ along: number; height: number }>(order.length);
  for (const [place, leaf] of order.entries()) nodes[leaf] = { along: (place + 0.5) / order.length, height: 0 };
  return merges.flatMap(({ left, right, height: own }, merge) => {
    const [first, second, height] = [nodes[left], nodes[right], own / tallest];
    nodes.push({ along: (first.along + second.along) / 2, height });
    return [first, { ...first, height }, { ...second, height }, second].map((corner) => ({ ...corner, merge }));
  });
}
