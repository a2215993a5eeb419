import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readSymbols } from "../../catalog/read-annotation.ts";
import { file, fixture, lines, read, refusal } from "./reading.ts";

const ids = [1, 2, 3, 4, 5, 6].map((number) => `GSM${number}`);
const halves = (first, second) => [first, first, first, second, second, second];

function series(attributes, body = [["p1", 1, 2, 3, 4, "null", 6]]) {
  const described = [["geo_accession", ids], ...attributes].map(([name, cells]) => [
    `!Sample_${name}`,
    ...cells.map((cell) => `"${cell}"`),
  ]);
  const table = [["!series_matrix_table_begin"], ["ID_REF", ...ids], ...body, ["!series_matrix_table_end"]];
  return lines([["!Series_supplementary_file", '"counts.csv.gz"'], ...described, ...table], "\t");
}
const characteristics = (...rows) => rows.map((row) => ["characteristics_ch1", row]);

describe("a series matrix", () => {
  test.each([
    ["one key", characteristics(halves("Tissue: a", "tissue:b")), halves("a", "b")],
    ["shifted rows", characteristics(halves("sex: f", "state: b"), halves("state: a", "")), halves("a", "b")],
    ["a repeated key", characteristics(halves("drug: q", "drug: p"), halves("drug: p", "")), halves("p; q", "p")],
    ["no key", characteristics(halves("a", "age: 1"), halves("age: 2", "b")), halves("a", "b")],
    ["one cell", characteristics(halves("Sex: f; state: a", "Sex: m; state: b")), halves("a", "b")],
    [
      "a title",
      [["title", ["N_rep1", "N_rep2", "N_rep3", "T 24h (rep 1)", "T 24h (rep 2)", "T 24h (rep 3)"]]],
      halves("N", "T 24h"),
    ],
    ["numbered titles", [["title", ["N1", "N2", "N10", "T-1", "T-2", "T-3"]]], halves("N", "T")],
    ["a source name", [["source_name_ch1", halves("day 1", "day 7")]], halves("day 1", "day 7")],
    ["a batch", [["source_name_ch1", ["0.1% batch A", "0.1%", "0.1%", "b", "b", "b"]]], halves("0.1%", "b")],
  ])("gives its classes from %s", async (_, attributes, labels) => {
    expect((await read(series(attributes))).labels).toEqual(labels);
  });

  test("lists the keys where the class is not plain, and takes --label and --patient", async () => {
    const content = series(
      characteristics(
        halves("state: a", "state: b"),
        [..."xyxyxy"].map((line) => `cell line: ${line}`),
      ),
    );
    expect(await refusal(content)).toMatch(/--label.*\n {2}"state": "a" \(3\), "b" \(3\)\n {2}"cell line": "x" \(3\)/);
    expect(await read(content, { label: "cell_line:ch1", patient: "state" })).toMatchObject({
      labels: [..."xyxyxy"],
      patients: halves("a", "b"),
    });
  });

  test("never takes sex for the class unasked", async () => {
    expect(await refusal(series(characteristics(halves("Sex: f", "Sex: m"))))).toMatch(/"Sex": "f" \(3\)/);
  });

  test("joins descriptions to columns by accession", async () => {
    const content = series(characteristics(halves("a", "b")))
      .replace("ID_REF\tGSM1", "ID_REF\tGSM6")
      .replace("\tGSM6\np1", "\tGSM1\np1");
    expect((await read(content)).labels).toEqual([..."baabba"]);
  });

  test("with an empty table says what to supply, and serves as its sheet", async () => {
    const empty = series([["title", [..."uvwxyz"]], ...characteristics(halves("k: a", "k: b"))], []);
    expect(await refusal(empty)).toMatch(/empty.*RNA-seq.*counts.csv.gz.*--samples/);
    expect((await read("gene,z,y,x,w,v,u\ng,1,2,3,4,5,6\n", { samples: empty })).labels).toEqual(halves("b", "a"));
  });

  test.each(["\n", "\r\n"])("with lines that end in %j takes a bare carriage return for text", async (end) => {
    const content = series([["description", halves("one\rtwo", "x\r")], ...characteristics(halves("k: a\rz", "k: b"))]);
    expect((await read(content.replaceAll("\n", end))).labels).toEqual(halves("a z", "b"));
  });

  test("with a description one cell short is refused", async () => {
    expect(await refusal(series(characteristics([..."aabbb"])))).toMatch(/line 3 describes 5 samples, but there are 6/);
  });
});

const subset = (type, description, samples) =>
  `^SUBSET = x\n!subset_description = ${description}\n!subset_sample_id = ${samples}\n!subset_type = ${type}\n`;
const gds = [
  "^DATABASE = Geo\n^DATASET = GDS1\n!dataset_platform = GPL7\n",
  subset("disease state", "ill", "GSM6,GSM1,GSM3") + subset("disease state", "normal", "GSM2,GSM4,GSM5"),
  subset("individual", "035", "GSM1,GSM2"),
  `!dataset_table_begin\nID_REF\tIDENTIFIER\t${ids.join("\t")}\np1\tTP53\t1\t2\t3\t4\t5\t6\n!dataset_table_end\n`,
].join("");
const family = readFileSync(fixture("forms/family.soft").path, "utf8");

describe("a SOFT file", () => {
  test("of a DataSet takes its classes from the subsets", async () => {
    const dataset = await read(gds, { patient: "individual" });
    expect(dataset).toMatchObject({ platform: "GPL7", symbols: ["TP53"], samples: ids });
    expect(dataset.labels).toEqual(["ill", "normal", "ill", "normal", "normal", "ill"]);
    expect(new Set(dataset.patients).size).toBe(5);
  });

  test("of a series has a dataset for each platform", async () => {
    const other =
      "^SAMPLE = Z\n!Sample_platform_id = GPL2\n!sample_table_begin\nID_REF\tVALUE\nq\t9\n!sample_table_end\n";
    const content = family.replace("^PLATFORM", "!Series_platform_id = GPL2\n^PLATFORM") + other;
    expect(await refusal(content)).toMatch(/platforms "GPL1", "GPL2"/);
    expect(await read(content, { platform: "GPL1" })).toMatchObject({
      symbols: ["", "BOND", "", ""],
      samples: { length: 7 },
    });
    expect(await read(content, { platform: "GPL2", labelsOptional: true })).toMatchObject({
      genes: ["q"],
      samples: ["Z"],
    });
  });
});

test.each([
  ["a series matrix", series(characteristics(halves("a", "b")))],
  ["a DataSet", gds],
  ["a family file", family],
])("%s is refused wherever it is cut off", async (_, content) => {
  for (let length = content.length - 2; length > 40; length -= 7) {
    expect(await refusal(content.slice(0, length)), `at ${length}`).toMatch(/cut off|no samples/);
  }
});

describe("an annotation", () => {
  const genes = ["1_at", "2_at", "AFFX.3"];
  const rows = "1_at\t\"5' end\tA///B\n2_at\tnone\t---\nAFFX-3\tthird\tC\n";
  const marked = `^Annotation\n#ID = id\n!platform_table_begin\nID\tGene title\tGene symbol\n${rows}!platform_table_end\n`;

  test.each([
    ["GEO's annotation file", marked],
    ["GEO's platform table", `#ID = id\nID\tGene Title\tGene Symbol\n${rows}`],
    [
      "gene assignments",
      "ID\tgene_assignment\n1_at\tNM_1 // A // x /// NM_2 // A // x /// NM_3 // B\n2_at\t---\nAFFX-3\tN // C\n",
    ],
    ["a table with its ids last", "symbol;n;probe\nC;1;AFFX-3\nA /// B;2;1_at\n;3;2_at\n"],
    ["two columns without a header", "1_at,A /// B\n2_at,NA\nAFFX-3,C\n"],
  ])("is read from %s", async (_, content) => {
    expect(await readSymbols(file(content), genes)).toEqual({ symbols: ["A /// B", "", "C"] });
  });

  test.each([
    ["of another platform", file(marked.replace(/_at/g, "_x")), /only 1 of the table's 3 ids/],
    ["that is cut off", file(marked.slice(0, -25)), /cut off/],
    ["without symbols", file("ID\tGB_ACC\tORF\n1_at\tx\ty\n"), /no symbols, only the accessions/],
    ["that is not there", fixture("none.txt"), /no such file/],
  ])("%s gives a note and no symbols", async (_, annotation, note) => {
    expect(await readSymbols(annotation, genes)).toEqual({ note: expect.stringMatching(note) });
  });
});

test("a family file's probes match in any letter case, unless the platform tells them apart by it", async () => {
  const sample = (id, probes) =>
    `^SAMPLE = ${id}\n!Sample_platform_id = GPL1\n!sample_table_begin\nID_REF\tVALUE\n${probes}!sample_table_end\n`;
  const content =
    "^PLATFORM = GPL1\n!platform_table_begin\nID\tSymbol\nAFFX-Bio\tA\nx\tB\nX\tC\n!platform_table_end\n" +
    sample("GSM1", "affx-bio\t1\nx\t2\nX\t3\n") +
    sample("GSM2", "X\t6\nx\t5\nAFFX-BIO\t4\n");
  const { genes, symbols, values } = await read(content, { labelsOptional: true });
  expect([genes, symbols, [...values]]).toEqual([["AFFX-Bio", "x", "X"], [..."ABC"], [1, 4, 2, 5, 3, 6]]);
});

test("an ARFF row's weight is no value", async () => {
  const head = "@relation r\n@attribute g numeric\n@attribute h numeric\n@attribute class {a,b}\n@data\n";
  const { values, labels, notes } = await read(`${head}1,2,a,{5}\n{1 4, 2 b}, {0.5} % why\n{0 7} {2}\n8,9,b\n`);
  expect([[...values], labels]).toEqual([[1, 0, 7, 8, 2, 4, 0, 9], [..."abab"]]);
  expect(notes).toContain("The rows' weights are not used: each sample counts once.");
});
