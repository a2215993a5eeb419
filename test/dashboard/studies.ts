import { join } from "node:path";
import { expect } from "vitest";
import { geoStandIn } from "../find/geo-stand-in.ts";
import { study } from "../find/studies.ts";
import { example, matryoshka, readCsv, scratch } from "../support/command.ts";
import { writeTable } from "../support/tables.ts";
import { fromDisk, open, shows } from "./browser.ts";
import { table } from "./night.ts";

const GENES = ["HPN", "AMACR", "EGR1", "APC", "MET", "ALB"];
const SHAPE = { n1: 14, n2: 14, genes: 60, planted: 14 };
export const array = (dataset) => `${dataset}.tumour_vs_normal`;

/** Filled in by `runStudies`. */
export const run = {};

/**
 * A small run with two studies of one question, published signatures, each kind of outcome, a search of GEO, and arrays
 * that confirm nothing. And one of the analyses of a small table, and `runOthers`.
 */
export async function runStudies() {
  const cwd = scratch();
  const write = (name, seed, settings, shape) =>
    writeTable(cwd, `${name}.csv`, table({ ...SHAPE, ...shape, seed }, { genes: GENES, prefix: name, ...settings }));
  const lower = (rows) => {
    for (const row of rows) row[4] = (30 - 2 * row[4]).toFixed(4);
  };
  const later = write("later", 9, { genes: [...GENES, "MLL2", "CDC2", "KLK3"], edit: lower });
  const followUp = { months: (row, sign) => 30 - 15 * sign + (row % 9), died: (row) => Number(row % 5 > 0) };
  function untidy(rows) {
    rows[6].splice(3, SHAPE.genes, ...rows[4].slice(3));
    rows[0][1] = "normal";
    for (const row of rows.slice(8, 10)) row.fill("", 3, 9);
  }
  const survival = { time: "months", event: "died", contrast: "Outlook" };
  const lasting = write("lasting", 10, { genes: [], columns: followUp });
  const datasets = [
    {
      source: write("north", 1, { genes: [...GENES, "MLL2", "CDC2", "KLK3", "HPN"], edit: lower }),
      tissue: "Prostate",
      cohort: later,
    },
    { source: write("south", 2, { genes: [...GENES, "KMT2D", "CDK1"], edit: lower }), tissue: "Prostate" },
    {
      source: write("untidy", 11, {
        genes: [],
        columns: { age: (row, sign) => 55 + 9 * sign + (row % 5) },
        edit: untidy,
      }),
    },
    {
      source: write("chosen", 3, { genes: ["TP63"] }, { planted: 1, effect: 6 }),
      preselected: true,
      tissue: "Bladder",
    },
    { source: write("batched", 4, { columns: { batch: (_, sign) => `run${sign + 1}` } }), cohort: later },
    {
      source: write("noise", 5, { columns: { group: (_, sign) => (sign > 0 ? "Tumour" : "Normal") } }, { planted: 0 }),
      label: "type",
    },
    { source: write("lives", 6, { genes: [], columns: followUp }), ...survival, cohort: lasting },
    { source: lasting, ...survival },
    {
      source: write("doses", 7, { genes: [], columns: { dose: (row, sign) => 20 + 5 * sign + (row % 7) / 2 } }),
      label: "dose",
    },
    {
      source: write("kinds", 8, {
        genes: [],
        edit: (rows) => rows.filter((_, row) => row % 3 === 0).map((row) => row.splice(1, 2, "other", "20.5")),
      }),
      pairings: ["together"],
    },
  ];
  const lists = ["One_UP\t\tAMACR", "Both_UP\t\tHPN\tAMACR", "Both_DN\t\tEGR1", "Absent\t\tBRCA1\tBRCA2\tHPN"];
  const signatures = writeTable(cwd, "published.gmt", lists.join("\n"));
  const catalog = writeTable(cwd, "studies.json", JSON.stringify({ datasets }));
  const flags = ["--signatures", signatures, "--max-sets", "3", "--threads", "1"];
  const geo = await geoStandIn([study(1), study(2, "sarcoidosis")]);
  const pair = [example("iris.csv"), "--classes", "versicolor,virginica", "--folds", "3", "--repeats", "1"];
  const [screen, analyses] = await Promise.all([
    matryoshka(["run", catalog, "find:tuberculosis", ...flags], { cwd, env: geo.env }),
    matryoshka(["run", ...pair, "--steps", "models,compare,diagnose", "--threads", "1"]),
  ]).finally(geo.close);
  for (const { status, stderr } of [screen, analyses]) expect(status, stderr).toBe(0);
  const outs = { out: join(cwd, "out"), analyses: join(analyses.cwd, "out") };
  Object.assign(run, { cwd, later, signatures, printed: screen.stdout, ...outs, ...(await runOthers()) });
}

/** Several classes and a number across studies and on a cohort, a swapped study, cycles with gaps, and refitted sets. */
async function runOthers() {
  const cwd = scratch();
  const write = (name, seed, settings, shape) =>
    writeTable(cwd, `${name}.csv`, table({ ...SHAPE, ...shape, seed }, { genes: [], prefix: name, ...settings }));
  function threeKinds(rows) {
    for (const row of rows.filter((_, place) => place % 3 === 0)) row.splice(1, 2, "other", "20.5");
  }
  function gaps(rows) {
    for (const [place, row] of rows.slice(0, 14).entries()) row[2 + place] = "";
  }
  const dose = (row, sign) => 20 + 5 * sign + (row % 7) / 2;
  const kinds = [1, 2].map((seed) => write(`kinds${seed}`, seed, { edit: threeKinds }));
  const doses = [3, 4].map((seed) => write(`doses${seed}`, seed, { columns: { dose } }));
  const colon = [
    write("east", 5),
    write("west", 6),
    write("turned", 7, { classes: ["normal", "tumour"] }, { effect: 9 }),
  ];
  const datasets = [
    { source: kinds[0], contrast: "Kind", pairings: ["together"], cohort: kinds[1] },
    { source: kinds[1], contrast: "Kind", pairings: ["together"] },
    { source: doses[0], contrast: "Dose", label: "dose", cohort: doses[1] },
    { source: doses[1], contrast: "Dose", label: "dose" },
    ...colon.map((source) => ({ source, contrast: "Colon" })),
    { source: write("cycles", 8, { edit: gaps }), values: "ct" },
  ];
  const catalog = writeTable(cwd, "others.json", JSON.stringify({ datasets }));
  const steps = "lsd,sm,bgs,cv,intervals,compare,survey,chance,panels,ward,replication";
  const flags = ["--steps", steps, "--sets", "sm", "--max-sets", "2", "--ward-sets", "sm1", "--threads", "1"];
  const { status, stdout, stderr } = await matryoshka(["run", catalog, ...flags], { cwd });
  expect(status, stderr).toBe(0);
  return { others: join(cwd, "out"), printedOfOthers: stdout };
}

export async function openView(path, heading, settings) {
  const page = await open(`${fromDisk(run.out)}#/${path}`, settings);
  await shows(page, heading);
  return page;
}

export const csv = (dataset, file) => readCsv(run.out, "arrays", array(dataset), file);
