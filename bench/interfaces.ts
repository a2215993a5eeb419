// Times every way in, on a small synthetic table and on a large one: npx tsx bench/interfaces.ts [NAME...]
import { randomUUID } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { range, transpose } from "d3-array";
import { tell } from "../cli/exit.ts";
import { printTable } from "../cli/print-table.ts";
import { builtFile } from "../infra/package-files.ts";
import type { ScreenInput } from "../library/run-steps.ts";
import { MATRYOSHKA, SCREENING_STEPS, scratch } from "./command.ts";
import { measure } from "./measure.ts";
import { type S3Server, startS3Server } from "./s3-server.ts";
import { type Shape, writeSynthetic } from "./synthetic.ts";
import { quickest, readTable, timePapaparse, timeReader } from "./time-reader.ts";

type Timer = (table: string) => Promise<number>;
type Library = typeof import("../index.ts");
type Place = "folder" | "s3";

interface Way {
  shapes: Shape[];
  time: Timer;
  /** What it is a ratio to, on the large table. */
  reference?: Timer;
}

const wide = (samples: number, genes: number): Shape[] =>
  [genes, 10 * genes].map((genes) => ({ classes: [samples / 2, samples / 2], genes }));
/** Its classes overlap, so that an MNM takes a search. */
const tall = (samples: number, genes: number): Shape[] =>
  [samples, 10 * samples].map((samples) => ({ classes: [samples / 2, samples / 2], genes, signal: 1 }));
const ARRAYS = wide(40, 2000);
const COHORTS: Shape[] = [ARRAYS[0], { classes: [250, 150], genes: 20_000, signal: 0.02 }];
const COUNTS = COHORTS.map((shape) => ({ ...shape, counts: true }));
const STUDIES = 4;

const WAYS: Record<string, Way> = {
  csv: reader("genes in columns"),
  gzip: reader("genes in columns", { gzip: true }),
  "genes-in-rows": reader("genes in rows"),
  gct: reader("GCT"),
  arff: reader("ARFF"),
  arrow: reader("Arrow"),
  // A sheet has at most 16,384 columns.
  xlsx: { ...reader("xlsx"), shapes: wide(40, 1000) },
  "series-matrix": reader("series matrix"),
  soft: reader("SOFT DataSet"),
  "soft-family": reader("SOFT family"),
  catalog: { shapes: COHORTS, time: async (table) => (await measure([...MATRYOSHKA, "catalog", table])).seconds },
  panels: { shapes: COHORTS, time: fresh("run", "--steps", "panels") },
  "panels-of-counts": { shapes: COUNTS, time: fresh("run", "--steps", "panels") },
  replicate: { shapes: COHORTS, time: timeReplicate },
  chance: { shapes: COHORTS, time: fresh("run", "--steps", "chance") },
  holdout: { shapes: COHORTS, time: fresh("run", "--steps", "holdout") },
  mnm: { shapes: tall(100, 5), time: fresh("run", "--steps", "mnm") },
  models: { shapes: tall(20, 5), time: fresh("models") },
  compare: { shapes: ARRAYS, time: fresh("compare") },
  diagnose: { shapes: ARRAYS, time: fresh("diagnose") },
  run: { shapes: ARRAYS, time: async (table) => (await screened("folder", table)).seconds },
  status: { shapes: ARRAYS, time: afterRun("folder", () => ["status"]) },
  export: { shapes: ARRAYS, time: afterRun("folder", () => ["export", "--out", scratch()]) },
  predict: { shapes: COHORTS, time: afterPanels((table) => ["predict", table, "--out", scratch()]) },
  prune: { shapes: COHORTS, time: afterPanels(() => ["prune", "--keep", "0", "--yes"]) },
  "run-s3": { shapes: ARRAYS, time: async (table) => (await screened("s3", table)).seconds },
  "status-s3": { shapes: ARRAYS, time: afterRun("s3", () => ["status"]) },
  "export-s3": { shapes: ARRAYS, time: afterRun("s3", () => ["export", "--out", scratch()]) },
  screen: {
    shapes: ARRAYS,
    time: inLibrary(
      async ({ screen }, input) =>
        () =>
          screen(input),
    ),
  },
  judge: {
    shapes: COHORTS,
    time: inLibrary(
      async ({ judge }, input) =>
        () =>
          judge(input),
    ),
  },
  findPanel: {
    shapes: COHORTS,
    time: inLibrary(
      async ({ findPanel }, input) =>
        () =>
          findPanel(input),
    ),
  },
  scorePanel: {
    shapes: COHORTS,
    time: inLibrary(async ({ findPanel, scorePanel }, input) => {
      const { panel } = await findPanel(input);
      return async () => panel && scorePanel(panel.model, input);
    }),
  },
};

const runs = new Map<string, { store: string; seconds: number }>();
const tables = new Map<Shape, string>();
let s3: S3Server | undefined;

function reader(format: string, options = {}): Way {
  return { shapes: ARRAYS, time: (table) => timeReader(table, format, options), reference: timePapaparse };
}

/** The whole command, with an empty store. */
function fresh(command: string, ...flags: string[]): Timer {
  return (table) => timeCommand([command, table, ...flags, "--out", scratch()], scratch());
}

function afterRun(place: Place, args: (table: string) => string[]): Timer {
  return async (table) => timeCommand(args(table), (await screened(place, table)).store);
}

/** Screens a table, once for each kind of store. */
async function screened(place: Place, table: string): Promise<{ store: string; seconds: number }> {
  const earlier = runs.get(place + table);
  if (earlier) return earlier;
  if (place === "s3") s3 ??= await startS3Server(scratch());
  const store = place === "s3" ? `s3://bench/${randomUUID()}` : scratch();
  const run = { store, seconds: await timeCommand(["run", table, ...SCREENING_STEPS, "--out", scratch()], store) };
  runs.set(place + table, run);
  return run;
}

async function timeCommand(args: string[], store: string): Promise<number> {
  return (await measure([...MATRYOSHKA, ...args, "--store", store], s3?.env)).seconds;
}

function afterPanels(args: (table: string) => string[]): Timer {
  return async (table) => {
    const store = scratch();
    await timeCommand(["run", table, "--steps", "panels", "--out", scratch()], store);
    return timeCommand(args(table), store);
  };
}

/** The table's samples are dealt out among the studies, which therefore agree. */
async function timeReplicate(table: string): Promise<number> {
  const [header, ...lines] = (await readFile(table, "utf8")).trim().split("\n");
  const studies = range(STUDIES).map((study) => join(scratch(), `study${study}.csv`));
  for (const [study, path] of studies.entries()) {
    await writeFile(path, [header, ...lines.filter((_, line) => line % STUDIES === study), ""].join("\n"));
  }
  return timeCommand(["replicate", ...studies, "--out", scratch()], scratch());
}

/** `prepare` gives the call to time. */
function inLibrary(prepare: (library: Library, input: ScreenInput) => Promise<() => Promise<unknown>>): Timer {
  return async (table) => {
    const { columns, labels } = await readTable(table);
    return quickest(await prepare(await import(builtFile("index.js")), { rows: transpose<number>(columns), labels }));
  };
}

async function tableOf(shape: Shape): Promise<string> {
  const path = tables.get(shape) ?? join(scratch(), "synthetic.csv");
  if (!tables.has(shape)) await writeSynthetic(path, shape);
  tables.set(shape, path);
  return path;
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WAYS);
if (!names.every((name) => name in WAYS)) throw new Error(`Choose from ${Object.keys(WAYS).join(", ")}.`);

const rows = [];
for (const name of names) {
  tell(`Timing ${name}`);
  const { shapes, time, reference } = WAYS[name];
  const [small, large] = [await tableOf(shapes[0]), await tableOf(shapes[1])];
  const sizes = shapes.map(({ classes, genes }) => `${classes[0] + classes[1]} x ${genes}`).join(", ");
  rows.push({ name, sizes, small: await time(small), large: await time(large), reference: await reference?.(large) });
}
await s3?.stop();

printTable(
  {
    "Way in": ({ name }) => name,
    "Samples x genes": ({ sizes }) => sizes,
    "Small ms": ({ small }) => Math.round(1000 * small),
    "Large ms": ({ large }) => Math.round(1000 * large),
    Growth: ({ small, large }) => large / small,
    "Large / papaparse": ({ large, reference }) => reference && large / reference,
  },
  rows,
);
