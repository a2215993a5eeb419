/** Each sample's class, from 0 to `classes` - 1. Where classes are ordered, that is their order. */
export interface ClassLabels {
  labels: Int32Array;
  classes: number;
}

export function classSizes({ labels, classes }: ClassLabels): number[] {
  const sizes = new Array<number>(classes).fill(0);
  for (const label of labels) sizes[label]++;
  return sizes;
}
