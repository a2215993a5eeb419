import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { twoClasses } from "../../methods/outcomes/two-classes.ts";
import { geneEvidence } from "../../methods/panels/gene-evidence.ts";
import { scorePerformance } from "../../methods/statistics/performance.ts";
import { aucInterval } from "../../methods/statistics/roc.ts";

const limma = JSON.parse(readFileSync("test/panels/fixtures/limma.json", "utf8"));
const array = { samples: 12, genes: 60, values: Float64Array.from(limma.genes.flat()), y: Int8Array.from(limma.y) };

test.each(Object.keys(limma.cases))("fold change, moderated t, p and q are limma's: %s", (name) => {
  const { design, answer } = limma.cases[name];
  const evidence = geneEvidence(array, twoClasses(array.y), { units: design.groups, blocks: design.batches });
  for (const column of ["logFoldChange", "t", "p", "q"]) {
    for (const [gene, value] of answer[column].entries()) {
      expect(Math.abs(evidence[column][gene] - value)).toBeLessThan(1e-6 * Math.abs(value) + 1e-12);
    }
  }
});

test("a gene's AUC is Wilcoxon's statistic, whichever class is larger", () => {
  expect(geneEvidence(array, twoClasses(array.y)).auc).toEqual(limma.auc.map((auc) => expect.closeTo(auc, 8)));
  const tied = { samples: 5, genes: 1, values: Float64Array.of(2, 3, 1, 2, 2), y: Int8Array.of(1, 1, -1, -1, -1) };
  expect(geneEvidence(tied, twoClasses(tied.y)).auc[0]).toBeCloseTo(5 / 6);
  expect(geneEvidence(tied, twoClasses(tied.y.map((sign) => -sign))).auc[0]).toBeCloseTo(1 / 6);
});

test("a score that only tells the batches apart earns nothing", () => {
  const y = Int8Array.of(1, 1, 1, 1, -1, 1, -1, -1, -1, -1);
  const blocks = [..."aaaaabbbbb"];
  const scores = blocks.map((batch) => (batch === "a" ? 1 : -1));
  expect(scorePerformance(y, [scores]).balancedError.value).toBeCloseTo(20);
  const { balancedError, auc } = scorePerformance(y, [scores], { blocks });
  expect([balancedError.value, auc.value]).toEqual([expect.closeTo(50), expect.closeTo(0.5)]);
});

test("neither repeats nor a patient's replicates narrow an interval", () => {
  const y = [1, 1, 1, 1, -1, -1, -1, -1];
  const scores = [2, 1, 3, -1, -2, -3, 1.5, -4];
  const once = scorePerformance(Int8Array.from(y), [scores]);
  const twice = [...scores, ...scores];
  const again = scorePerformance(Int8Array.from([...y, ...y]), [twice, twice], { units: twice.map(String) });
  expect([once.sensitivity.value, once.auc.value]).toEqual([75, 14 / 16]);
  for (const [name, { lower, upper }] of Object.entries(once)) {
    expect([again[name].lower, again[name].upper]).toEqual([expect.closeTo(lower), expect.closeTo(upper)]);
  }
});

test("a perfect AUC on few samples is not certain", () => {
  const [few, many] = [aucInterval(1, 5, 5), aucInterval(1, 100, 100)];
  expect([few.upper, few.lower < 0.8, many.lower > 0.97]).toEqual([1, true, true]);
});
