import { min, sum } from "d3-array";
import { chiSquaredP, logGamma } from "../statistics/distributions.ts";
import { Z } from "../statistics/wilson.ts";
import type { Study, StudyArray } from "./study-array.ts";

/** Hedges' g: the first class's mean less the second's, in standard deviations within a class. */
export interface Effect {
  effect: number;
  variance: number;
}

export interface PooledEffect {
  effect: number;
  lower: number;
  upper: number;
  p: number;
  /** The variance of the true effects between studies, τ². */
  betweenVariance: number;
  /** I²: the percentage of the studies' differences that chance does not explain. */
  heterogeneity: number;
  /** Of Cochran's Q. */
  heterogeneityP: number;
}

/** Gives each of the contrast's genes' effect in this array, if it has the gene and that varies within a class. */
export function effectsIn({ columnOf, moments, sizes }: StudyArray): (gene: number) => Effect | undefined {
  const [first, second] = sizes;
  const degrees = first + second - 2;
  const correction =
    degrees > 1 ? Math.exp(logGamma(degrees / 2) - logGamma((degrees - 1) / 2)) / Math.sqrt(degrees / 2) : 0;
  return (gene) => {
    const column = columnOf[gene];
    if (column < 0 || correction === 0) return undefined;
    const within = (first * moments.firstVariances[column] + second * moments.secondVariances[column]) / degrees;
    if (!(within > 0)) return undefined;
    const effect = (correction * moments.differences[column]) / Math.sqrt(within);
    return { effect, variance: 1 / first + 1 / second + effect ** 2 / (2 * (first + second)) };
  };
}

/** A study's arrays may share samples, so together they are no more certain than the best of them. */
export function effectsInStudy(study: Study): (gene: number) => Effect | undefined {
  const ofArrays = study.map(effectsIn);
  if (ofArrays.length === 1) return ofArrays[0];
  return (gene) => {
    const effects = ofArrays.flatMap((effectOf) => effectOf(gene) ?? []);
    const variance = min(effects, (part) => part.variance);
    return variance === undefined ? undefined : { effect: weightedMean(effects, 0).effect, variance };
  };
}

/** DerSimonian and Laird's random-effects model, for two studies or more. */
export function poolEffects(effects: readonly Effect[]): PooledEffect {
  const fixed = weightedMean(effects, 0);
  const cochranQ = sum(effects, ({ effect, variance }) => (effect - fixed.effect) ** 2 / variance);
  const excess = Math.max(cochranQ - (effects.length - 1), 0);
  const betweenVariance =
    excess / (1 / fixed.variance - fixed.variance * sum(effects, ({ variance }) => variance ** -2));
  const { effect, variance } = weightedMean(effects, betweenVariance);
  const reach = Z * Math.sqrt(variance);
  return {
    effect,
    lower: effect - reach,
    upper: effect + reach,
    p: chiSquaredP(effect ** 2 / variance, 1),
    betweenVariance,
    heterogeneity: excess > 0 ? (100 * excess) / cochranQ : 0,
    heterogeneityP: chiSquaredP(cochranQ, effects.length - 1),
  };
}

function weightedMean(effects: readonly Effect[], betweenVariance: number): Effect {
  let [total, precision] = [0, 0];
  for (const { effect, variance } of effects) {
    total += effect / (variance + betweenVariance);
    precision += 1 / (variance + betweenVariance);
  }
  return { effect: total / precision, variance: 1 / precision };
}
