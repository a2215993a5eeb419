import { greatest, groups, least, mean, median, range } from "d3-array";
import { geneValues } from "../../numerics/matrix.ts";
import { dot, evenlySpaced, sum } from "../../numerics/vectors.ts";
import type { LevelledArray } from "../preparation/level-samples.ts";
import { TRANSCRIPTOME_GENES } from "../preparation/settle-assay.ts";
import { batchOverlap, holdsSeveralClasses, SMALLEST_MIXED_BLOCK } from "./batches.ts";
import { type Cluster, GENES_COMPARED, GROUPS_OF_DESIGN, type SampleTree } from "./sample-tree.ts";

/** The share of a gene's variance that Cohen (1988) calls a large effect. */
const LARGE_EFFECT = 0.14;
/** A subtype may well move most genes of a targeted panel, so there the clusters must outweigh all else. */
const EFFECT_IN_PANEL = 0.5;
/** In percent. Clusters that follow the classes more closely may be the classes themselves, with some labels wrong. */
const GREATEST_OVERLAP = 70;
/** Fewer genes may have been picked for the disease, which then moves most of them. Their clusters must hardly lean. */
const UNPICKED_GENES = 250;
const CUTS_TRIED = 20;

/**
 * Each sample's cluster, from 0, if the samples fall into large groups that differ in most genes and each hold several
 * classes, as tissues do. A subtype or a disease moves only some genes.
 */
export function findLargeClusters(
  array: LevelledArray,
  { root, distance }: SampleTree,
  labels: readonly number[],
): number[] | undefined {
  if (!array.isWholeArray) return undefined;
  const genes = evenlySpaced(array.bands.flat(), GENES_COMPARED).map((gene) => geneValues(array, gene));
  const cuts = heightsOfLargeSplits(root)
    .map((height) => withStrays(partsBelow(root, height), distance))
    .filter((clusters) => areMixed(clusters, labels, GREATEST_OVERLAP / (genes.length < UNPICKED_GENES ? 3 : 1)))
    .map((clusters) => ({ clusters, effect: median(genes, (values) => omegaSquared(values, clusters)) ?? 0 }));
  const best = greatest(cuts, ({ effect }) => effect);
  if (!best || best.effect < (array.genes < TRANSCRIPTOME_GENES ? EFFECT_IN_PANEL : LARGE_EFFECT)) return undefined;
  // Many small ones may be patients with replicates, and are enough to be tested as such.
  const { length } = best.clusters;
  if (length >= GROUPS_OF_DESIGN && array.samples < 2 * SMALLEST_MIXED_BLOCK * length) return undefined;
  const inOrder = best.clusters.toSorted((first, second) => Math.min(...first) - Math.min(...second));
  return range(array.samples).map((sample) => inOrder.findIndex((members) => members.includes(sample)));
}

const isLarge = ({ size }: Cluster): boolean => size >= SMALLEST_MIXED_BLOCK;

function heightsOfLargeSplits(root: Cluster): number[] {
  const large = [root];
  for (const { parts } of large) large.push(...parts.filter(isLarge));
  const splits = large.filter(({ parts }) => parts.length > 0 && parts.every(isLarge));
  return splits
    .map(({ width }) => width)
    .filter((width) => width > 0)
    .sort((a, b) => b - a)
    .slice(0, CUTS_TRIED);
}

function partsBelow(root: Cluster, height: number): Cluster[] {
  const all = [root];
  for (const { parts, width } of all) if (width >= height) all.push(...parts);
  return all.filter(({ width }) => width < height);
}

/** The large parts, each with the other samples that are nearest to it. */
function withStrays(parts: Cluster[], distance: SampleTree["distance"]): number[][] {
  const large = parts.filter(isLarge).map(({ samples }) => ({ core: samples, members: [...samples] }));
  for (const stray of parts.flatMap((part) => (isLarge(part) ? [] : part.samples))) {
    least(large, ({ core }) => mean(core, (sample) => distance(stray, sample)))?.members.push(stray);
  }
  return large.map(({ members }) => members);
}

function areMixed(clusters: number[][], labels: readonly number[], greatestOverlap: number): boolean {
  const classes = groups(labels, (label) => label).map(([label]) => label);
  const rows = clusters.map((members) => ({
    sizes: classes.map((label) => members.filter((sample) => labels[sample] === label).length),
  }));
  return clusters.every((members) => holdsSeveralClasses(members, labels)) && batchOverlap(rows) <= greatestOverlap;
}

/** The share of the variance that the clusters explain, beyond what any groups would. */
function omegaSquared(values: Float64Array, clusters: number[][]): number {
  const correction = sum(values) ** 2 / values.length;
  const total = dot(values, values) - correction;
  let between = -correction;
  for (const members of clusters) {
    let own = 0;
    for (const sample of members) own += values[sample];
    between += own ** 2 / members.length;
  }
  const error = (total - between) / (values.length - clusters.length);
  return (between - (clusters.length - 1) * error) / (total + error);
}
