export function dot(left: ArrayLike<number>, right: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < left.length; index++) total += left[index] * right[index];
  return total;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}

export function isConstant(values: Float64Array): boolean {
  return values.every((value) => value === values[0]);
}

/** Pearson's. NaN if either is constant. */
export function correlation(left: ArrayLike<number>, right: ArrayLike<number>): number {
  const [a, b] = [left, right].map((values) => {
    const mean = sum(values) / values.length;
    return Float64Array.from(values, (value) => value - mean);
  });
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

/** At most `most` of the items, from all over the list. */
export function evenlySpaced<Item>(items: readonly Item[], most: number): Item[] {
  const length = Math.min(items.length, Math.floor(most));
  return Array.from({ length }, (_, index) => items[Math.floor((index * items.length) / length)]);
}
