import { range } from "d3-array";
import type { ScreenInput } from "../library/run-steps.ts";
import type { TwoClassArray } from "../numerics/matrix.ts";
import { seededRandom } from "../numerics/random.ts";

export interface SyntheticShape {
  /** Patients in class 1 and in class 2. */
  n1: number;
  n2: number;
  genes: number;
  seed?: number;
  /** The first `planted` genes are `effect` standard deviations higher in class 1. */
  planted?: number;
  effect?: number;
  /** Samples from each patient. */
  replicates?: number;
}

/** How far a patient's replicates are apart, beside 1 between patients. */
const REPLICATE_SPREAD = 0.1;

/** Gaussian noise, with a class effect if one is planted. */
export function syntheticArray(shape: SyntheticShape): TwoClassArray & { patients: string[] } {
  const { n1, n2, genes, seed = 1, planted = 0, effect = 3, replicates = 1 } = shape;
  const random = seededRandom(seed, "synthetic");
  const normal = (): number =>
    Math.sqrt(-2 * Math.log(1 - random.uniform())) * Math.cos(2 * Math.PI * random.uniform());
  const samples = (n1 + n2) * replicates;
  const y = new Int8Array(samples).fill(1).fill(-1, n1 * replicates);
  const values = new Float64Array(samples * genes);
  for (let gene = 0; gene < genes; gene++) {
    for (let first = 0; first < samples; first += replicates) {
      const level = normal() + (gene < planted && y[first] > 0 ? effect : 0);
      for (let sample = first; sample < first + replicates; sample++) {
        values[gene * samples + sample] = level + (replicates > 1 ? REPLICATE_SPREAD * normal() : 0);
      }
    }
  }
  return { samples, genes, values, y, patients: Array.from(y, (_, sample) => `P${Math.floor(sample / replicates)}`) };
}

/** As the library takes it. Class 1 is "a". */
export function asInput({ samples, genes, values, y }: TwoClassArray): ScreenInput {
  const rows = range(samples).map((row) =>
    Float64Array.from({ length: genes }, (_, gene) => values[gene * samples + row]),
  );
  return { rows, labels: Array.from(y, (sign) => (sign > 0 ? "a" : "b")) };
}
