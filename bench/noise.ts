// How often noise passes for a signal, and a real one is found, beside each nuisance:
// npx tsx bench/noise.ts [TABLES] [NUISANCE]
import { range } from "d3-array";
import { SIGNIFICANCE } from "../discriminant/verdict/verdict.ts";
import { runSteps } from "../library/run-steps.ts";
import { NUISANCES, tableWith } from "./nuisances.ts";

const [tables = "100", only = ""] = process.argv.slice(2);
const GENES = 1000;
/** Patients in each class. */
const SIZES = [
  [20, 20],
  [12, 30],
  [30, 12],
  [15, 15],
] as const;
const SIGNALS = { noise: {}, signal: { planted: 10, effect: 2 } };

for (const [name, nuisance] of Object.entries(NUISANCES).filter(([name]) => name.includes(only))) {
  for (const [holds, signal] of Object.entries(SIGNALS)) {
    const tally = { nuisance: name, holds, tables: Number(tables), significant: 0, signal: 0 };
    for (const seed of range(tally.tables)) {
      const shape = { sizes: SIZES[seed % SIZES.length], genes: GENES, seed: 1000 + seed, ...signal };
      const { samples, values, y, batches } = tableWith(nuisance, shape);
      const rows = range(samples).map((sample) => range(GENES).map((gene) => values[gene * samples + sample]));
      const { figures } = await runSteps({ rows, labels: [...y], batches }, { steps: ["chance", "panels"] });
      if ((figures.chanceP ?? 1) <= SIGNIFICANCE) tally.significant++;
      if (figures.verdict === "signal") tally.signal++;
    }
    console.log(JSON.stringify(tally));
  }
}
