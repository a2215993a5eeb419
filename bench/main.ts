import { cpus } from "node:os";
import { join } from "node:path";
import { program } from "commander";
import { sum } from "d3-array";
import { datasetName } from "../catalog/file-names.ts";
import { tell } from "../cli/exit.ts";
import { print, printTable } from "../cli/print-table.ts";
import { measureBaseline } from "./baseline.ts";
import { into, MATRYOSHKA, ONE_CORE, SCREENING_STEPS, scratch } from "./command.ts";
import { type Measurement, measure } from "./measure.ts";
import { type Shape, writeSynthetic } from "./synthetic.ts";

const SYNTHETIC: Record<string, Shape> = {
  "wide-12x54675": { classes: [6, 6], genes: 54_675 },
  "wide-30x54675": { classes: [14, 16], genes: 54_675 },
  "middling-90x12000": { classes: [30, 60], genes: 12_000 },
  "tall-240x3000": { classes: [120, 120], genes: 3000 },
  "counts-40x15000": { classes: [20, 20], genes: 15_000, counts: true },
  "noise-60x8000": { classes: [30, 30], genes: 8000, signal: 0 },
};
const REPEATS = 3;

program
  .description("Times the tables as one run, with an empty store and everything on one core, beside the baseline.")
  .argument("[table...]", "two-class tables in the CuMiDa layout (default: synthetic ones)")
  .option("--reuse-baseline", "take the baseline's times from an earlier run on this processor")
  .parse();

const tables = [...program.args];
for (const [name, shape] of tables.length === 0 ? Object.entries(SYNTHETIC) : []) {
  tables.push(join(scratch(), `${name}.csv`));
  await writeSynthetic(tables[tables.length - 1], shape);
}

/** The baseline takes the values as they are. */
const command = [...ONE_CORE, ...MATRYOSHKA, "run", ...tables, ...SCREENING_STEPS, "--transform", "none", "--json"];
const runs: Measurement[] = [];
while (runs.length < REPEATS) runs.push(await measure([...command, ...into(scratch())]));
const ours = runs.sort((first, second) => first.seconds - second.seconds)[REPEATS >> 1];
const { arrays }: { arrays: { dataset: string; sms: number; bgss: number }[] } = JSON.parse(ours.stdout);

const rows: { name: string; baseline: Measurement }[] = [];
for (const table of tables) {
  tell(`Timing the baseline on ${datasetName(table)}`);
  rows.push({
    name: datasetName(table),
    baseline: await measureBaseline(table, Boolean(program.opts().reuseBaseline)),
  });
}

printTable<(typeof rows)[number]>(
  {
    Table: ({ name }) => name,
    "SMs, BGSs": ({ name }) =>
      arrays.flatMap(({ dataset, sms, bgss }) => (dataset === name ? [sms, bgss] : [])).join(", "),
    "The baseline's": ({ baseline }) => ["sm", "bgs"].map((kind) => JSON.parse(baseline.stdout)[kind].sets).join(", "),
    "Baseline s": ({ baseline }) => baseline.seconds,
    "Baseline MB": ({ baseline }) => Math.round(baseline.megabytes),
  },
  rows,
);
const total = sum(rows, ({ baseline }) => baseline.seconds);
print(
  `\nThe baseline: ${total.toFixed(0)} s. Matryoshka: ${ours.seconds.toFixed(1)} s and ${Math.round(ours.megabytes)} MB.`,
);
print(`Ratio: ${(total / ours.seconds).toFixed(1)}. ${cpus()[0].model}, Node ${process.version}.`);
