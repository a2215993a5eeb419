// What `catalog` promises beside what `run` then takes, with the default steps: npx tsx bench/estimates.ts [FLAG...]
import { join } from "node:path";
import { tell } from "../cli/exit.ts";
import { printTable } from "../cli/print-table.ts";
import { into, MATRYOSHKA, scratch } from "./command.ts";
import { measure } from "./measure.ts";
import { type Shape, writeSynthetic } from "./synthetic.ts";

const SHAPES: Shape[] = [
  { classes: [50, 50], genes: 4000, signal: 0 },
  { classes: [40, 80], genes: 25_000, signal: 0.03 },
  { classes: [120, 80], genes: 10_000, signal: 0.1 },
  { classes: [200, 200], genes: 6000, signal: 0 },
  { classes: [400, 300], genes: 6000, signal: 0.02 },
  { classes: [500, 500], genes: 3000, signal: 0.05 },
];

const flags = ["--json", ...process.argv.slice(2)];
const rows = [];
for (const shape of SHAPES) {
  const size = `${shape.classes[0] + shape.classes[1]} x ${shape.genes}`;
  tell(`Timing ${size}`);
  const table = join(scratch(), "table.csv");
  await writeSynthetic(table, shape);
  const { total } = JSON.parse((await measure([...MATRYOSHKA, "catalog", table, ...flags])).stdout);
  const { seconds } = await measure([...MATRYOSHKA, "run", table, ...flags, ...into(scratch())]);
  rows.push({ size, promised: Number(total.seconds), seconds });
}

printTable(
  {
    "Samples x genes": ({ size }) => size,
    "Estimate s": ({ promised }) => promised,
    "Taken s": ({ seconds }) => seconds,
    "Taken / estimate": ({ promised, seconds }) => seconds / promised,
  },
  rows,
);
