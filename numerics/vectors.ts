// A loop that has met many kinds of array is several times slower for all, so the hot kind has a loop of its own.
export function dot(left: ArrayLike<number>, right: ArrayLike<number>): number {
  let total = 0;
  if (left instanceof Float64Array && right instanceof Float64Array)
    for (let index = 0; index < left.length; index++) total += left[index] * right[index];
  else for (let index = 0; index < left.length; index++) total += left[index] * right[index];
  return total;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  if (values instanceof Float64Array) for (let index = 0; index < values.length; index++) total += values[index];
  else for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}

/** NaN stays NaN. Math.min and Math.max are slower, for their care with -0. */
export function clamp(value: number, least: number, greatest: number): number {
  if (value < least) return least;
  if (value > greatest) return greatest;
  return value;
}

export function isConstant(values: Float64Array): boolean {
  return values.every((value) => value === values[0]);
}

/** Pearson's. NaN if either is constant. */
export function correlation(left: ArrayLike<number>, right: ArrayLike<number>): number {
  const [a, b] = [left, right].map((values) => {
    const centred = new Float64Array(values);
    const mean = sum(centred) / centred.length;
    for (let index = 0; index < centred.length; index++) centred[index] -= mean;
    return centred;
  });
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

/** Those of the `indexes` that are in none of the other lists. Many times as fast as a Set. */
export function without(indexes: readonly number[], ...lists: (readonly number[])[]): number[] {
  let size = 0;
  for (let place = 0; place < indexes.length; place++) size = Math.max(size, indexes[place] + 1);
  const isListed = new Uint8Array(size);
  for (const list of lists) for (let place = 0; place < list.length; place++) isListed[list[place]] = 1;
  const rest: number[] = [];
  for (let place = 0; place < indexes.length; place++) if (!isListed[indexes[place]]) rest.push(indexes[place]);
  return rest;
}

/** At most `most` of the items, from all over the list. */
export function evenlySpaced<Item>(items: readonly Item[], most: number): Item[] {
  const length = Math.min(items.length, Math.floor(most));
  return Array.from({ length }, (_, index) => items[Math.floor((index * items.length) / length)]);
}
