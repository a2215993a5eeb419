import { groups, intersection, median, minIndex, range, sum } from "d3-array";
import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import { evenlySpaced } from "../../numerics/vectors.ts";
import type { LevelledArray } from "../preparation/level-samples.ts";
import type { SampleProducts } from "../statistics/sample-products.ts";
import { type Cluster, GENES_COMPARED, GROUPS_OF_DESIGN, SAMPLES_COMPARED, type SampleTree } from "./sample-tree.ts";

export interface CopyGroup {
  /** Rising. */
  samples: number[];
  /** How far apart they are, as a share of the distance to the nearest other sample. Exact copies have 0. */
  distance: number;
}

/** As a share of the distance between other samples: what rounding to a few digits does to a copy. */
export const SAME_VALUES = 0.02;
/** Up to `FEW` samples this close are replicates. */
const CLOSE = 0.45;
const FEW = 4;
/** More may be a subtype, so they must be closer. */
const CLOSE_FOR_MANY = 0.22;
/** A table that is mostly made of many separate groups is a design with replicates, so each limit is a step looser. */
const CLOSE_IN_DESIGN = 0.72;
/** The chance that a table of independent samples with few columns has a pair that passes for replicates. */
const BY_CHANCE = 0.001;

/**
 * Copies and replicates: samples that are far closer to each other than to any other sample, and than the samples of
 * their class usually are. The second condition spares a tight class, however far it lies from the other. They must also
 * agree in most genes, which spares a subtype: that shares some genes, and in the rest is like anyone. A group that
 * holds several classes and most of one of the `blocks` is that tissue or batch.
 */
export function findCopies(
  input: Matrix,
  levelled: LevelledArray,
  products: SampleProducts,
  { root, distance }: SampleTree,
  labels: ArrayLike<number>,
  blocks: readonly (readonly number[])[] = [],
): CopyGroup[] {
  const { size, at, genes } = products;
  const usualAmong = (samples: readonly number[]): number =>
    median(samples, (one) => median(samples, (other) => (other === one ? undefined : distance(one, other)))) ?? 0;
  const classes = groups(range(size), (sample) => labels[sample]);
  const usual = new Map(
    classes.map(([label, samples]) => [label, usualAmong(evenlySpaced(samples, SAMPLES_COMPARED))]),
  );
  const overall = Math.sqrt((2 * sum(range(size), (sample) => at(sample, sample))) / size);
  // In d dimensions, the nearest neighbour is r times as far as the next with a chance of r^d. Half of the columns are
  // taken to repeat others.
  const beyondChance = (BY_CHANCE / size) ** (2 / genes);
  // Faint genes differ even between replicates.
  const byLevel = levelled.bands.flat();
  const bright = evenlySpaced(byLevel.slice(byLevel.length >> 1), GENES_COMPARED).map((gene) =>
    geneValues(levelled, gene),
  );
  const inMiddleGene = (a: number, b: number): number => median(bright, (gene) => Math.abs(gene[a] - gene[b])) ?? 0;
  const agreeInMost = (samples: number[]): boolean => {
    const others = range(size).filter((sample) => !samples.includes(sample));
    const nearest = others[minIndex(others, (other) => distance(samples[0], other))];
    return inMiddleGene(samples[0], samples[1]) <= CLOSE_IN_DESIGN * inMiddleGene(samples[0], nearest);
  };

  const isBlock = (samples: number[]): boolean =>
    samples.some((sample) => labels[sample] !== labels[samples[0]]) &&
    blocks.some((block) => 2 * intersection(block, samples).size > block.length);

  const search = (limit: (members: number) => number): CopyGroup[] => {
    const found: CopyGroup[] = [];
    for (const waiting = [...root.parts]; waiting.length > 0; ) {
      const cluster = waiting.pop() as Cluster;
      const { width, gap, parts } = cluster;
      if (parts.length === 0 || width > beyondChance * gap) {
        waiting.push(...parts);
        continue;
      }
      const { samples } = cluster;
      const ofClass = Math.min(...samples.map((sample) => usual.get(labels[sample]) ?? 0));
      const isSame = width <= Math.min(SAME_VALUES, beyondChance) * Math.min(gap, overall);
      const share = width / (isSame ? gap : Math.min(gap, ofClass));
      const isClose = gap > 0 && (isSame || share <= Math.min(limit(samples.length), beyondChance));
      if (
        isClose &&
        (isSame || !isBlock(samples)) &&
        !couldCoincide(input, samples[0], samples[1]) &&
        (!levelled.isWholeArray || agreeInMost(samples))
      ) {
        found.push({ samples: samples.toSorted((a, b) => a - b), distance: share });
      } else waiting.push(...parts);
    }
    return found.sort((first, second) => first.samples[0] - second.samples[0]);
  };
  const loose = search((members) => (members <= FEW ? CLOSE_IN_DESIGN : CLOSE));
  const isDesign = loose.length >= GROUPS_OF_DESIGN && 2 * sum(loose, ({ samples }) => samples.length) >= size;
  return isDesign ? loose : search((members) => (members <= FEW ? CLOSE : CLOSE_FOR_MANY));
}

/** Whether two rows are equal in a table so coarse, as of mutations or a few rounded measurements, that some would be. */
function couldCoincide(input: Matrix, one: number, other: number): boolean {
  let expectedPairs = input.samples ** 2 / 2;
  for (let gene = 0; gene < input.genes && expectedPairs > BY_CHANCE; gene++) {
    const column = geneValues(input, gene);
    if (column[one] !== column[other]) return false;
    expectedPairs *= (column.filter((value) => value === column[one]).length - 1) / (input.samples - 1);
  }
  return expectedPairs > BY_CHANCE;
}
