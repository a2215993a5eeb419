/** Calling every sample with a score of `threshold` or more positive. The rates run from 0 to 1. */
export interface RocPoint {
  /** Absent at the first point, where nothing is called positive. */
  threshold?: number;
  falsePositiveRate: number;
  truePositiveRate: number;
}

/** The curve's corners, from (0, 0) to (1, 1), and the area below. Tied scores make one sloping step. */
export function rocCurve(scores: readonly number[], positive: readonly boolean[]): { points: RocPoint[]; auc: number } {
  const order = [...scores.keys()].sort((first, second) => scores[second] - scores[first]);
  const corners: { threshold?: number; wrong: number; right: number }[] = [{ wrong: 0, right: 0 }];
  let [wrong, right, area] = [0, 0, 0];
  for (const [rank, sample] of order.entries()) {
    if (positive[sample]) right++;
    else wrong++;
    if (scores[order[rank + 1]] === scores[sample]) continue;
    const [last, before] = [corners[corners.length - 1], corners.at(-2)];
    area += ((wrong - last.wrong) * (right + last.right)) / 2;
    const straight =
      before &&
      (last.wrong - before.wrong) * (right - last.right) === (wrong - last.wrong) * (last.right - before.right);
    if (straight) corners.pop();
    corners.push({ threshold: scores[sample], wrong, right });
  }
  const points = corners.map((corner) => ({
    threshold: corner.threshold,
    falsePositiveRate: corner.wrong / wrong,
    truePositiveRate: corner.right / right,
  }));
  return { points, auc: area / (wrong * right) };
}
