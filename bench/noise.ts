// How often noise passes for a signal, and a real one is found, beside each nuisance:
// npx tsx bench/noise.ts [TABLES] [NUISANCE]
import { range } from "d3-array";
import { runSteps } from "../library/run-steps.ts";
import { SIGNIFICANCE } from "../methods/verdict/criteria.ts";
import type { Figures } from "../steps/index.ts";
import { NUISANCES, tableWith } from "./nuisances.ts";

const [tables = "100", only = ""] = process.argv.slice(2);
const GENES = 1000;
/** Only whether p reaches 0.05 is asked. */
const SHUFFLES = 999;
/** Patients in each class. */
const SIZES = [
  [20, 20],
  [12, 30],
  [30, 12],
  [15, 15],
] as const;
const KINDS = [
  { holds: "noise", count: Number(tables) },
  { holds: "a signal", count: Math.ceil(Number(tables) / 5) * 2, signal: { planted: 10, effect: 2 } },
];

for (const [name, nuisance] of Object.entries(NUISANCES).filter(([name]) => name.includes(only))) {
  for (const { holds, count, signal } of KINDS) {
    const tally = { nuisance: name, holds, tables: count, significant: 0, signal: 0 };
    for (const seed of range(count)) {
      const shape = { sizes: SIZES[seed % SIZES.length], genes: GENES, seed: 1000 + seed, ...signal };
      const { samples, values, y, batches } = tableWith(nuisance, shape);
      const rows = range(samples).map((sample) => range(GENES).map((gene) => values[gene * samples + sample]));
      const figuresOf = async (...steps: string[]): Promise<Figures> =>
        (await runSteps({ rows, labels: [...y], batches }, { steps, shuffles: SHUFFLES })).figures;
      // Without a small p there is no signal, whatever the panel does.
      if (((await figuresOf("chance")).chanceP ?? 1) > SIGNIFICANCE) continue;
      tally.significant++;
      if ((await figuresOf("chance", "panels")).verdict === "signal") tally.signal++;
    }
    console.log(JSON.stringify(tally));
  }
}
