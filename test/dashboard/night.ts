import { join } from "node:path";
import Papa from "papaparse";
import { expect } from "vitest";
import { syntheticArray } from "../../bench/synthetic-array.ts";
import { writeExport } from "../../report/export/write-export.ts";
import { listRuns, runReader } from "../../report/run-reader.ts";
import { openStore } from "../../store/store.ts";
import { example, matryoshka, readCsv, scratch } from "../support/command.ts";
import { writeTable } from "../support/tables.ts";
import { columnOf, fromDisk, open, serve, shows } from "./browser.ts";

export const MARKUP = {
  dataset: `</script><img src=x onerror="alert(1)">'`,
  classes: [`<b>"ill"</b>`, "</title><!-- &amp; $&"],
  gene: "<svg onload=alert(1)>(",
  sample: "</script>,\"'",
};
export const LONG_NAME = "a_table_with_a_name_of_47_characters_in_all";
export const LONG_ID = "a_sample_whose_id_differs_only_at_the_end_";
export const LIVER = "liver.tumour_vs_normal";
export const NOISE = "noise.tumour_vs_normal";
export const CONFOUNDED = "confounded.tumour_vs_normal";
export const LUNG = "lung.metastatic_vs_normal";
export const OVERVIEW = /7 of 8 arrays finished, and 5 hold a signal/;
export const SOURCES = ["one file", "a folder", "the server"];

const SYMBOLS = ["EGR1", "APC", "MET", "CDK10", "KRT19", "TP53BP1", "ALB", "EGFR"];
const GENE_LIMIT = 1800;

/** A synthetic table. Its first genes are the planted ones. `edit` changes the rows, after `columns` were put in. */
export function table(shape, settings = {}) {
  const { classes = ["tumour", "normal"], genes = SYMBOLS, prefix = "S", columns = {}, edit } = settings;
  const { samples, values, y } = syntheticArray(shape);
  const names = Array.from({ length: shape.genes }, (_, gene) => genes[gene] ?? `g${gene + 1}`);
  const rows = Array.from(y, (sign, row) => [
    `${prefix}${row + 1}`,
    classes[sign > 0 ? 0 : 1],
    ...Object.values(columns).map((cell) => cell(row, sign)),
    ...names.map((_, gene) => (8 + values[gene * samples + row]).toFixed(4)),
  ]);
  edit?.(rows);
  return Papa.unparse([["samples", "type", ...Object.keys(columns), ...names], ...rows]);
}

/** Filled in by `runNight`. */
export const night = { urls: {} };

/** A small night's run, with an array of each kind that the dashboard must show. */
export async function runNight() {
  const cwd = scratch();
  const write = (name, ...rest) => writeTable(cwd, `${name}.csv`, table(...rest));
  const planted = { n1: 16, n2: 16, genes: 120, planted: 30 };
  const probes = Array.from({ length: planted.genes }, (_, gene) => `p${gene + 1}_at`);
  const annotation = ["EGR1", ...SYMBOLS].map((symbol, gene) => `${probes[gene]},${symbol}`);
  const lung = {
    classes: ["metastatic", "normal"],
    genes: probes,
    prefix: LONG_ID,
    columns: { batch: (row) => `run${row % 2}`, smoker: (row) => (row < 15 ? "yes" : "no") },
    edit: (rows) => rows[6].splice(4, planted.genes, ...rows[4].slice(4)),
  };
  const markup = {
    classes: MARKUP.classes,
    genes: [MARKUP.gene],
    edit: ([first]) => first.splice(0, 2, MARKUP.sample, MARKUP.classes[1]),
  };
  const datasets = [
    {
      source: write("liver", planted),
      tissue: "Liver",
      accession: "GSE1",
      cohort: write("later", { ...planted, seed: 9 }),
    },
    { source: write("hepatoma", { ...planted, seed: 5 }), tissue: "Liver" },
    {
      source: write("lung", { ...planted, seed: 2, effect: 4 }, lung),
      annotation: writeTable(cwd, "probes.csv", ["id,symbol", ...annotation].join("\n")),
      tissue: "Lung",
      setAside: [`${LONG_ID}2`],
    },
    {
      source: write(
        "noise",
        { n1: 6, n2: 6, genes: GENE_LIMIT + 5, seed: 3 },
        { genes: { [GENE_LIMIT + 1]: "BRCA1" } },
      ),
    },
    { source: write("confounded", { ...planted, seed: 6 }, { columns: { batch: (_, sign) => `run${sign + 1}` } }) },
    { source: example("iris.csv"), classes: ["versicolor", "virginica"] },
    {
      source: write("markup", { ...planted, planted: 60, seed: 4 }, markup),
      name: MARKUP.dataset,
      tissue: MARKUP.classes[0],
    },
    { source: writeTable(cwd, `${LONG_NAME}.csv`, "samples,type,g1\nS1,tumour,1\n") },
  ];
  const catalog = writeTable(cwd, "night.json", JSON.stringify({ datasets }));
  const { status, stdout, stderr } = await matryoshka(["run", catalog, "--genes", String(GENE_LIMIT)], { cwd });
  expect(status, stderr).toBe(1);
  const store = await openStore(join(cwd, ".matryoshka"));
  Object.assign(night, { cwd, printed: stdout, out: join(cwd, "out"), store, run: (await listRuns(store))[0] });
  night.urls["one file"] = fromDisk(night.out);
  night.urls["a folder"] = fromDisk(await exportToFolder());
  night.urls["the server"] = `${(await serve([], { cwd })).url}runs/${night.run}/`;
}

/** The export as a large run has it, with its data in a folder. */
export async function exportToFolder() {
  const out = scratch();
  await writeExport(night.store, await (await runReader(night.store, night.run))(), out, 0);
  return out;
}

/** Opens a view of the night's run, and waits for its heading. */
export async function openView(path, heading, { source = "one file", ...settings } = {}) {
  const page = await open(`${night.urls[source]}#/${path}`, settings);
  await shows(page, heading);
  return page;
}

export const csv = (array, file) => readCsv(night.out, "arrays", array, file);
export const summaryOf = (array) => readCsv(night.out, "summary.csv").find((row) => row.array === array);
export const arraysOf = (page) => columnOf(page, "Arrays", "Array");
