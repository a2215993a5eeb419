import { describe, expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { lines, read, refusal } from "./reading.ts";

const ids = ["S1", "S2", "S10", "S11", "S12", "S13"];
const labels = ["x", "x", "x", "y", "y", "y"];
const genes = ["TP53", "KRAS", "MYC"];
const rows = genes.map((_, gene) => ids.map((_, sample) => 100 * gene + ((7 * sample) % 11)));
const clean = { genes, labels, values: Float64Array.from(rows.flat()) };

const table = (names = ids) => lines([["", ...names], ...genes.map((gene, row) => [gene, ...rows[row]])], "\t");
/** In reverse, since a sheet's order says nothing. */
const sheet = (header, row) => lines([header, ...ids.map((_, sample) => row(sample)).reverse()], "\t");
const plain = (names = ids, classes = labels) =>
  sheet(["sample", "condition"], (sample) => [names[sample], classes[sample]]);

describe("ids in another spelling", () => {
  test.each([
    ["R's X and dots", (id) => `X${id.slice(1)}.a`, (id) => `${id.slice(1)}-a`],
    ["a longer barcode", (id) => `TCGA-AB-00${id}-01A-11R`, (id) => `tcga-ab-00${id}-01`],
    ["a BAM's path", (id) => `/data/S1_project/${id}Aligned.sortedByCoord.out.bam`, (id) => id],
    ["a path that R made a name", (id) => `X.data.run.${id}.sorted.bam`, (id) => id],
    ["zeros that Excel dropped", (id) => id.slice(1).padStart(3, "0"), (id) => id.slice(1)],
    ["a folder", (id) => `quants/${id}/quant.sf`, (id) => id],
    ["a prefix", (id) => `GSM77${id.slice(1)}_${id}.CEL.gz`, (id) => id],
    ["a file in the sheet", (id) => id, (id) => `${id}.htseq.counts`],
  ])("are joined, with a note: %s", async (_, inTable, inSheet) => {
    const dataset = await read(table(ids.map(inTable)), { samples: plain(ids.map(inSheet)) });
    expect(dataset).toMatchObject(clean);
    expect(dataset.notes).toEqual([expect.stringMatching(/^6 sample ids .* another spelling/)]);
  });

  test("are refused where they are not one to one, unless the spare one is excluded", async () => {
    const folder = "/a/long/path/that/all/of/the/files/of/this/study/share/";
    const names = ids.map((id) => `${folder}${id}_a.bam`).with(1, `${folder}S1_b.bam`);
    expect(await refusal(table(names), { samples: plain() })).toMatch(/one to one: "…S1_a.bam", "…S1_b.bam", "S1"/);
    expect((await read(table(names), { samples: plain(), exclude: [names[1]] })).labels).toEqual(labels.with(1, ""));
  });

  test("are not sought where the other ids match as they are", async () => {
    expect((await read(table(ids.with(1, "S2_b")), { samples: plain() })).labels).toEqual(labels.with(1, ""));
  });

  test("are not found in a sheet's row numbers", async () => {
    const numbered = sheet(["no", "condition"], (sample) => [ids[sample].slice(1), labels[sample]]);
    expect(await refusal(table().replace(/^/, "gene"), { samples: numbered })).toMatch(/no column holds/);
  });
});

describe("patients", () => {
  const patients = ["P1", "P2", "P3", "P1", "P2", "P3"];

  test.each([
    "PATIENT_ID",
    "Patient Identifier",
    "bcr_patient_barcode",
    "cases.submitter_id",
    "Case ID",
    "_PATIENT",
    "SUBJID",
    "Characteristics[individual]",
    "mouse_id",
  ])("are found under %s", async (name) => {
    const samples = sheet(["sample", name, "arm"], (sample) => [ids[sample], patients[sample], labels[sample]]);
    expect(await read(table(), { samples })).toMatchObject({ labels, patients });
  });

  test("are not taken from a column about them, or from cases and controls", async () => {
    const samples = sheet(["sample", "patient age", "case", "class"], (sample) => [
      ids[sample],
      sample % 3,
      sample % 2,
      labels[sample],
    ]);
    expect((await read(table(), { samples })).patients).toBeUndefined();
  });

  test("are found in barcodes, and in ids that start the samples' own", async () => {
    const barcodes = patients.map((id, sample) => `TCGA-AB-00${id}-${sample < 3 ? "01" : "11"}`);
    expect((await read(table(barcodes), { samples: plain(barcodes) })).patients).toEqual(
      barcodes.map((id) => id.slice(0, 12)),
    );
    const names = patients.map((id, sample) => `${id}-${labels[sample]}`);
    const samples = sheet(["sample", "biobank_id", "class"], (sample) => [
      names[sample],
      patients[sample],
      labels[sample],
    ]);
    expect((await read(table(names), { samples })).patients).toEqual(patients);
  });

  test.each([
    [
      "cBioPortal",
      "A title\n#Who\tSample\tHow it went\n#a\tb\tc\n#STRING\tSTRING\tSTRING\n#1\t1\t1\nPATIENT_ID\tSAMPLE_ID\tOUTCOME\n",
    ],
    [
      "TCGA",
      "bcr_patient_barcode\tbcr_sample_barcode\tOUTCOME\nbarcode\tbarcode\tHow it went\nCDE_ID:2003301\tCDE_ID:\tCDE_ID:5\n",
    ],
  ])("and classes are found under each name of a header of %s", async (_, header) => {
    const samples =
      header +
      lines(
        ids.map((id, sample) => [patients[sample], id, labels[sample]]),
        "\t",
      );
    for (const label of ["outcome", "How it went"]) {
      const dataset = await read(table(), { samples, label });
      expect(dataset).toMatchObject({ labels, patients });
      expect(dataset.notes.join()).not.toMatch(/not in the table/);
    }
  });

  test("and the factor are found in an SDRF with a row for each file", async () => {
    const header = [
      "Source Name",
      "Characteristics[organism]",
      "Characteristics[disease]",
      "Assay Name",
      "Comment[FASTQ_URI]",
      "Factor Value[disease]",
    ];
    const body = ids.flatMap((id, sample) =>
      [1, 2].map((mate) => [
        patients[sample],
        "Homo sapiens",
        labels[sample],
        id,
        `ftp/E${sample}_${mate}.fq`,
        labels[sample],
      ]),
    );
    for (const label of [undefined, "disease"]) {
      expect(await read(table(), { samples: lines([header, ...body], "\t"), label })).toMatchObject({
        labels,
        patients,
      });
    }
  });
});

test.each([
  ["[Not Evaluated]", ["a", "b"], ""],
  ["'--", ["a", "b"], ""],
  ["not reported", ["a", "b"], ""],
  ["-", ["a", "b"], ""],
  ["-", ["+", "equivocal"], "-"],
  ["null", ["a", "b"], ""],
  ["null", ["wt", "het"], "null"],
  ["null", ["control", "control"], "null"],
  ["NULL", ["control", "control"], ""],
  ["[Unknown]", ["a", "a"], ""],
])("the label %s beside %j is read as %j", async (mark, [first, second], expected) => {
  const dataset = await read(table(), { samples: plain(ids, [first, first, second, second, mark, mark]) });
  expect(dataset.labels).toEqual([first, first, second, second, expected, expected]);
});

describe("columns that are not samples", () => {
  const beside = (names, cells) => lines([names, ...genes.map((gene, row) => cells(gene, rows[row]))], "\t");

  test.each([
    [
      "edgeR",
      ["gene", "logFC", "logCPM", "F", "PValue", "FDR", ...ids],
      (gene, values) => [gene, "-Inf", 2.5, 9.1, 1e-9, 0.5, ...values],
    ],
    [
      "limma, before the ids",
      ["logFC", "t", "adj.P.Val", "B", "Symbol", ...ids],
      (gene, values) => [1.5, 2.5, 0.1, 3.5, gene, ...values],
    ],
    [
      "GenomeStudio",
      ["PROBE_ID", ...ids.flatMap((id) => [`${id}.AVG_Signal`, `${id}.Detection Pval`])],
      (gene, values) => [gene, ...values.flatMap((value) => [value, 0.01])],
    ],
    [
      "Illumina's tables in GEO",
      ["ID_REF", ...ids.flatMap((id) => [id, "Detection Pval"])],
      (gene, values) => [gene, ...values.flatMap((value) => [value, 0])],
    ],
    [
      "MAS 5",
      ["Probe Set ID", ...ids.flatMap((id) => [`${id}_Signal`, `${id}_Detection`, `${id}_Detection p-value`])],
      (gene, values) => [gene, ...values.flatMap((value) => [value, "P", 0.01])],
    ],
    [
      "a vendor with two measures",
      ["gene_id", ...ids.map((id) => `${id}_fpkm`), ...ids.map((id) => `${id}_count`), "GC"],
      (gene, values) => [gene, ...values.map((value) => value / 8), ...values, 0.4],
    ],
    ["a table with its ids last", [...ids, "gene"], (gene, values) => [...values, gene]],
    ["a table with unnamed ids last", [...ids, "what"], (gene, values) => [...values, gene]],
    ["a BED file", ["chr", "start", "end", "name", ...ids], (gene, values) => ["chr1", 5, 90, gene, ...values]],
    [
      "a table with descriptions first",
      ["Description", "Accession", ...ids],
      (gene, values) => [`sex determining ${gene}`, gene, ...values],
    ],
  ])("are left out of what comes from %s", async (_, names, cells) => {
    const dataset = await read(beside(names, cells), { samples: plain() });
    expect(dataset).toMatchObject(clean);
  });

  test("do not stand in for the genes' ids", async () => {
    const content = beside(["baseMean", ...ids], (_, values) => [values[1] / 4, ...values]);
    expect(await refusal(content, { samples: plain() })).toMatch(/the statistic "baseMean", so the genes have no ids/);
  });

  test("are told without a sheet too", async () => {
    const content = beside(["gene", ...ids, "baseMean", "padj"], (gene, values) => [gene, ...values, 1.5, 0.5]);
    expect(await read(content, { samples: `6 2 1\n# x y\n0 0 0 1 1 1\n` })).toMatchObject(clean);
  });

  test("may be missing at a line's end, but a sample may not", async () => {
    const content = beside(["gene", ...ids, "note"], (gene, values) => [
      gene,
      ...values,
      ...(gene === "KRAS" ? ["oncogene"] : []),
    ]);
    expect(await read(content, { samples: plain() })).toMatchObject(clean);
    expect(await refusal(content.replace("\t200", ""), { samples: plain() })).toMatch(/cells, but the header has 8/);
  });
});

test("a sheet may lack samples, have merged cells, or have a column for each", async () => {
  const fewer = await read(table(), { samples: "sample,class\nS1,x\nS13,y\n" });
  expect(fewer.labels).toEqual(["x", "", "", "", "", "y"]);
  expect(fewer.reading).toContainEqual(expect.objectContaining({ role: "left out", names: ids.slice(1, 5) }));
  const merged = lines([["group", "sample"], ...ids.map((id, sample) => [sample % 3 ? "" : labels[sample], id])]);
  expect(await read(table(), { samples: merged })).toMatchObject(clean);
  const transposed = lines([
    ["", ...ids],
    ["batch", 1, 2, 1, 2, 1, 2],
    ["group", ...labels],
  ]);
  expect(await read(table(), { samples: transposed })).toMatchObject({ ...clean, batches: [..."121212"] });
});

describe("a header of several rows", () => {
  const body = genes.map((gene, row) => [gene, ...rows[row]]);
  const merged = ["x", "", "", "y", "", ""];

  test.each([
    [
      "groups above",
      [
        ["group", ...labels],
        ["gene", ...ids],
      ],
    ],
    [
      "groups above, with empty corners",
      [
        ["", ...labels],
        ["", ...ids],
      ],
    ],
    [
      "merged groups above",
      [
        ["", ...merged],
        ["gene", ...ids],
      ],
    ],
    [
      "merged groups and a merged corner",
      [
        ["Gene", ...merged],
        ["", ...ids],
      ],
    ],
    [
      "merged groups below",
      [
        ["gene", ...ids],
        ["class", ...merged],
      ],
    ],
    [
      "groups above numbers",
      [
        ["condition", ...labels],
        ["sample", 4, 9, 2, 7, 1, 3],
      ],
    ],
    ["groups above replicates", [["Title"], ["", ...merged], ["gene", "r1", "r2", "r3", "r1", "r2", "r3"]]],
  ])("gives the classes: %s", async (_, header) => {
    const dataset = await read(lines([...header, ...body]));
    expect(dataset).toMatchObject(clean);
    expect(new Set(dataset.samples).size).toBe(6);
  });

  test.each([
    [
      "a name of their own",
      [
        ["Genotype", ...merged],
        ["gene", ...ids],
      ],
    ],
    [
      "batches between",
      [
        ["Group", ...labels],
        ["Batch", 1, 2, 1, 2, 1, 2],
        ["Sample", ...ids],
      ],
    ],
    [
      "no name, below",
      [
        ["gene", ...ids],
        ["", ...labels],
      ],
    ],
    ["no sample names at all", [["gene", ...labels]]],
  ])("gives the classes of groups with %s", async (_, header) => {
    expect(await read(lines([...header, ...body]))).toMatchObject(clean);
  });

  test("does not stretch a merged group over statistics", async () => {
    const content = lines([
      ["", ...merged, "", ""],
      ["gene", ...ids, "FC", "p"],
      ...body.map((row) => [...row, 1.5, 0.1]),
    ]);
    expect(await read(content)).toMatchObject(clean);
  });

  test("may give each gene a second name", async () => {
    const header = [
      ["", "", ...genes],
      ["sample", "type", "p53", "K-ras", "c-Myc"],
    ];
    const samples = ids.map((id, sample) => [id, labels[sample], ...rows.map((row) => row[sample])]);
    expect(await read(lines([...header, ...samples]))).toMatchObject(clean);
  });

  test("fills a workbook's merged cells, but not its title or its empty ones", async () => {
    const span = (value, columnSpan) => [{ value, columnSpan }, ...Array(columnSpan - 1).fill(null)];
    const data = [span("A title", 7), ["gene", ...ids], ["type", ...span("x", 2), "y", null, ...span("x", 2)], ...body];
    expect((await read(await writeWorkbook(data).toBuffer())).labels).toEqual(["x", "x", "y", "", "x", "x"]);
  });

  test.each([
    [
      "three rows",
      [
        [...genes, "kind", "name", "weight"],
        ["c", "c", "c", "x y", "string", "c"],
        ["", "", "", "class", "meta", "ignore"],
      ],
    ],
    ["one row", [[...genes.map((gene) => `C#${gene}`), "cD#kind", "mS#name", "iC#weight"]]],
  ])("is read as Orange writes it in %s", async (_, header) => {
    const samples = ids.map((id, sample) => [...rows.map((row) => row[sample]), labels[sample], id, 10 * sample]);
    expect(await read(lines([...header, ...samples], "\t"))).toMatchObject({ ...clean, samples: ids });
  });
});

test.each(["icgc_donor_id", "submitted_subject_id"])("a patient's id may have any prefix: %s", async (name) => {
  const samples = sheet(["sample", name, "condition"], (sample) => [ids[sample], `D${sample % 3}`, labels[sample]]);
  expect((await read(table(), { samples })).patients).toEqual(["D0", "D1", "D2", "D0", "D1", "D2"]);
});

test.each(["not collected", "Not Evaluated", "missing: lab stock", "not_provided"])("%s is no class", async (mark) => {
  expect((await read(table(), { samples: plain(ids, labels.with(0, mark)) })).labels).toEqual(labels.with(0, ""));
});

test("Illumina's sheet is read from its section of samples", async () => {
  const settings = "[Header],,\nInvestigator Name,Lee,\nDate,1/1/2020,\n,,\n[Data],,\n";
  const rows = ids.map((id, sample) => [id, `A${sample}`, labels[sample]]);
  const samples = settings + lines([["Sample_Name", "Sample_Well", "Sample_Group"], ...rows]);
  expect(await read(table(), { samples })).toMatchObject(clean);
});

test("Cuffdiff's bounds are no samples", async () => {
  const header = ["tracking_id", ...ids.flatMap((id) => [`${id}_FPKM`, `${id}_conf_lo`, `${id}_conf_hi`])];
  const body = genes.map((gene, row) => [gene, ...rows[row].flatMap((value) => [value, value - 1, value + 1])]);
  expect(await read(lines([header, ...body]), { samples: plain() })).toMatchObject(clean);
});

test("NanoString's classes of probes are not the genes' ids", async () => {
  const body = genes.map((gene, row) => ["Endogenous", gene, `NM_00054${row}.2`, ...rows[row]]);
  const content = lines([["Code Class", "Name", "Accession", ...ids], ...body]);
  expect(await read(content, { samples: plain() })).toMatchObject(clean);
});

test("GDC's values for several aliquots are one", async () => {
  const samples = plain(ids.with(1, "S2, S2"), labels.with(1, "x, x"));
  expect(await read(table(), { samples })).toMatchObject(clean);
});
