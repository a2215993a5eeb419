/**
 * `npx tsx bench/answers.ts 100 --beside "node OTHER/dist/cli/main.js"`: `--steps chance,panels` on seeded tables of 20 to
 * 200 samples and 1,000 to 25,000 genes, evenly spread on a log scale. Every third holds read counts.
 */
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { program } from "commander";
import { print, printTable } from "../cli/print-table.ts";
import { seededRandom } from "../numerics/random.ts";
import { into, MATRYOSHKA, scratch } from "./command.ts";
import { type Measurement, measure } from "./measure.ts";
import { writeSynthetic } from "./synthetic.ts";

const SIGNALS = [0, 0.002, 0.02, 0.15];

program
  .argument("<tables>")
  .option("--seed <n>", "of the tables", "1")
  .option("--beside <command>", "another version to time")
  .option("--write <folder>", "only write the tables")
  .parse();
const { seed, beside, write } = program.opts();

const tables = write ?? scratch();
mkdirSync(tables, { recursive: true });
const random = seededRandom(Number(seed), "answers");
const between = (least: number, most: number): number => least * (most / least) ** random.uniform();
for (let place = 0; place < Number(program.args[0]); place++) {
  const samples = Math.round(between(20, 200));
  const smaller = Math.round(samples * between(0.3, 0.5));
  await writeSynthetic(join(tables, `table${place}.csv`), {
    classes: [smaller, samples - smaller],
    genes: Math.round(between(1000, 25_000)),
    signal: SIGNALS[place % SIGNALS.length],
    counts: place % 3 === 2,
    seed: Math.floor(between(1, 2 ** 30)),
  });
}
if (write) process.exit();

const runs: (Measurement & { name: string })[] = [];
for (const [name, command] of Object.entries({ This: MATRYOSHKA, Other: beside?.split(" ") })) {
  if (!command) continue;
  runs.push({ name, ...(await measure([...command, "run", tables, "--steps", "chance,panels", ...into(scratch())])) });
}
printTable<(typeof runs)[number]>(
  {
    Version: ({ name }) => name,
    Seconds: ({ seconds }) => seconds,
    "CPU s": ({ cpuSeconds }) => cpuSeconds,
    MB: ({ megabytes }) => Math.round(megabytes),
  },
  runs,
);
const ratio = (of: "seconds" | "cpuSeconds"): string => (runs[1][of] / runs[0][of]).toFixed(2);
if (beside) print(`${ratio("seconds")} times as fast by the clock, and ${ratio("cpuSeconds")} by CPU time.`);
