// Times the banknotes, from start to exit with an empty store, beside one empty workflow: npx tsx bench/start-up.ts
import { symlink, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { bundleWorkflowCode, DefaultLogger } from "@temporalio/worker";
import { median, range } from "d3-array";
import { build } from "esbuild";
import { tell } from "../cli/exit.ts";
import { printTable } from "../cli/print-table.ts";
import { findProgram, TEMPORAL } from "../infra/programs.ts";
import { into, MATRYOSHKA, SCREENING_STEPS, scratch } from "./command.ts";
import { type Measurement, measure } from "./measure.ts";

const REPEATS = 5;
const BANKNOTES = [...MATRYOSHKA, "run", "examples/swiss_banknote.csv"];

/** Builds the reference into plain JavaScript, and gives its command. */
async function buildReference(): Promise<string[]> {
  const folder = scratch();
  const [outfile, codePath] = [join(folder, "main.mjs"), join(folder, "workflow.js")];
  const entryPoints = ["bench/empty-workflow/main.ts"];
  await build({ entryPoints, outfile, bundle: true, format: "esm", platform: "node", packages: "external" });
  await symlink(resolve("node_modules"), join(folder, "node_modules"));
  const workflowsPath = resolve("bench/empty-workflow/workflow.ts");
  await writeFile(codePath, (await bundleWorkflowCode({ workflowsPath, logger: new DefaultLogger("WARN") })).code);
  return [process.execPath, outfile, await findProgram(TEMPORAL, tell), codePath];
}

const reference = await buildReference();
const repeated = into(scratch());
// This also leaves the compiled code that any later start finds.
await measure([...BANKNOTES, ...repeated]);
const rows = Object.entries({
  "One empty workflow": () => reference,
  "Banknotes, default steps": () => [...BANKNOTES, ...into(scratch())],
  "Banknotes, lsd,sm,bgs,cv": () => [...BANKNOTES, ...SCREENING_STEPS, ...into(scratch())],
  "Banknotes, repeated": () => [...BANKNOTES, ...repeated],
  "--version": () => [...MATRYOSHKA, "--version"],
}).map(([name, command]) => ({ name, command, runs: [] as Measurement[] }));
type Row = (typeof rows)[number];

// In turns, so that a busy moment costs each of them alike.
for (const _ of range(REPEATS)) for (const { command, runs } of rows) runs.push(await measure(command()));

const middle = ({ runs }: Row, figure: "seconds" | "megabytes"): number => median(runs, (run) => run[figure]) ?? 0;
printTable<Row>(
  {
    [`Median of ${REPEATS}`]: ({ name }) => name,
    Seconds: (row) => middle(row, "seconds"),
    Ratio: (row) => middle(row, "seconds") / middle(rows[0], "seconds"),
    MB: (row) => Math.round(middle(row, "megabytes")),
  },
  rows,
);
