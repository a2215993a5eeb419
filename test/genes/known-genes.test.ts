import { expect, test } from "vitest";
import { nameGenes } from "../../catalog/genes/name-genes.ts";
import { CANCER_GENES } from "../../steps/known/cancer-genes.ts";
import { knownGenesFinder } from "../../steps/known/known-genes.ts";

test("the built-in list has 54 oncogenes and 71 tumour suppressors", () => {
  expect(new Set(CANCER_GENES.map(({ symbol }) => symbol)).size).toBe(125);
  expect(CANCER_GENES.filter(({ role }) => role === "oncogene")).toHaveLength(54);
});

test("known genes are found in shared probes, under newer symbols and in any letter case", () => {
  const annotated = ["ACTB", "MIR4640 /// p53", "Kmt2d", "---", "TP53BP1", "KRAS"];
  const symbols = nameGenes([..."abcdef"], annotated).map((name) => name.symbols);
  const { found, expected } = knownGenesFinder(CANCER_GENES, symbols, [0, 1, 2, 3, 4])([0, 1, 2, 4]);
  expect(found.map(({ gene, known }) => [gene, known[0].symbol])).toEqual([
    [1, "TP53"],
    [2, "MLL2"],
  ]);
  expect(expected).toBeCloseTo((4 * 2) / 5);
});
