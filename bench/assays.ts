// Verdicts on targeted panels, cycles, gaps and scaled counts whose truth is known: npx tsx bench/assays.ts [TABLES] [KIND]
import { mean, range } from "d3-array";
import { drawTable, judgeTable, TABLE_KINDS } from "./assay-tables.ts";

const [tables = "100", only = ""] = process.argv.slice(2);
/** A panel costs far more than the test, so only this share of the tables get one that the verdict does not need. */
const THOROUGH = 0.2;
const seeds = range(1, Number(tables) + 1);

for (const [name, kind] of Object.entries(TABLE_KINDS).filter(([own]) => own.includes(only))) {
  const few = seeds.slice(0, THOROUGH * seeds.length);
  const ofNoise = seeds.map((seed) => judgeTable(drawTable(kind, seed, false), seed, few.includes(seed)));
  const planted = few.map((seed) => judgeTable(drawTable(kind, seed, true), seed));
  const signals = (judged: typeof ofNoise): string =>
    `${judged.filter(({ verdict }) => verdict === "signal").length} of ${judged.length}`;
  console.log(
    JSON.stringify({
      kind: name,
      signalInNoise: signals(ofNoise),
      pBelowFivePercent: ofNoise.filter(({ p }) => p <= 0.05).length,
      errorInNoise: mean(ofNoise.slice(0, few.length), ({ error }) => error)?.toFixed(1),
      signalPlanted: signals(planted),
    }),
  );
}
