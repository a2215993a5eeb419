import { sampleProducts } from "../../methods/statistics/inner-products.ts";
import { type Matrix, selectGenes } from "../../numerics/matrix.ts";
import { cutTree, ward } from "./ward.ts";

export interface Landing {
  /** In how many of the counted sets the sample's cluster was the other class's. */
  withOtherClass: number;
  atypical: boolean;
}

export interface Landings {
  /** The sets whose clusters follow the classes. The others say nothing of any one sample. */
  sets: number;
  samples: Landing[];
}

/** Later SMs are made of the genes that earlier ones passed over, and cluster by other things than class. */
export const CLUSTERED_SETS = 30;
/** Clusters follow the classes when this share of each class is in clusters of its own. */
const CLASS_SHARE = 0.7;
/** The top of a tree often splits off a few outliers or a batch, so the classes may need more clusters than two. */
const CUTS = [2, 3, 4, 5, 6];
/** Landing with the other class once or twice is not yet a habit, unless the array has no more sets than that. */
const LEAST_LANDINGS = 3;
/** Six of nine: a bare majority is an ordinary error. */
const OUTVOTED_SHARE = 2 / 3;

/**
 * Cuts each of the first sets' Ward trees into the fewest clusters that follow the classes. A sample is atypical if it
 * lands with the other class in most of them.
 */
export function atypicalSamples(standardised: Matrix, y: Int8Array, sets: readonly (readonly number[])[]): Landings {
  const clustered = sets.slice(0, CLUSTERED_SETS);
  const counted = clustered
    .map((genes) => {
      const tree = ward(sampleProducts(selectGenes(standardised, genes)));
      return CUTS.map((count) => strays(cutTree(tree, count), y)).find((stray) => stray !== undefined);
    })
    .filter((stray) => stray !== undefined);
  const samples = Array.from(y, (_, sample) => {
    const withOtherClass = counted.filter((stray) => stray[sample]).length;
    const isHabit = withOtherClass >= Math.min(LEAST_LANDINGS, clustered.length);
    return { withOtherClass, atypical: isHabit && withOtherClass > counted.length / 2 };
  });
  return { sets: counted.length, samples };
}

/**
 * The samples that most SMs put with the other class when held out. Ward alone misses many a wrong label, since the
 * SMs that it clusters were chosen to fit that label. This means something only where the vote beats guessing.
 * Undefined if no fold has SMs enough to tell.
 */
export function outvotedSamples(
  folds: readonly { heldOut: readonly number[]; against: readonly number[]; sets: readonly unknown[] }[],
): number[] | undefined {
  if (folds.every(({ sets }) => sets.length < LEAST_LANDINGS)) return undefined;
  return folds.flatMap(({ heldOut, against, sets }) =>
    heldOut.filter((_, index) => against[index] >= Math.max(LEAST_LANDINGS, OUTVOTED_SHARE * sets.length)),
  );
}

/** For each sample, whether its cluster is the other class's; undefined if the clusters are not the classes'. */
function strays(clusters: readonly number[], y: Int8Array): boolean[] | undefined {
  const sizeOf = (label: number): number => y.filter((other) => other === label).length;
  const [size1, size2] = [sizeOf(1), sizeOf(-1)];
  // A cluster belongs to the class of which it holds the larger share, so that a small class can own one.
  const leaning: number[] = [];
  for (const [sample, cluster] of clusters.entries()) {
    leaning[cluster] = (leaning[cluster] ?? 0) + (y[sample] > 0 ? size2 : -size1);
  }
  const stray = clusters.map((cluster, sample) => y[sample] * leaning[cluster] <= 0);
  const atHome = (label: number): number => y.filter((other, sample) => other === label && !stray[sample]).length;
  return atHome(1) >= CLASS_SHARE * size1 && atHome(-1) >= CLASS_SHARE * size2 ? stray : undefined;
}
