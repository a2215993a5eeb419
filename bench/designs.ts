// How often noise passes for a signal, and a real one is found, in each design: npx tsx bench/designs.ts [TABLES] [DESIGN]
import { range } from "d3-array";
import { SIGNIFICANCE } from "../methods/verdict/criteria.ts";
import { DESIGNS, planTable, tableOf } from "./study-designs.ts";

const [tables = "100", only = ""] = process.argv.slice(2);
/** Only whether p reaches 0.05 is asked. */
const shuffles = 999;
const KINDS = [
  { holds: "noise", count: Number(tables), effect: 0 },
  { holds: "a signal", count: Math.ceil(Number(tables) / 5), effect: 3 },
];

for (const [design, study] of Object.entries(DESIGNS).filter(([name]) => name.includes(only))) {
  for (const { holds, count, effect } of KINDS) {
    const tally = { design, holds, tables: count, significant: 0, signal: 0 };
    for (const seed of range(count)) {
      const { run } = await planTable(tableOf(study, 1000 + seed, effect));
      // Without a small p there is no signal, whatever the panel does.
      if (((await run({ steps: ["chance"], shuffles })).chanceP ?? 1) > SIGNIFICANCE) continue;
      tally.significant++;
      if ((await run({ steps: ["chance", "panels"], shuffles })).verdict === "signal") tally.signal++;
    }
    console.log(JSON.stringify(tally));
  }
}
