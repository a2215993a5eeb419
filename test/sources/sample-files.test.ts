import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { uploadAll, uploadsOf } from "../../activities/loading/upload.ts";
import { chooseAssay } from "../../catalog/choose-assay.ts";
import { expandSources } from "../../catalog/expand-sources.ts";
import { scratch } from "../support/command.ts";
import { syntheticCsv } from "../support/tables.ts";
import { load, newContext } from "./loading.ts";

const SAMPLES = ["S1", "S2", "S10", "T.1"];
const GENES = ["ENSG01", "ENSG02", "ENSG03"];
const countOf = (id, gene) => 100 * (SAMPLES.indexOf(id) + 1) + gene;
const tabs = (rows) => rows.map((row) => `${row.join("\t")}\n`).join("");
const body = (id, cells) => GENES.map((gene, row) => [gene, ...cells(countOf(id, row), row)]);
const sheetOf = (name = (id) => id) =>
  `sample,condition\n${SAMPLES.map((id) => `${name(id)},of ${id}\n`)
    .reverse()
    .join("")}`;

const htseq = (id) => tabs([...body(id, (count) => [count]), ["__no_feature", 9000], ["__ambiguous", 5]]);
const STAR_COUNTERS = ["N_unmapped", "N_multimapping", "N_noFeature", "N_ambiguous"].map((name) => [name, 7, 9e4, 9e4]);
const star = (strands) => (id) => tabs([...STAR_COUNTERS, ...body(id, (count) => strands(count, id))]);
const SALMON = ["Name", "Length", "EffectiveLength", "TPM", "NumReads"];
const salmon = (id) => tabs([SALMON, ...body(id, (count) => [900, 750.5, 1.5, `${count}.000`])]);
const RSEM = ["length", "effective_length", "expected_count", "TPM", "FPKM"];

function folderOf(files) {
  const folder = scratch();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

const forEachSample = (patterns) =>
  Object.fromEntries(
    Object.entries(patterns).flatMap(([pattern, write]) => SAMPLES.map((id) => [pattern.replace("*", id), write(id)])),
  );

async function loadFolder(files) {
  const entries = await expandSources([folderOf({ "samples.csv": sheetOf(), ...files })], {});
  expect(entries).toHaveLength(1);
  return load(entries[0]);
}

function expectCounts({ genes, rows, labels }) {
  const ids = labels.map((label) => label.replace("of ", ""));
  expect(ids.toSorted()).toEqual(SAMPLES.toSorted());
  expect(Object.fromEntries(genes.map((gene, row) => [gene, rows[row]]))).toEqual(
    Object.fromEntries(GENES.map((gene, row) => [gene, ids.map((id) => countOf(id, row))])),
  );
}

test.each(
  Object.entries({
    HTSeq: { "*.counts": htseq },
    "HTSeq, gzipped": { "*_htseq.txt.gz": (id) => gzipSync(htseq(id)) },
    "HTSeq with names": { "*.tsv": (id) => tabs(body(id, (count, row) => [`NAME${row}`, count])) },
    "a header and commas": { "*.csv": (id) => `gene_id,${id}\n${body(id, (count) => [count]).join("\n")}\n` },
    "genes in another order": {
      "*.txt": (id) => tabs(body(id, (count) => [count]).sort(() => (id === "S2" ? -1 : 1))),
    },
    "STAR, unstranded": {
      "*ReadsPerGene.out.tab": star((count) => [count, 60, 50]),
      "*SJ.out.tab": () => "chr1\t14830\t14969\t2\t2\t1\t3\t9\t38\n",
      "*Log.final.out": () => "Number of input reads |\t1000\n",
    },
    "STAR, forward": { "*_ReadsPerGene.out.tab": star((count) => [count + 1, count, 2]) },
    "STAR, reverse": { "*/ReadsPerGene.out.tab": star((count) => [count + 1, 2, count]) },
    "STAR, mixed libraries": { "*.tab": star((count, id) => (id === "S2" ? [count, 90, 2] : [count, 2, 90])) },
    salmon: { "*_quant/quant.sf": salmon, "*_quant/cmd_info.json": () => "{}" },
    "salmon's genes": { "*/quant.genes.sf": salmon, "*/quant.sf": () => tabs([SALMON, ["ENST01", 1, 1, 1, 1]]) },
    kallisto: {
      "*/abundance.tsv": (id) =>
        tabs([["target_id", "length", "eff_length", "est_counts", "tpm"], ...body(id, (count) => [9, 8, count, 0.5])]),
    },
    RSEM: {
      "*.genes.results": (id) =>
        tabs([["gene_id", "transcript_id(s)", ...RSEM], ...body(id, (count) => ["t1,t2", 9, 8, count, 0.5, 0.25])]),
      "*.isoforms.results": () =>
        tabs([
          ["transcript_id", "gene_id", ...RSEM],
          ["t1", "ENSG01", 9, 8, 1, 1, 1],
        ]),
    },
    featureCounts: {
      "*.txt": (id) =>
        tabs([
          ['# Program:featureCounts v2.0.1; Command:"featureCounts" "-a" "genes.gtf"'],
          ["Geneid", "Chr", "Start", "End", "Strand", "Length", `/bam/${id}.bam`],
          ...body(id, (count) => ["1;1", "5;50", "20;90", "+;+", 57, count]),
        ]),
      "*.txt.summary": (id) => `Status\t${id}.bam\nAssigned\t5\n`,
    },
    GDC: {
      "*/counts.tsv": (id) =>
        tabs([
          ["# gene-model: GENCODE v36"],
          ["gene_id", "gene_name", "gene_type", "unstranded", "stranded_first", "stranded_second", "tpm_unstranded"],
          ...STAR_COUNTERS.map(([name, ...counts]) => [name, "", "", ...counts, ""]),
          ...body(id, (count, row) => [`NAME${row}`, "protein_coding", count, 60, 50, 0.5]),
        ]),
    },
  }),
)("a folder from %s is one table of counts", async (_, patterns) => {
  expectCounts(await loadFolder(forEachSample(patterns)));
});

test.each([
  ["its file's name", "*.counts.txt", (id) => `${id}.counts.txt`],
  ["a part of it", "*_L001.counts.txt", (id) => `${id}_L001`],
  ["its folder", "*_quant/counts.txt", (id) => `${id}_quant`],
])("a sheet may name a sample by %s", async (_, pattern, name) => {
  expectCounts(await loadFolder({ ...forEachSample({ [pattern]: htseq }), "samples.csv": sheetOf(name) }));
});

test("the folder's only other table is its sheet, whatever its name", async () => {
  const [entry] = await expandSources(
    [folderOf({ ...forEachSample({ "*.txt": htseq }), "design.csv": sheetOf() })],
    {},
  );
  expectCounts(await load(entry));
});

test("a file that is cut off is named", async () => {
  const files = { ...forEachSample({ "*.txt": htseq }), "S2.txt": "ENSG01\t5\nENSG02\t6\n" };
  await expect(loadFolder(files)).rejects.toThrow(/S2\.txt: its genes are not those of S1\.txt: it lacks "ENSG03"/);
});

test.each([
  ["*/quant.sf", "S2/quant.sf", salmon],
  ["*.counts", "S2.counts", htseq],
])("an empty file among %s fails the table", async (pattern, name, write) => {
  const files = { ...forEachSample({ [pattern]: write }), [name]: "" };
  await expect(loadFolder(files)).rejects.toThrow(`${name}: the file is empty.`);
});

test("tables stay datasets of their own, beside or above the files of samples", async () => {
  const sources = async (files) => (await expandSources([folderOf(files)], {})).map(({ source }) => basename(source));
  const oneGene = syntheticCsv({ genes: 1 });
  expect(await sources({ "a.csv": oneGene, "b.csv": oneGene })).toEqual(["a.csv", "b.csv"]);
  expect(await sources({ "a.csv": oneGene, ...forEachSample({ "*/quant.sf": salmon }) })).toEqual(["a.csv"]);
  const beside = await sources({ "a.csv": oneGene, "samples.csv": sheetOf(), ...forEachSample({ "*.txt": htseq }) });
  expect(beside).toEqual([expect.stringMatching(/^matryoshka-test/), "a.csv"]);
});

test("a change to one sample's file is a new table in the same store", async () => {
  const folder = folderOf({ ...forEachSample({ "*.txt": htseq }), "samples.csv": sheetOf() });
  const [[entry], context] = [await expandSources([folder], {}), await newContext()];
  await load(entry, context);
  writeFileSync(join(folder, "S2.txt"), readFileSync(join(folder, "S2.txt"), "utf8").replace("200", "777"));
  expect((await load(entry, context)).rows[0]).toContain(777);
});

test("a worker that can't see the disk reads the folder from its uploads, and no other dataset's table", async () => {
  const files = { ...forEachSample({ "*.txt": htseq }), "samples.csv": sheetOf(), "whole.csv": syntheticCsv() };
  const [entries, context] = [await expandSources([folderOf(files)], {}), await newContext()];
  const uploads = uploadsOf(entries[0], await uploadAll(context.store, entries));
  expectCounts(await load(entries[0], { ...context, uploads, allowedPaths: [] }));
});

test("a tool's estimates are normalised as counts, though none is whole", async () => {
  const estimates = (id) => tabs([SALMON, ...body(id, (count) => [900, 750.5, 1.5, count + 0.37])]);
  const { stated, genes, rows } = await loadFolder(forEachSample({ "*/quant.sf": estimates }));
  const table = { samples: SAMPLES.length, genes: genes.length, values: Float64Array.from(rows.flat()) };
  expect(chooseAssay({ ...table, ids: genes, stated }, {})).toMatchObject({
    transform: "counts",
    assay: { basis: "source" },
  });
});
