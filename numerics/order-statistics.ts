/**
 * The value that sorting would put at `rank`, by quickselect. It reorders `values`, which must hold no NaN, so that none
 * before that place is greater. d3's takes several times as long, in a comparator and in branches that can't be foreseen.
 */
export function selectRank(values: Float64Array, rank: number): number {
  let low = 0;
  let high = values.length;
  for (;;) {
    const pivot = middleOfThree(values[low], values[(low + high) >> 1], values[high - 1]);
    const below = moveToFront(values, low, high, pivot, false);
    if (rank < below) high = below;
    else if (below > low) low = below;
    else {
      // The pivot is the least, so its ties are set apart instead.
      low = moveToFront(values, low, high, pivot, true);
      if (rank < low || low === below) return pivot;
    }
  }
}

/** NaN for no values. It reorders them. */
export function selectMedian(values: Float64Array): number {
  if (values.length === 0) return Number.NaN;
  const half = values.length >> 1;
  const upper = selectRank(values, half);
  if (values.length % 2 === 1) return upper;
  let lower = values[0];
  for (let index = 1; index < half; index++) if (values[index] > lower) lower = values[index];
  return lower + (upper - lower) / 2;
}

/** Up to this many, insertion is quicker than partitioning. */
const FEW = 12;

/** In place, for values without a NaN. A typed array's own `sort` calls a comparator, and takes three times as long. */
export function sortRising(values: Float64Array, low = 0, high = values.length, depth = 64): Float64Array {
  for (; high - low > FEW; depth--) {
    // An order that keeps defeating the pivots is left to the method that has a bound.
    if (depth === 0) {
      values.subarray(low, high).sort();
      return values;
    }
    const pivot = middleOfThree(values[low], values[(low + high) >> 1], values[high - 1]);
    const below = moveToFront(values, low, high, pivot, false);
    sortRising(values, low, below, depth - 1);
    low = below > low ? below : moveToFront(values, low, high, pivot, true);
  }
  for (let next = low + 1; next < high; next++) {
    const value = values[next];
    let place = next;
    for (; place > low && values[place - 1] > value; place--) values[place] = values[place - 1];
    values[place] = value;
  }
  return values;
}

/** As d3's `bisectLeft`, whose comparator and branches are too slow for every value of every gene. */
export function countBelow(sorted: Float64Array, value: number): number {
  let low = 0;
  for (let left = sorted.length; left > 0; left >>= 1) {
    const step = (left + 1) >> 1;
    low += step * +(sorted[low + step - 1] < value);
  }
  return low;
}

function middleOfThree(first: number, second: number, third: number): number {
  return Math.max(Math.min(first, second), Math.min(Math.max(first, second), third));
}

/** Lomuto's partition without a branch on the values. Returns where those below the pivot end. */
function moveToFront(values: Float64Array, low: number, high: number, pivot: number, withTies: boolean): number {
  let end = low;
  for (let index = low; index < high; index++) {
    const value = values[index];
    values[index] = values[end];
    values[end] = value;
    end += withTies ? +(value <= pivot) : +(value < pivot);
  }
  return end;
}
