import { group, mean, median, range, sum, variance } from "d3-array";
import type { Matrix } from "../../numerics/matrix.ts";
import { type Design, unitsOf } from "./design.ts";
import { digamma, tetragamma, trigamma, twoSidedP } from "./distributions.ts";

/** One entry a gene. A constant gene, or one that was not asked for, has t = 0 and p = 1. */
export interface ModeratedT {
  /** The slope on the covariate. */
  effect: Float64Array;
  t: Float64Array;
  p: Float64Array;
}

/** What the genes' variances have in common: they weigh like `degrees` more samples with this variance. */
export interface VariancePrior {
  variance: number;
  degrees: number;
}

/** As in limma, so that a variance of zero has a logarithm. */
const LEAST_VARIANCE_SHARE = 1e-5;
const NEWTON_STEPS = 50;
const NEWTON_TOLERANCE = 1e-8;

/**
 * Smyth's (2004) moderated t, as limma's `eBayes(lmFit(x, ~ block + covariate))` gives it, on log-like values. A group's
 * samples of one class are averaged. A group with both classes is a block; the others' blocks are their batches.
 */
export function moderatedT(
  { samples, genes, values }: Matrix,
  covariate: ArrayLike<number>,
  design: Design = {},
  among: readonly number[] = range(genes),
): ModeratedT {
  const blocks = blocksOf(covariate, design);
  const cases = blocks.flat();
  const means = blocks.map((block) => mean(block, ([sample]) => covariate[sample]) ?? 0);
  const information = sum(blocks, (block, index) => sum(block, ([sample]) => (covariate[sample] - means[index]) ** 2));
  const degrees = cases.length - blocks.length - 1;
  const result = {
    effect: new Float64Array(genes),
    t: new Float64Array(genes),
    p: new Float64Array(genes).fill(1),
  };
  if (information === 0 || degrees < 1) return result;

  const variances = new Float64Array(genes);
  const varying: number[] = [];
  for (const gene of among) {
    const start = gene * samples;
    let squares = 0;
    let product = 0;
    for (let index = 0; index < blocks.length; index++) {
      const block = blocks[index];
      const origin = values[start + block[0][0]];
      let total = 0;
      for (const members of block) {
        let value = 0;
        for (const sample of members) value += values[start + sample] - origin;
        value /= members.length;
        total += value;
        squares += value * value;
        product += value * (covariate[members[0]] - means[index]);
      }
      squares -= (total * total) / block.length;
    }
    if (!(squares > 0)) continue;
    varying.push(gene);
    result.effect[gene] = product / information;
    variances[gene] = Math.max(squares - (product * product) / information, 0) / degrees;
  }

  const prior = variancePrior(
    varying.map((gene) => variances[gene]),
    degrees,
  );
  const totalDegrees = Math.min(degrees + prior.degrees, degrees * varying.length);
  const ownShare = degrees / (degrees + prior.degrees);
  for (const gene of varying) {
    const moderated = ownShare * variances[gene] + (1 - ownShare) * prior.variance;
    result.t[gene] = result.effect[gene] * Math.sqrt(information / moderated);
    result.p[gene] = twoSidedP(result.t[gene], totalDegrees);
  }
  return result;
}

/** Each block's cases, and each case's samples. */
function blocksOf(covariate: ArrayLike<number>, design: Design): number[][][] {
  const groups = unitsOf(design, range(covariate.length)).map((members) => [
    ...group(members, (sample) => covariate[sample]).values(),
  ]);
  const unpaired = groups.filter((cases) => cases.length === 1).flat();
  return [
    ...groups.filter((cases) => cases.length > 1),
    ...group(unpaired, ([sample]) => design.blocks?.[sample]).values(),
  ];
}

/** Matches the mean and variance of the log variances to those of a scaled F distribution. */
export function variancePrior(variances: readonly number[], degrees: number): VariancePrior {
  const least = LEAST_VARIANCE_SHARE * (median(variances) || 1);
  const floored = variances.map((value) => Math.max(value, least));
  if (floored.length < 2) return { variance: floored[0] ?? 1, degrees: 0 };
  const logs = floored.map(Math.log);
  const excess = (variance(logs) ?? 0) - trigamma(degrees / 2);
  if (excess <= 0) return { variance: mean(floored) ?? 1, degrees: Infinity };
  const half = inverseTrigamma(excess);
  const centre = (mean(logs) ?? 0) + Math.log(degrees / 2) - digamma(degrees / 2);
  return { variance: Math.exp(centre + digamma(half) - Math.log(half)), degrees: 2 * half };
}

/** Newton's method on 1 / trigamma, which is nearly linear. Trigamma is ζ(2, x), and its slope -2 ζ(3, x). */
function inverseTrigamma(target: number): number {
  let root = 0.5 + 1 / target;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const value = trigamma(root);
    const change = (value * (1 - value / target)) / tetragamma(root);
    root += change;
    if (Math.abs(change) < NEWTON_TOLERANCE * root) break;
  }
  return root;
}
