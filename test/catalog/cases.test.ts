import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { expect, test } from "vitest";
import { loadEntry } from "../../activities/loading/load-entry.ts";
import { expandSources } from "../../catalog/expand-sources.ts";
import { newRunSchema } from "../../steps/options.ts";
import { keys } from "../../store/keys.ts";
import { memoryStore } from "../../store/memory-objects.ts";
import { readMatrix } from "../../store/read-matrix.ts";
import { namesCodec, selectionCodec } from "../../store/tables/array.ts";
import { localContext } from "../../tasks/context.ts";
import { scratch } from "../support/command.ts";

const FOLDER = join(import.meta.dirname, "fixtures/cases");
const FLAGS = Object.fromEntries(
  ["samples", "label", "patient", "transform"].map((name) => [name, { type: "string" }]),
);

async function load(args, steps = ["lsd", "sm", "cv", "holdout"]) {
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  const samples = values.samples && { samples: resolve(FOLDER, values.samples) };
  const [entry] = await expandSources([join(FOLDER, positionals[0])], { ...values, ...samples });
  const store = memoryStore();
  const context = { ...localContext(store), scratch: scratch(), run: "run", uploads: [], isOffline: true };
  const { arrays } = await loadEntry(entry, newRunSchema.parse({ steps }), context);
  const [{ classes, inputGenes, patients, array, isCounts, outcome }] = arrays;
  const { sampleIds, matrix } = await store.read(keys.selection(array), selectionCodec);
  return {
    arrays: arrays.length,
    outcome,
    n1: classes[0].size,
    n2: classes[1].size,
    genes: inputGenes,
    patients: patients && new Set(await store.read(keys.names(patients), namesCodec)).size,
    counts: isCounts,
    first_sample: sampleIds[0],
    first_gene: (await readMatrix(store, matrix)).geneIds()[0],
  };
}

const cases = JSON.parse(readFileSync(join(FOLDER, "cases.json"), "utf8"));

test.each(cases)("$name is read rightly", async ({ args, expect: { error, ...wanted } }) => {
  if (error) await expect(load(args)).rejects.toThrow(error);
  else expect(await load(args)).toMatchObject(wanted);
});

test.each([
  [["lsd", "sm", "chance", "panels"], "survival"],
  [["panels"], "survival"],
  [["lsd", "sm", "cv", "holdout"], undefined],
])("with the steps %j, the first array of a vital status beside its follow-up is of %s", async (steps, outcome) => {
  const args = ["class-copy-in-table.tsv", "--samples", "class-copy-in-table_sheet.csv"];
  expect(await load(args, steps)).toMatchObject({ arrays: 2, outcome });
});

test.each(["rna", "RNA.", "ＲＮＡ", ""])("a constant column with one cell spelt %j is still no class", async (cell) => {
  const sheet = join(scratch(), "sheet.csv");
  writeFileSync(sheet, readFileSync(join(FOLDER, "constant-type_sheet.csv"), "utf8").replace("RNA", cell));
  expect(await load(["logs8.tsv", "--samples", sheet])).toMatchObject({ n1: 4, n2: 4 });
});
