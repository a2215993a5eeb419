import { range } from "d3-array";
import { describe, expect, test } from "vitest";
import { humanGenes } from "../../catalog/genes/human-genes.ts";
import { datesNote, isGeneId, nameGenes, nameTypedGenes } from "../../catalog/genes/name-genes.ts";

const keys = (ids, annotated?) => nameGenes(ids, annotated).map(({ key }) => key);
const COMMON = ["GAPDH", "ACTB", "MYC", "EGFR"];
const amongSymbols = (id) => nameGenes([id, ...COMMON])[0];

describe("one name for a gene", () => {
  test.each([
    [["TP63", "ERBB2", "HLA-A"]],
    [[" tp63 ", "erbb2", "HLA.A"]],
    [["TP73L", "HER2", "HLA-A"]],
    [["8626", "2064", "3105"]],
    [["ENSG00000073282.14", "ensg00000141736", "ENSG00000206503.2_PAR_Y"]],
    [["TP73L|8626", "ERBB2|2064", "HLA-A (3105)"]],
    [["ENSG00000073282|TP63", "ERBB2_ENSG00000141736", "ENSG00000206503_at"]],
  ])("%j", (ids) => expect(keys(ids)).toEqual(["TP63", "ERBB2", "HLA-A"]));

  test("a probe goes by its annotation, and by its own id without one", () => {
    expect(keys(["1_at", "2_at", "3_at", "4_at"], ["TP73L", "MYC /// EGFR", "", "ACTB"])).toEqual([
      "TP63",
      "EGFR /// MYC",
      "3_AT",
      "ACTB",
    ]);
  });

  test("a symbol wins over another gene's alias, and an ambiguous alias matches nothing", () => {
    expect(amongSymbols("NAT1")).toMatchObject({ key: "NAT1", by: "symbol" });
    expect(amongSymbols("p40")).toMatchObject({ key: "", by: "ambiguous" });
    expect(amongSymbols("p40").candidates).toContain("TP63");
  });

  test.each([3, 10, 100, 2308, 20_000])("%i row numbers are no Entrez ids, nor is a part of them", (count) => {
    const numbers = range(1, count + 1).map(String);
    expect(keys(numbers)).toEqual(numbers);
    const some = range(7, 7 * Math.max(count, 100), 7).map(String);
    expect(keys(some)).toEqual(some);
  });

  test("Entrez ids are recognised though some were withdrawn", () => {
    const genes = humanGenes().filter((_, position) => position % 5 === 0);
    const ids = genes.map(({ entrez }, position) => String(position % 10 === 9 ? 900_000_000 + entrez : entrez));
    expect(keys(ids)[0]).toBe("A1BG");
  });

  test.each([
    [range(1, 13).map((number) => `F${number}`)],
    [["age", "sex", "AST", "PSA", "CEA", "CRP", "weight"]],
    [["Sepal.Length", "Petal.Width"]],
  ])("%j are no genes", (ids) => expect(nameGenes(ids).flatMap(({ symbols }) => symbols)).toEqual([]));

  test("other species match by their own ids", () => {
    expect(keys(["Trp53", "Actb", "Gapdh", "Myc", "Gm1992"])[0]).toBe("TRP53");
    expect(keys(["ENSMUSG00000059552.13"])).toEqual(["ENSMUSG00000059552"]);
    expect(keys(["22059", "11461", "14433"])).toEqual(["22059", "11461", "14433"]);
  });

  test.each(["7-Sep", "Sep-07", "07-sep", "2021-09-07", "44446", "X7.Sep"])("%s was SEPT7", (id) => {
    expect(amongSymbols(id)).toMatchObject({ key: "SEPTIN7", by: "date" });
  });

  test("a date that two symbols give is named, and matches nothing", () => {
    const ids = ["1-Mar", ...COMMON];
    expect(keys(ids)[0]).toBe("");
    expect(datesNote(ids, nameGenes(ids))).toContain('"1-Mar" (MARCHF1 or MTARC1, so not matched)');
  });

  test("what a user types as a gene needs no company", () => {
    expect(nameTypedGenes(["her2", "7157"]).map(({ key }) => key)).toEqual(["ERBB2", "TP53"]);
  });

  test("one text alone", () => {
    expect(["tp53", "ENSG00000141510.3", "TP53|7157", "7157", "age"].map(isGeneId)).toEqual([
      true,
      true,
      true,
      false,
      false,
    ]);
  });
});
