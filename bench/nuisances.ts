import { range } from "d3-array";
import { randomNormal, randomPoisson } from "d3-random";
import type { TwoClassArray } from "../numerics/matrix.ts";
import { seededRandom } from "../numerics/random.ts";

export interface Shape {
  /** Patients in class 1 and in class 2. */
  sizes: readonly [number, number];
  genes: number;
  seed: number;
  /** The first `planted` genes differ by `effect` standard deviations, in turn up and down. */
  planted?: number;
  effect?: number;
}

interface Nuisance {
  /** The genes' levels, as logarithms to base 2. */
  levels?: [least: number, most: number];
  /** Samples from each patient, and how far they are apart beside 1 between patients. */
  replicates?: [count: number, spread: number];
  /** This share of each class is in a batch of its own. */
  batchShare?: number;
  /** Class 1 is this many times as bright, and the values are not logged. */
  brighter?: number;
  isCounted?: boolean;
}

/** What else than the class can make samples differ. */
export const NUISANCES = {
  none: {},
  "1.6 times the depth": { brighter: 1.6, isCounted: true },
  "5 times the depth, faint genes": { brighter: 5, isCounted: true, levels: [-4, 10] },
  "1.4 times the brightness": { brighter: 1.4 },
  "85% in a batch of its own": { batchShare: 0.85 },
  "70% in a batch of its own": { batchShare: 0.7 },
  "each row twice": { replicates: [2, 0] },
  "3 close replicates": { replicates: [3, 0.2] },
  "3 noisy replicates": { replicates: [3, 0.6] },
} satisfies Record<string, Nuisance>;

const GENE_SPREAD = 0.5;
const BATCH_SPREAD = 0.4;
const BRIGHTNESS_SPREAD = 0.15;

/** A synthetic expression table. `depths` are the samples' true brightness. */
export function tableWith(nuisance: Nuisance, shape: Shape): TwoClassArray & { batches?: number[]; depths: number[] } {
  const { levels: [least, most] = [4, 11], replicates: [copies, spread] = [1, 0], batchShare, brighter } = nuisance;
  const { sizes, genes, seed, planted = 0, effect = 3 } = shape;
  const { uniform } = seededRandom(seed, "nuisances");
  const normal = randomNormal.source(uniform)();
  const poisson = randomPoisson.source(uniform);
  const rows = sizes.flatMap((size, label) =>
    range(size * copies).map((row) => ({ label, place: row / copies / size })),
  );
  const y = Int8Array.from(rows, ({ label }) => (label === 0 ? 1 : -1));
  const batches = batchShare ? rows.map(({ label, place }) => (place < batchShare ? label : 1 - label)) : undefined;
  const depths = rows.map(({ label }) => (label === 0 ? (brighter ?? 1) : 1) * 2 ** (BRIGHTNESS_SPREAD * normal()));
  const values = new Float64Array(rows.length * genes);
  for (let gene = 0, cell = 0; gene < genes; gene++) {
    const level = least + (most - least) * uniform();
    const difference = gene < planted ? effect * (-1) ** gene : 0;
    const batchEffect = BATCH_SPREAD * normal();
    for (let sample = 0, own = 0; sample < rows.length; sample++, cell++) {
      if (sample % copies === 0) own = normal() + (y[sample] > 0 ? difference : 0);
      const logged =
        level + GENE_SPREAD * (own + (spread && spread * normal())) + (batches?.[sample] ? batchEffect : 0);
      const value = brighter ? 2 ** logged * depths[sample] : logged;
      values[cell] = nuisance.isCounted ? poisson(value)() : value;
    }
  }
  return { samples: rows.length, genes, values, y, batches, depths };
}
