import { dot } from "../../numerics/vectors.ts";
import { type Learner, normalised, type Shares, subsample, type Training, zeros } from "./points.ts";

/** The search for a split grows with the square of the samples, so a taller table gives it a random subset. */
const MOST_SAMPLES = 500;
/** A node this small, or one whose best split lowers the impurity this little, is a leaf. */
const LARGEST_UNSPLIT = 3;
const SMALLEST_GAIN = 0.01;

interface Split {
  axis: number;
  threshold: number;
}

type Tree = { shares: Shares } | (Split & { below: Tree; above: Tree });

/** CART with Gini's impurity (Breiman et al. 1984), unpruned. */
export const decisionTree: Learner<Tree> = {
  fit: (training, random) =>
    grow(subsample(training, random.shuffled([...training.points.keys()]).slice(0, MOST_SAMPLES))),
  shares(tree, point) {
    let node = tree;
    while ("axis" in node) node = point[node.axis] < node.threshold ? node.below : node.above;
    return node.shares;
  },
};

/** A split that gains just what the one above it did ends the branch too. */
function grow(training: Training, gainAbove?: number): Tree {
  const split = training.points.length > LARGEST_UNSPLIT ? bestSplit(training) : undefined;
  if (!split || split.gain === gainAbove) return { shares: normalised(classShares(training.labels, training.classes)) };
  const [below, above] = sides(training, split).map((rows) => grow(subsample(training, rows), split.gain));
  return { ...split, below, above };
}

/** The first of equally good splits wins. */
function bestSplit(training: Training): (Split & { gain: number }) | undefined {
  const { points, labels, classes } = training;
  const rows = [...points.keys()];
  const weightedImpurity = (side: number[]): number =>
    (impurity(
      side.map((row) => labels[row]),
      classes,
    ) *
      side.length) /
    rows.length;
  const before = impurity(labels, classes);
  let best: (Split & { gain: number }) | undefined;
  for (let axis = 0; axis < points[0].length; axis++) {
    const order = rows.toSorted((first, second) => points[first][axis] - points[second][axis]);
    for (let rank = 1; rank < order.length; rank++) {
      // A best threshold always lies where the class changes.
      if (labels[order[rank - 1]] === labels[order[rank]]) continue;
      const split = { axis, threshold: (points[order[rank - 1]][axis] + points[order[rank]][axis]) / 2 };
      const [below, above] = sides(training, split);
      const gain = before - (weightedImpurity(below) + weightedImpurity(above));
      if (gain > (best?.gain ?? SMALLEST_GAIN)) best = { ...split, gain };
    }
  }
  return best;
}

function sides({ points }: Training, { axis, threshold }: Split): [below: number[], above: number[]] {
  const [below, above]: number[][] = [[], []];
  for (let row = 0; row < points.length; row++) (points[row][axis] < threshold ? below : above).push(row);
  return [below, above];
}

function impurity(labels: number[], classes: number): number {
  const shares = classShares(labels, classes);
  return 1 - dot(shares, shares);
}

function classShares(labels: number[], classes: number): Shares {
  const shares = zeros(classes);
  for (const label of labels) shares[label] += 1 / labels.length;
  return shares;
}
