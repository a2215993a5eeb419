import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { randomLogNormal, randomNormal, randomPoisson } from "d3-random";
import { seededRandom } from "../numerics/random.ts";

export interface Shape {
  /** The size of each class. */
  classes: number[];
  genes: number;
  /** The share of genes that differ by class. */
  signal?: number;
  /** Small read counts, full of ties, in place of log-scale intensities. */
  counts?: boolean;
  seed?: number;
}

const FACTORS = 12;

/** Writes a seeded synthetic table in the CuMiDa layout. Its genes are correlated through a few shared factors. */
export async function writeSynthetic(path: string, shape: Shape): Promise<void> {
  const { classes, genes, signal = 0.15, counts, seed = 1 } = shape;
  const { uniform } = seededRandom(seed, "synthetic");
  const normal = randomNormal.source(uniform)();
  const spread = randomLogNormal.source(uniform)(-1, 0.4);
  const poisson = randomPoisson.source(uniform);
  const columns = Array.from({ length: genes }, () => ({
    level: 3 + 9 * uniform(),
    spread: spread(),
    loadings: Array.from({ length: FACTORS }, (_, factor) => normal() / (factor + 2)),
    effects: uniform() < signal ? classes.map((_, label) => Math.sign(label) * 1.1 * normal()) : undefined,
  }));

  function* lines(): Generator<string> {
    yield `samples,type,${columns.map((_, gene) => `g${gene + 1}_at`).join(",")}\n`;
    for (const [sample, label] of classes.flatMap((size, own) => Array<number>(size).fill(own)).entries()) {
      const factors = Array.from({ length: FACTORS }, normal);
      const values = columns.map(({ level, spread, loadings, effects }) => {
        const shared = loadings.reduce((sum, loading, factor) => sum + loading * factors[factor], 0);
        const value = level + spread * (shared + normal() + (effects?.[label] ?? 0));
        return counts ? poisson(2 ** (value - 5))() : value.toPrecision(15);
      });
      yield `S${sample + 1},${label === 0 ? "normal" : `tumour${label}`},${values.join(",")}\n`;
    }
  }
  await pipeline(lines, createWriteStream(path));
}
