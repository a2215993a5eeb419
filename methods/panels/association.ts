import { sum } from "d3-array";
import { effectsOf, type Target } from "../outcomes/target.ts";
import { chiSquaredP } from "../statistics/distributions.ts";

/** How one number a sample goes with the outcome, by the score test. For two classes, the effect is half of their gap. */
export function associationOf(
  target: Target,
  values: ArrayLike<number>,
): { effects: number[]; spread: number; z: number; p: number } {
  const weighted = (of: (value: number) => number): number =>
    sum(target.weights, (weight, sample) => (weight > 0 ? weight * of(values[sample]) : 0));
  const middle = weighted((value) => value);
  const spread = Math.sqrt(weighted((value) => (value - middle) ** 2));
  const effects = effectsOf(target, (sample) => values[sample] - middle);
  const z = (Math.hypot(...effects) * Math.sqrt(target.size)) / spread || 0;
  return { effects, spread, z, p: chiSquaredP(z * z, effects.length) };
}
