import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readSymbols } from "../../catalog/read-annotation.ts";
import { scratch } from "../support/command.ts";

function symbolsOf(...rows) {
  const path = join(scratch(), "GPL1.txt");
  const table = rows.map((row) => row.join("\t"));
  writeFileSync(path, ["^PLATFORM = GPL1", "!platform_table_begin", ...table, "!platform_table_end\n"].join("\n"));
  const ids = rows.slice(1).map(([id]) => id);
  return readSymbols({ path, name: "GPL1.txt" }, ids);
}

const clariom = (title) =>
  `NM_1 // RefSeq // Homo sapiens ${title} // chr1 // 100 /// ENST1 // ENSEMBL // a gene (NOT), x`;

test.each([
  [
    "GENE_SYM beside a description",
    ["ID", "GENE_SYM", "GENE_NAME"],
    ["1", "TP53", "tumor protein p53"],
    ["2", "ALB", "albumin"],
    ["3", "", "EST"],
  ],
  [
    "a second SPOT_ID",
    ["ID", "SPOT_ID", "SPOT_ID"],
    ["TC01.hg.1", "Coding", clariom("tumor protein p53 (Li-Fraumeni), acidic (TP53), transcript variant 1, mRNA.")],
    ["TC02.hg.1", "Coding", `${clariom("albumin (ALB), mRNA.")} /// ${clariom("albumin (ALB), mRNA.")}`],
    ["TC03.hg.1", "control", "---"],
  ],
  ...["ENTREZ_GENE_ID", "ORF", "SPOT_ID"].map((column) => [
    `Entrez ids in ${column}`,
    ["ID", column, "Description"],
    ["7157_at", "7157", "tumor protein p53"],
    ["213_at", "213", "albumin"],
    ["AFFX-BioB-5_at", "", ""],
  ]),
  ["symbols under GENE_NAME", ["ID", "GENE_NAME", "GB_ACC"], ["1", "TP53", "A1"], ["2", "ALB", "A2"], ["3", "", ""]],
])("a platform with %s", async (_, ...rows) => {
  expect(await symbolsOf(...rows)).toEqual({ symbols: ["TP53", "ALB", ""] });
});

test.each([
  [
    /only the accessions of sequences/,
    ["ID", "SPOT_ID", "GB_ACC"],
    ["166", "chr1:1-9", "NM_000546"],
    ["167", "213", ""],
  ],
  [/none is that of a human gene/, ["ID", "ENTREZ_GENE_ID", "Description"], ["22059_at", "22059", "a mouse's p53"]],
  [/no column of symbols/, ["ID", "GENE_NAME", "CLONE"], ["1", "tumor protein p53", "9"], ["2", "albumin", "8"]],
])("a platform without symbols says why: %s", async (why, ...rows) => {
  expect(await symbolsOf(...rows)).toEqual({ note: expect.stringMatching(why) });
});
