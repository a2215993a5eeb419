import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { readDataset } from "../../catalog/read-dataset.ts";
import { fixture, lines, read, refusal } from "./reading.ts";

const table = "samples,type,g1,g2\nA,x,1.5,2\nB,y,3.5,4\nC,x,5.5,6\n";
const matrix = "gene,A,B,C\ng1,1.5,3.5,5.5\ng2,2,4,6\n";

describe("a fault gets its file, place and cause", () => {
  test.each([
    ["no bytes", "", /^table.csv: the file is empty/],
    ["blank lines", "\n \n", /empty/],
    ["a header alone", "samples,type,g1\n", /no rows/],
    ["a short row", table.replace(",3.5", ""), /line 3 has 3 cells, but the header has 4/],
    ["a long row", table.replace("3.5", "3,5"), /line 3 has 5 cells, but the header has 4/],
    ["a cut row", table.slice(0, -6), /line 4 has 3 cells.*cut off/],
    ["cut gzip", gzipSync(table).subarray(0, -9), /cut off/],
    ["text among numbers", table.replace("3.5", "high"), /line 3, column 3 \("g1"\): "high" is not a number/],
    ["text in the first row", table.replace("1.5", "high"), /line 2, column 3/],
    ["hexadecimal", table.replace("5.5", "0x1A"), /"0x1A" is not a number/],
    ["infinity", table.replace("5.5", "-Inf"), /"-Inf" is not a number. A logarithm of 0/],
    ["JavaScript's infinity", table.replace("5.5", "Infinity"), /not a number/],
    ["a huge value", table.replace("5.5", "1e308"), /line 4.*beyond/],
    ["a column of percentages", table.replaceAll(".5", "%"), /"1%" is not a number/],
    ["a row of units", table.replace("\n", "\n,,mg,mg\n"), /line 2, column 3/],
    ["two decimal marks", table.replaceAll(",", ";").replace("3.5", "3,5"), /line 3.*another decimal mark/],
    ["thousands or decimals", "samples\ttype\tg\nA\tx\t1,234\nB\ty\t56\n", /"1,234".*thousands/],
    ["German thousands", "samples;type;g\nA;x;1.234\nB;y;56\n", /"1.234".*thousands/],
    ["an open quote", table.replace("B", '"B'), /line 3: a quote/],
    ["quotes that swallow a row", table.replace("A", '"A').replace("B", 'B"'), /line 2: a quote/],
    ["a header that lost a name", table.replace(",g1", ""), /which column lacks its name/],
    ["a column without a name", table.replace("g1", ""), /column 3 has values but no name/],
    ["a misnamed class column", table.replace("type", "tpye"), /--label.*\n {2}"tpye": "x" \(2\), "y" \(1\)/],
    ["two class columns", "id,class,group,g\nA,x,u,1\nB,y,v,2\n", /"class".*\n.*"group"/],
    ["no classes", matrix, /--samples/],
    ["genes with a type", "gene,type,A,B\ng1,coding,1,2\ng2,other,3,4\n", /--samples/],
    ["Windows-1252", Buffer.from(table.replace("y,3", "é,3"), "latin1"), /not in UTF-8/],
    ["UTF-16 without its mark", Buffer.from(table, "utf16le"), /byte-order mark/],
    ["an error page", "<!DOCTYPE html>\n<title>503</title>", /web page/],
    ["cut Parquet", "PAR1....", /cut off, damaged or not a Parquet/],
    [
      "a Git LFS pointer",
      "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n",
      /Git LFS pointer/,
    ],
    ["a cut workbook", readFileSync(fixture("forms/pandas.xlsx").path).subarray(0, 2000), /cut off/],
    ["cut Feather", readFileSync(fixture("forms/pandas-lz4.feather").path).subarray(0, -40), /cut off/],
  ])("%s", async (_, content, message) => {
    expect(await refusal(content)).toMatch(message);
  });

  test("a file that is not there", async () => {
    await expect(readDataset({ table: fixture("none.csv") })).rejects.toThrow("none.csv: there is no such file");
  });

  test("a gene whose first rows are all text is not taken for a column of notes", async () => {
    const rows = Array.from({ length: 300 }, (_, row) => [row, "x", 1, row < 250 ? "ND" : 2]);
    expect(await refusal(lines([["samples", "type", "g1", "g2"], ...rows]))).toMatch(/line 2, column 4.*"ND"/);
  });

  test("line numbers count blank lines and survive a Windows line end across chunks", async () => {
    for (const shift of [0, 1]) {
      const content = `${" ".repeat(shift)}${"\r\n".repeat(150_000)}${table.replace("3.5", "high")}`;
      expect(await refusal(content)).toMatch(/line 150003,/);
    }
  });
});

describe("columns", () => {
  test("repeated gene ids are distinct genes", async () => {
    expect(await read(table.replace("g2", "g1 "))).toMatchObject({ genes: ["g1", "g1"], values: { length: 6 } });
  });

  test.each(["", "NA", "NaN", "null", " n/a "])("%j is a missing value", async (mark) => {
    expect([...(await read(table.replace("3.5", mark))).values]).toEqual([1.5, Number.NaN, 5.5, 2, 4, 6]);
  });

  test("numeric patients, batches and row numbers are not genes", async () => {
    const content = ",samples,type,patient,batch,g\n0,A,x,01,1,5\n1,B,y,01,2,6\n2,C,x,1,2,7\n";
    const dataset = await read(content);
    expect(dataset.genes).toEqual(["g"]);
    expect(dataset.notes.join()).toMatch(/Not taken as genes: "batch".*share their "patient"/);
    expect(dataset.patients).toEqual(["01", "01", "1"]);
    expect((await read(content, { patient: "Patient" })).patients).toEqual(["01", "01", "1"]);
  });

  test("without an id column the first column is a gene", async () => {
    const dataset = await read("Length,Width,Species\n5,3.5,a\n9,3,b\n7,2,a\n");
    expect(dataset).toMatchObject({ genes: ["Length", "Width"], samples: ["1", "2", "3"], labels: ["a", "b", "a"] });
  });

  test("ids and totals are neither genes nor samples", async () => {
    const dataset = await read("animal,type,lipid,cage_id\n4,x,1,7\n4,y,2,7\n9,y,3,8\n");
    expect(dataset).toMatchObject({ genes: ["lipid"], samples: ["4", "4", "9"] });
    expect((await read(`${table}Total,,10.5,12\n`)).samples).toEqual(["A", "B", "C"]);
  });

  test("patients that serve as ids still say which samples belong together", async () => {
    const rows = Array.from({ length: 300 }, (_, row) => [`P${row % 250}`, "x", row]);
    const { samples, patients } = await read(lines([["patient", "type", "g"], ...rows]));
    expect(patients).toEqual(samples);
    expect(new Set(patients).size).toBe(250);
  });

  test("--label takes a numeric column out of the genes", async () => {
    expect(await read(table, { label: "G2" })).toMatchObject({ genes: ["g1"], labels: ["2", "4", "6"] });
    expect(await refusal(table, { label: "kind" })).toMatch(/nothing is named "kind".*\n.*"type"/);
  });

  test("a missing class is unknown, and 1.0 is class 1", async () => {
    expect((await read("samples,type,g\nA,1.0,1\nB,NA,2\nC,1,3\n")).labels).toEqual(["1", "", "1"]);
  });

  test("symbols come along, and tallies of reads do not", async () => {
    const content = "probe,Symbol,Title,A,B\ntype,,,x,y\np1,TP53,a gene,1,2\n__no_feature,,,8,9\np2,NA,none,3,4\n";
    expect(await read(content)).toMatchObject({ genes: ["p1", "p2"], symbols: ["TP53", ""], labels: ["x", "y"] });
  });

  test("new samples need no class, but their layout must be plain", async () => {
    const content = matrix.replace("gene", "");
    const options = { labelsOptional: true };
    expect(await refusal(content, options)).toMatch(/--layout/);
    expect(await read(content, { ...options, expectedGenes: ["g2"] })).toMatchObject({ samples: ["A", "B", "C"] });
    expect(await read(content, { ...options, layout: "genes-in-columns" })).toMatchObject({ labels: ["", ""] });
  });

  test("a new sample's first value is no id if the training table has a gene of that name", async () => {
    const options = { labelsOptional: true, expectedGenes: ["age", "g2"] };
    expect(await read("age,g2\n54,1.5\n", options)).toMatchObject({ genes: ["age", "g2"], samples: ["1"] });
  });

  test("a workbook with several tables needs --sheet", async () => {
    const sheet = (name, gene) => ({
      sheet: name,
      data: [
        ["samples", "type", gene],
        ["A", "x", 1],
      ],
    });
    const workbook = await writeWorkbook([sheet("Raw", "r"), sheet("Scaled", "s")]).toBuffer();
    expect(await refusal(workbook)).toMatch(/--sheet: "Raw", "Scaled"/);
    expect((await read(workbook, { sheet: "scaled" })).genes).toEqual(["s"]);
  });
});

describe("a sample sheet", () => {
  test("can be a worksheet of the table's workbook", async () => {
    const sheet = (name, text) => ({
      sheet: name,
      data: text
        .trim()
        .split("\n")
        .map((line) => line.split(",")),
    });
    const sheets = [sheet("Cover", "Synthetic"), sheet("Samples", "id,k\nC,z\nB,y\nA,x"), sheet("Data", matrix)];
    const workbook = await writeWorkbook(sheets).toBuffer();
    expect(await read(workbook, { samples: workbook })).toMatchObject({ genes: ["g1", "g2"], labels: ["x", "y", "z"] });
  });

  test.each([
    ["is another table's", "id,k\nA,x\nP,y\nQ,x\n", /^sheet.csv: .*no row for 2 samples of the table: "B", "C".*"P"/],
    ["contradicts itself", "id,k\nA,x\nB,y\nC,x\nA,y\n", /"A" has two rows that differ/],
    ["has other ids", "id,k\nP,x\nQ,y\n", /no column holds the table's sample ids, "A", "B", "C"/],
    ["has two candidates", "id,stage,grade\nA,1,x\nB,1,y\nC,2,x\n", /--label.*\n.*"stage": "1" \(2\).*\n.*"grade"/],
    ["is ragged", "id,class,site\nA,x,u\nB,v\nC,x,u\n", /line 3 has 2 cells/],
  ])("that %s is refused", async (_, samples, message) => {
    expect(await refusal(matrix, { samples })).toMatch(message);
  });

  test("is never joined by order", async () => {
    const samples = "sample,class\n1,x\n2,y\n";
    expect(await refusal("g1,g2\n1.5,2\n3.5,4\n", { samples, layout: "genes-in-columns" })).toMatch(
      /no column of sample ids/,
    );
    const withRowNumbers = ",sample,class\n1,3,z\n2,1,x\n3,2,y\n";
    expect((await read("gene,1,2,3\ng,7,8,9\n", { samples: withRowNumbers })).labels).toEqual(["x", "y", "z"]);
    const twoNumberings = "animal,cage,class\n1,3,z\n2,1,x\n3,2,y\n";
    expect(await refusal("gene,1,2,3\ng,7,8,9\n", { samples: twoNumberings })).toMatch(/could be "animal", "cage"/);
  });

  test("whose ids fit rows and columns alike needs --layout", async () => {
    const [content, samples] = [",1,2\n1,5,6\n2,7,8\n", "sample,class\n1,x\n2,y\n"];
    expect(await refusal(content, { samples })).toMatch(/--layout/);
    expect([...(await read(content, { samples, layout: "genes-in-columns" })).values]).toEqual([5, 7, 6, 8]);
  });

  test("overrides the table's classes, or adds patients to them", async () => {
    const samples = "sample,donor\nC,p\nB,q\nA,p\nD,r\n";
    expect(await read(table, { samples })).toMatchObject({ labels: ["p", "q", "p"], genes: ["g1", "g2"] });
    const dataset = await read(table, { samples, patient: "donor" });
    expect(dataset).toMatchObject({ labels: ["x", "y", "x"], patients: ["p", "q", "p"] });
    expect(dataset.notes).toContain('In the sample sheet but not in the table: "D".');
  });

  test("may have line breaks inside a cell", async () => {
    const samples = 'id,class,remark\nA,x,"two\nlines, here"\nB,y,\nC,x,\n';
    expect((await read(matrix, { samples })).labels).toEqual(["x", "y", "x"]);
  });
});

describe("GCT and CLS", () => {
  const gct = "#1.2\n2\t3\nName\tDescription\tA\tB\tC\ng1\tTP53\t1\t2\t3\ng2\tna\t4\t5\t6\n";

  test.each([
    ["0 1 0", ["ALL", "AML", "ALL"]],
    ["1 0 0", ["AML", "ALL", "ALL"]],
    ["1 2 2", ["ALL", "AML", "AML"]],
    ["AML ALL AML", ["AML", "ALL", "AML"]],
    ["l m l", ["ALL", "AML", "ALL"]],
  ])("the labels %s", async (tokens, labels) => {
    expect(await read(gct, { classes: `3 2 1\n# ALL AML\n${tokens}\n` })).toMatchObject({
      labels,
      symbols: ["TP53", ""],
    });
  });

  test("spaces, quoted ids and another version", async () => {
    const content = '#0.0\n1 2\nsymbol symbol A B\n"g 1" "g 1" -3 4\n';
    expect(await read(content, { classes: "2 2 1\n#a b\n0 1" })).toMatchObject({ genes: ["g 1"], labels: ["a", "b"] });
  });

  test.each([
    [gct, undefined, /CLS file beside it/],
    [gct, "4 2 1\n# a b\n0 1 0 1", /^table.cls: .*the table has 3 samples/],
    [gct, "3 2 1\n# a b\n0 1 2", /do not match its classes/],
    [gct, "#numeric\n#age\n1 2 3", /continuous/],
    [gct.replace(/g2.*\n/, ""), "3 2 1\n# a b\n0 1 0", /promises 2 genes, but there are 1. Is the file cut off/],
    [gct.replace("2\t3", "2\t4"), "3 2 1\n# a b\n0 1 0", /promises 4 samples/],
  ])("mismatch %#", async (content, classes, message) => {
    expect(await refusal(content, { classes })).toMatch(message);
  });
});
