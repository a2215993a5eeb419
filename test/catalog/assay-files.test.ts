import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { readCharacteristics } from "../../catalog/formats/characteristics.ts";
import { lines, read, refusal } from "./reading.ts";

const IDS = ["A1", "A2", "A3", "B1", "B2", "B3"];
const GENES = ["TP53", "ESR1", "CD19", "MX1", "ACTB", "KRAS", "EGFR", "MYC"];
const sheetOf = (ids) => lines([["sample", "condition"], ...ids.map((id, at) => [id, at < 3 ? "tumor" : "normal"])]);
const samples = sheetOf(IDS);
const valuesOf = (gene, more = 0) =>
  IDS.map((_, sample) => 100 + 37 * gene + ((sample * sample * 11 + gene) % 53) + more);
const CLEAN = {
  genes: GENES,
  values: GENES.flatMap((_, gene) => valuesOf(gene)),
  labels: IDS.map((id) => (id < "B" ? "tumor" : "normal")),
};
const table = (header, rowOf, more = []) => lines([...header, ...GENES.map(rowOf), ...more], "\t");

async function expectClean(content, options) {
  const dataset = await read(content, { samples, ...options });
  expect({ genes: dataset.genes, values: [...dataset.values], labels: dataset.labels }).toEqual(CLEAN);
  return dataset;
}

describe("rows that the file marks", () => {
  test.each([
    ["Code Class", "Endogenous1", ["Positive", "Negative", "SpikeIn", "Ligation"]],
    ["ControlType", "0", ["1", "-1"]],
    ["Potential contaminant", "", ["+"]],
    ["is_decoy", "FALSE", ["TRUE"]],
    ["category", "main", ["control->affx", "Negative control", "normgene->intron"]],
    ["EG.IsDecoy", "False", ["True"]],
    ["target_decoy", "target", ["decoy"]],
    ["Decoy/Contaminant/Target", "T", ["D", "C"]],
  ])("in %s are no genes", async (name, usual, marks) => {
    const controls = marks.map((mark, at) => [`X${at}`, ...valuesOf(20 + at), mark]);
    const content = table([["gene", ...IDS, name]], (gene, at) => [gene, ...valuesOf(at), usual], controls);
    expect((await expectClean(content)).notes.join()).toMatch(/marks them as no genes: "X0"/);
    expect((await read(content, { samples, asGenes: ["X0"] })).genes).toEqual([...GENES, "X0"]);
  });

  test("are found below the rows that show the layout", async () => {
    const rows = Array.from({ length: 300 }, (_, at) => [`P${10000 + at}`, ...valuesOf(at), at > 297 ? "+" : ""]);
    const { genes } = await read(lines([["Protein IDs", ...IDS, "Reverse"], ...rows], "\t"), { samples });
    expect(genes).toHaveLength(298);
  });

  test("in their ids are no genes", () =>
    expectClean(
      table(
        [["gene", ...IDS]],
        (gene, at) => [gene, ...valuesOf(at)],
        ["REV__P1", "CON__P2", "POS_A(128)"].map((id) => [id, ...valuesOf(9)]),
      ),
    ));

  test.each(["strand", "regulation type"])("do not include a %s that is positive or negative", (name) =>
    expectClean(
      table([["gene", name, ...IDS]], (gene, at) => [gene, at % 2 ? "positive" : "negative", ...valuesOf(at)]),
    ),
  );

  test.each([
    ["Category", "Cell cycle control"],
    ["Category", "Control of growth"],
    ["regulation type", "negative"],
  ])("do not include a gene whose %s is %s", (name, value) =>
    expectClean(table([["gene", name, ...IDS]], (gene, at) => [gene, at === 2 ? value : "other", ...valuesOf(at)])),
  );

  test("as a total, where their kind should stand, are no genes", () =>
    expectClean(
      table([["CodeClass", "Name", ...IDS]], (gene, at) => ["Endogenous", gene, ...valuesOf(at)], [
        ["Total", "", ...valuesOf(50)],
      ]),
    ));

  test("as housekeeping are genes, and a targeted panel's reference", async () => {
    const kind = (gene) => (gene === "ACTB" ? "Housekeeping" : "Endogenous");
    const { stated } = await expectClean(
      table([["CodeClass", "Name", ...IDS]], (gene, at) => [kind(gene), gene, ...valuesOf(at)]),
    );
    expect(stated).toMatchObject({ referenceGenes: ["ACTB"], isTargeted: true });
  });
});

describe("values before the ids", () => {
  const names = IDS.map((id) => `Intensity ${id}`);
  const row = (gene, at) => [...valuesOf(at), at + 3, gene, `the protein of ${gene}`];
  test.each([
    ["plain names", [[...names, "Peptides", "Accession", "Description"]]],
    ["types before the names", [[...names, "N: Peptides", "T: Protein IDs", "T: Protein names"]]],
    [
      "a row of types",
      [
        [...names, "Peptides", "Protein IDs", "Protein names"],
        ["#!{Type}E", ..."EEEEENTT"],
      ],
    ],
  ])("with %s keep the first sample", (_, header) => expectClean(table(header, row)));

  test("take their classes from Perseus' groups", () => {
    const groups = ["#!{C:Group}tumor", ...CLEAN.labels.slice(1), "", "", ""];
    const header = [[...names, "Peptides", "Protein IDs", "Protein names"], ["#!{Type}E", ..."EEEEENTT"], groups];
    return expectClean(table(header, row), { samples: undefined });
  });
});

describe("several measures of each sample", () => {
  const measured = (taken, ...others) =>
    table(
      [["gene", ...[...others, taken].flatMap((form) => IDS.map((id) => form.replace("#", id))), "Score"]],
      (gene, at) => [gene, ...others.flatMap((_, other) => valuesOf(at, 7 + other)), ...valuesOf(at), at + 0.5],
    );

  test.each([
    ["LFQ intensity #", "Intensity #", "MS/MS count #", "Sequence coverage # [%]", "iBAQ #"],
    ["Intensity #", "Peptides #", "Razor + unique peptides #"],
    ["# MaxLFQ Intensity", "# Spectral Count", "# Intensity"],
    ["#.AVG_Beta", "#.Intensity", "#.Signal_A"],
    ["#_count", "#_normalized_count", "#_FPKM"],
    ["#.NumReads", "#.TPM"],
    ["#_signal", "#_flag"],
  ])("give %s", (...forms) => expectClean(measured(...forms)));

  test("that are unknown are asked about, and --measure chooses", async () => {
    const content = measured("# area", "# height");
    expect(await refusal(content, { samples })).toMatch(/"A1 height", "A1 area".*--measure/);
    await expectClean(content, { measure: "area" });
    await expectClean(measured("Intensity #", "LFQ intensity #"), { measure: "Intensity" });
  });

  test("may name their samples by number alone", () =>
    expectClean(
      measured("LFQ intensity #", "Peptides #").replace(/ [AB]\d\t/g, (id) => ` ${IDS.indexOf(id.trim()) + 1}\t`),
      { samples: sheetOf([1, 2, 3, 4, 5, 6]) },
    ));

  test("under MAGE-TAB's two rows give the values", () => {
    const header = [
      ["Hybridization REF", ...IDS.flatMap((id) => [id, id, id])],
      ["Reporter REF", ...IDS.flatMap(() => ["VALUE", "ABS_CALL", "DETECTION P-VALUE"])],
    ];
    return expectClean(table(header, (gene, at) => [gene, ...valuesOf(at).flatMap((value) => [value, "P", 0.01])]));
  });

  test("are not samples that are named like a measure", () => {
    const ids = ["signal 1", "signal 2", "signal 3", "sham 1", "sham 2", "sham 3"];
    return expectClean(
      table([["gene", ...ids]], (gene, at) => [gene, ...valuesOf(at)]),
      { samples: sheetOf(ids) },
    );
  });
});

describe("a constant column named like a class", () => {
  const plain = table([["gene", ...IDS]], (gene, at) => [gene, ...valuesOf(at)]);
  const arms = IDS.map((id) => id[0]);

  test("gives way in CuMiDa's layout", () => {
    const rows = IDS.map((id, at) => [id, "RNA", CLEAN.labels[at], ...GENES.map((_, gene) => valuesOf(gene)[at])]);
    return expectClean(lines([["samples", "type", "diagnosis", ...GENES], ...rows]), { samples: undefined });
  });

  test.each([6, 5])("gives way in a sheet of %i of the samples", async (listed) => {
    const rows = IDS.map((id, at) => [id, "RNA", arms[at]]).slice(0, listed);
    const { labels } = await read(plain, {
      samples: lines([["sample", "type", listed < 6 ? "group" : "arm"], ...rows]),
    });
    expect(labels.slice(0, listed)).toEqual(arms.slice(0, listed));
  });
});

test("a sheet's replicate numbers do not turn a table whose genes are numbered", () => {
  const sheet = [["sample", "condition", "replicate"], ...IDS.map((id, at) => [id, CLEAN.labels[at], id[1]])];
  const header = ["Protein IDs", ...IDS.map((id) => `Intensity ${id}`), "id"];
  const content = table([header], (gene, at) => [gene, ...valuesOf(at), at], [["Total", ...valuesOf(50), ""]]);
  return expectClean(content, { samples: lines(sheet) });
});

test("featureCounts' extra attributes are no samples", () => {
  const header = ["Geneid", "Chr", "Start", "End", "Strand", "Length", "gene_name", "level", "gene_version"];
  const row = (gene, at) => [
    gene,
    "1;1",
    "10;50",
    "20;90",
    "+;+",
    900 + at,
    gene,
    1 + (at % 2),
    at + 1,
    ...valuesOf(at),
  ];
  return expectClean(table([["# Program:featureCounts"], [...header, ...IDS.map((id) => `bam/${id}.bam`)]], row));
});

test.each(["_", ".", "-"])("an id that joins two of the sheet's columns by %s is matched on both", (joint) => {
  const parts = IDS.map((_, at) => [`20490000000${at % 2}`, `R0${1 + (at >> 1)}C01`]);
  const sheet = [
    ["Sample_Name", "Array", "Slide", "Sample_Group"],
    ...IDS.map((id, at) => [id, ...parts[at].toReversed(), CLEAN.labels[at]]).reverse(),
  ];
  const content = table([["", ...parts.map((own) => `X${own.join(joint)}`)]], (gene, at) => [gene, ...valuesOf(at)]);
  return expectClean(content, { samples: lines(sheet) });
});

test.each([
  ["status (1=control, 2=case): 2", { "status (1=control, 2=case)": "2" }],
  ["status 1=control, 2=case: 2", { "status 1=control, 2=case": "2" }],
  ["group (0: healthy; 1: sick): 1", { "group (0: healthy; 1: sick)": "1" }],
  ["age: 61; stage (1=early): 1; sex: F;", { age: "61", "stage (1=early)": "1", sex: "F" }],
  ["age: 61, disease: lymphoma, diffuse, sex: M", { age: "61", disease: "lymphoma, diffuse", sex: "M" }],
  ["age=61;sex=F", { age: "61", sex: "F" }],
  ["Tissue:liver|Age:61", { Tissue: "liver", Age: "61" }],
  ["er 1=pos;0=neg:1", { "er 1=pos;0=neg": "1" }],
  ["time=10:30", { time: "10:30" }],
  ["karyotype: 46,XY; t(9;22)", { karyotype: "46,XY; t(9;22)" }],
  ["variants: chr1:12, chr2:45", { variants: "chr1:12, chr2:45" }],
  ["biopsy (n=3)", { undefined: "biopsy (n=3)" }],
])("GEO's characteristic %s is read by its keys", (text, pairs) => {
  expect(Object.fromEntries(readCharacteristics(text))).toEqual(pairs);
});

test.each([
  ["x.rds", gzipSync(Buffer.from("580a00000003", "hex"))],
  ["download", gzipSync("RDX3\nX\n")],
  ["x.RData", Buffer.from("fd377a585a000001", "hex")],
  ["GSE1_x.rds.gz", gzipSync(gzipSync(Buffer.from("580a00000003", "hex")))],
])("the R data file %s is named as one, with the way to save it", async (name, content) => {
  expect(await refusal(content, { name })).toMatch(/R data file.*write\.csv.*write\.csv/s);
});

test("a plain table of single cells needs their donors", async () => {
  const ids = IDS.map((id) => `AAACCTGAGAAACC${"ACG"[id[1] - 1]}${id < "B" ? "A" : "C"}-1`);
  const content = table([["gene", ...ids]], (gene, at) => [gene, ...valuesOf(at)]);
  expect(await refusal(content, { samples: sheetOf(ids) })).toMatch(/single cells.*--patient/);
  await expectClean(content, { samples: sheetOf(ids), patient: "none" });
});
