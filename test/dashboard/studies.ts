import { join } from "node:path";
import { expect } from "vitest";
import { matryoshka, readCsv, scratch } from "../support/command.ts";
import { writeTable } from "../support/tables.ts";
import { fromDisk, open, shows } from "./browser.ts";
import { table } from "./night.ts";

const GENES = ["HPN", "AMACR", "EGR1", "APC", "MET", "ALB"];
const SHAPE = { n1: 14, n2: 14, genes: 60, planted: 14 };
export const array = (dataset) => `${dataset}.tumour_vs_normal`;

/** Filled in by `runStudies`. */
export const run = {};

/** A small run with two studies of one question, published signatures, each kind of outcome, and arrays that confirm nothing. */
export async function runStudies() {
  const cwd = scratch();
  const write = (name, seed, settings, shape) =>
    writeTable(cwd, `${name}.csv`, table({ ...SHAPE, ...shape, seed }, { genes: GENES, prefix: name, ...settings }));
  const lower = (rows) => {
    for (const row of rows) row[4] = (30 - 2 * row[4]).toFixed(4);
  };
  const later = write("later", 9, { genes: [...GENES, "MLL2", "CDC2", "KLK3"], edit: lower });
  const followUp = { months: (row, sign) => 30 - 15 * sign + (row % 9), died: (row) => Number(row % 5 > 0) };
  const datasets = [
    {
      source: write("north", 1, { genes: [...GENES, "MLL2", "CDC2", "KLK3", "HPN"], edit: lower }),
      tissue: "Prostate",
      cohort: later,
    },
    { source: write("south", 2, { genes: [...GENES, "KMT2D", "CDK1"], edit: lower }), tissue: "Prostate" },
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
    { source: write("lives", 6, { genes: [], columns: followUp }), time: "months", event: "died" },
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
  const { status, stdout, stderr } = await matryoshka(["run", catalog, ...flags], { cwd });
  expect(status, stderr).toBe(0);
  Object.assign(run, { cwd, later, signatures, printed: stdout, out: join(cwd, "out") });
}

export async function openView(path, heading, settings) {
  const page = await open(`${fromDisk(run.out)}#/${path}`, settings);
  await shows(page, heading);
  return page;
}

export const csv = (dataset, file) => readCsv(run.out, "arrays", array(dataset), file);
