import { describe, expect, test } from "vitest";
import { essence, lines, read, refusal } from "./reading.ts";

const samples = ["Sa", "Sb", "NA", "007", "2-Sep", "Sf"];
const labels = ["x", "x", "x", "y", "y", "y"];
const genes = ["g1", "g2"];
const values = [
  [1.5, 2.25, 3, 7.5, 8.75, 9.5],
  [4.5, 1.25, 6.5, 2.5, 3.75, 1.5],
];
const clean = { genes, samples, labels, values: values.flat() };
const shuffled = [3, 0, 5, 1, 4, 2];

const byGene = [["gene", ...samples], ...genes.map((gene, row) => [gene, ...values[row]])];
const bySample = [
  ["samples", "type", ...genes],
  ...samples.map((id, i) => [id, labels[i], values[0][i], values[1][i]]),
];
const sheet = lines([["sample", "class"], ...shuffled.map((i) => [samples[i], labels[i]])]);
const withColumn = (rows, name, cell, at = 0) => rows.map((row, i) => row.toSpliced(at, 0, i === 0 ? name : cell(i)));
const numbered = (rows, name = "") => withColumn(rows, name, (row) => row);

describe("row numbers", () => {
  test.each(["Unnamed: 0", "index", "X", "X.1", "...1", "S.No", "Order"])("named %s are not a gene", async (name) => {
    const filtered = withColumn(bySample, name, (row) => row * row);
    for (const rows of [filtered, numbered(filtered)]) expect(essence(await read(lines(rows)))).toEqual(clean);
  });

  test.each(["X", "Unnamed: 0"])("give way to the ids under %s", async (name) => {
    for (const rows of [byGene, bySample]) {
      const content = lines(numbered(rows)).replace(rows[0][0], name);
      expect(essence(await read(content, { samples: sheet }))).toEqual(clean);
    }
  });

  test("with gaps give way to gene ids, but Entrez ids do not give way to symbols", async () => {
    const content = lines(withColumn(byGene, "", (row) => row * row));
    expect((await read(content, { samples: sheet })).genes).toEqual(genes);
    const entrez = await read(content.replace("gene", "Symbol"), { samples: sheet });
    expect(entrez).toMatchObject({ genes: ["1", "4"], symbols: genes });
  });

  const mice = (name) => [[name, "class"], ...shuffled.map((i) => [i + 1, labels[i]])];
  const table = [["Mouse", "g"], ...shuffled.map((i) => [i + 1, values[0][i]])];

  test("of a table are not joined to numeric ids", async () => {
    const content = lines(numbered(table));
    const options = { samples: lines(mice("Mouse")), layout: "genes-in-columns" };
    expect(await read(content, options)).toMatchObject({ genes: ["g"], labels: shuffled.map((i) => labels[i]) });
    expect(await refusal(content, { ...options, samples: lines(mice("sample")) })).toMatch(/could be "", "Mouse"/);
  });

  test.each(["No", "ID"])("of a sheet, named %s, are not joined to numeric ids", async (name) => {
    const content = lines([["gene", 1, 2, 3, 4, 5, 6], ...byGene.slice(1)]);
    const lacksOne = lines(numbered(mice("Mouse"), name)).replace(",6,", ",16,");
    expect(await refusal(content, { samples: lacksOne })).toContain(`could be "${name}", "Mouse"`);
  });

  test("do not stand in for a lost id", async () => {
    const content = lines([["sample", "g"], ...[2, 1, "", 5, 6, 4].map((id) => [id, 1.5])]);
    const { labels, notes } = await read(content, { samples: lines(mice("sample")) });
    expect(labels).toEqual(["x", "x", "", "y", "y", "y"]);
    expect(notes).toContain('Without a class, since the sample sheet lacks them: "(line 4)".');
  });
});

test.each(["type", "class", "ID", "NO"])("a gene can be called %s", async (name) => {
  const expected = { ...clean, genes: [name, "g2"] };
  expect(essence(await read(lines(bySample).replace("samples", "").replace("g1", name)))).toEqual(expected);
  expect(essence(await read(lines(byGene).replace("g1", name), { samples: sheet }))).toEqual(expected);
});

test("age, totals and codes before the class are not genes of an expression table", async () => {
  const names = Array.from({ length: 120 }, (_, gene) => `g${gene}`).with(50, "age-1");
  const rows = samples.map((id, i) => [id, i % 3, labels[i], 40 + i, ...names.map(() => i), 121 * i]);
  const dataset = await read(lines([["sample", "cage", "type", "Age", ...names, "Total"], ...rows]));
  expect(dataset.genes).toEqual(names);
  expect(dataset.traits.map(({ name }) => name)).toEqual(["cage", "Age"]);
  expect((await read(lines(withColumn(bySample, "age", (row) => 40 + row, 2)))).genes).toEqual(["age", ...genes]);
});

test("neither ages nor the name of pandas' index are a row of genes", async () => {
  const above = [
    ["sample", ...samples],
    ["class", ...labels],
    ["age", 41, 52, 33, 64, 55, 36],
    ["gene", ...Array(6)],
  ];
  expect(essence(await read(lines([...above, ...byGene.slice(1)])))).toEqual(clean);
});

test("a sheet's ids may differ in case, unless case tells samples apart", async () => {
  expect(essence(await read(lines(byGene).replace("gene", ""), { samples: sheet.toLowerCase() }))).toEqual(clean);
  const cased = "gene,a1,A1\ng,1,2\n";
  expect((await read(cased, { samples: "id,k\nA1,y\na1,x\n" })).labels).toEqual(["x", "y"]);
  expect((await read(cased, { samples: "id,k\na1,x\n" })).labels).toEqual(["x", ""]);
});

test("samples that share an id are one patient's", async () => {
  expect((await read(lines([...bySample, bySample[1]]))).patients).toEqual([...samples, "Sa"]);
  const groups = bySample.map((row, i) => (i === 0 ? row : row.with(0, row[1])));
  expect((await read(lines(groups))).patients).toBeUndefined();
});

test.each([
  ["\t", "1.234"],
  [";", "1,234"],
])("between %j, %s beside whole numbers is not guessed", async (delimiter, value) => {
  const rows = [bySample[0], ["A", "x", value, 56]];
  expect(await refusal(lines(rows, delimiter))).toMatch(/thousands separator/);
});

test("a file that may be cut within its last value gets a note", async () => {
  expect((await read(lines(bySample))).notes).toEqual([]);
  expect((await read(lines(bySample).slice(0, -3))).notes.join()).toMatch(/Line 7 has no line end.*cut off/);
});
