import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readSignatures } from "../../catalog/read-signatures.ts";
import { scratch } from "../support/command.ts";
import { writeTable } from "../support/tables.ts";

const folder = scratch();
const read = (name, content) => readSignatures({ name, path: writeTable(folder, name, content) });
const SWEENEY = { name: "Sweeney", genes: ["GBP5", "DUSP3", "KLF2"], directions: [1, 1, -1] };
const GMT = "Sweeney_UP\tLancet, 2016; three, genes\tGBP5\tDUSP3\r\nSweeney_DN\t\tKLF2\t\t\r\n";

test.each([
  ["a.gmt", GMT],
  ["a.gmt.gz", gzipSync(GMT)],
  ["a.csv", "signature,gene,direction\nSweeney,GBP5,up\nSweeney,DUSP3,Up\nSweeney,KLF2,down\nSweeney,gbp5,up\n"],
  ["merged.csv", "\ufeffTable S2;;\nGene set;Gene Symbol;log2FC\nSweeney;GBP5 ;1,5\n;DUSP3;0,2\n;ACTB;0\n;KLF2;−2\n"],
  ["Sweeney.tsv", '"symbol"\t"weight"\t"p"\n"1"\t"GBP5"\t2\t0.1\n"2"\t"DUSP3"\t+1\t0.1\n"3"\t"KLF2"\t-1e-3\t0.1\n'],
  ["Sweeney.txt", "# from the paper\nGBP5\t+\nDUSP3\t+\nKLF2\t-\n"],
])("%s gives the clean file's signature", async (name, content) => {
  expect(await read(name, content)).toEqual([SWEENEY]);
});

test("a plain list, or a GMT set that is no half, has no directions", async () => {
  expect(await read("Roe.txt", "BATF2\n")).toEqual([{ name: "Roe", genes: ["BATF2"] }]);
  expect(await read("both.gmt", "X_UP\t\tA\tB\nX_DN\t\tB\tC\n")).toEqual([
    { name: "X", genes: ["A", "C"], directions: [1, -1] },
  ]);
  expect(await read("b.gmt", "SETUP\tna\tA\tB\n")).toEqual([{ name: "SETUP", genes: ["A", "B"] }]);
});

test.each([
  ["c.csv", "gene,direction\nGBP5,sideways\n", /c\.csv.*direction of "GBP5" is "sideways"/],
  ["d.csv", "gene,direction\nGBP5,up\nKLF2,\n", /none for "KLF2"/],
  ["e.csv", "gene,direction\nGBP5,up\nGBP5,down\n", /"GBP5" with two directions/],
  ["f.gmt", "X,na,GBP5,KLF2\n", /with tabs between them/],
  ["g.txt", "X\tna\tGBP5\tKLF2\nY\tna\tA\tB\n", /end its name in \.gmt/],
  ["h.csv", "gene,in TB\nGBP5,up\nKLF2,down\n", /a column "in TB", but none called "direction"/],
  ["i.csv", "gene,direction\n", /lists no gene/],
  ["coded.csv", "gene,direction\nGBP5,1\nKLF2,0\n", /direction of "KLF2" is "0"/],
  ["j.gmt", Array.from({ length: 501 }, (_, set) => `set${set}\t\tA\n`).join(""), /more than 500 signatures/],
])("%s is refused with its cause", async (name, content, message) => {
  await expect(read(name, content)).rejects.toThrow(message);
});
