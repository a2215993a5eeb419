import { readFileSync } from "node:fs";
import { mean, range } from "d3-array";
import { randomLcg, randomNormal } from "d3-random";
import { expect, test } from "vitest";
import { comparePanel } from "../../methods/yardsticks/compare-panel.ts";
import { scoreSignature } from "../../methods/yardsticks/signature.ts";
import { yardstickSentences } from "../../steps/signatures/wording.ts";
import { labelsOf } from "../support/arrays.ts";

const ORACLE = JSON.parse(readFileSync("test/signatures/fixtures/pROC.json", "utf8"));
const DIRECTED = { name: "one", genes: ["A"], directions: [1] };

const tested = ({ y, panel, other, design = {} }) => ({
  y: Int8Array.from(y),
  design,
  panel: [panel],
  randomSets: [],
  signatures: [{ found: 1, scores: Float64Array.from(other) }],
});
const compare = (studies, settings) =>
  comparePanel(
    studies.map((study) => [study].flat().map(tested)),
    { size: 3, signatures: [DIRECTED], cases: 1, ...settings },
  ).all.at(-1);

test.each(ORACLE.map((own) => [own.y.length, own]))("%i samples give pROC's paired DeLong test", (_, own) => {
  const { auc, panelAuc, interval } = compare([own]);
  for (const [name, value] of Object.entries({ auc, panelAuc, ...interval })) expect(value).toBeCloseTo(own[name], 9);
});

test("neither a patient's replicates nor a study's second array adds certainty", () => {
  const [, own] = ORACLE;
  const thrice = (values) => values.flatMap((value) => [value, value, value]);
  const design = { units: thrice(own.y.map((_, sample) => `patient ${sample}`)) };
  const replicated = { y: thrice(own.y), panel: thrice(own.panel), other: thrice(own.other), design };
  expect(compare([replicated]).interval.lower).toBeCloseTo(own.lower, 9);
  expect(compare([[own, own]]).interval.lower).toBeCloseTo(own.lower, 9);
  expect(compare([own, own]).interval.lower).toBeGreaterThan(own.lower);
  const single = { ...own, design: { units: own.y.map((label) => (label > 0 ? "one" : "")) } };
  expect(compare([single]).interval).toBeUndefined();
});

test("with paired samples, the interval of two equally good scores holds 0 about 95% of the time", () => {
  const normal = randomNormal.source(randomLcg(1))();
  const y = labelsOf(25, 25);
  const design = { units: range(50).map((sample) => `patient ${sample % 25}`) };
  const score = () => {
    const ofPatient = range(25).map(() => 2 * normal());
    return range(50).map((sample) => ofPatient[sample % 25] + y[sample] / 2 + normal());
  };
  const intervals = range(400).map(() => compare([{ y, design, panel: score(), other: score() }]).interval);
  const coverage = mean(intervals, ({ lower, upper }) => Number(lower <= 0 && upper >= 0));
  expect(coverage).toBeGreaterThan(0.92);
  expect(coverage).toBeLessThan(0.99);
});

test("a signature keeps its directions where the cases are known, and otherwise counts the better way", () => {
  const [, own] = ORACLE;
  const reversed = { ...own, other: own.other.map((score) => -score) };
  expect(compare([reversed]).auc).toBeCloseTo(1 - own.auc);
  expect(compare([reversed], { cases: -1 }).auc).toBeCloseTo(own.auc);
  expect(compare([reversed], { cases: undefined })).toMatchObject({
    auc: expect.closeTo(own.auc),
    direction: "better way",
  });
  expect(compare([reversed], { signatures: [{ name: "one", genes: ["A"] }] }).auc).toBeCloseTo(own.auc);
  // One way for all studies, so that a signature which flips between them earns nothing.
  expect(compare([own, reversed], { cases: undefined }).auc).toBeCloseTo(0.5);
});

test("a signature is the mean of its signed standard scores, and needs half of its genes", () => {
  const signature = { genes: [..."ABCD"], directions: [1, -1, 1, 1] };
  const { found, scores } = scoreSignature(signature, [[1, 2, 3], [10, Number.NaN, 30], [5, 5, 5], undefined]);
  expect(found).toBe(2);
  expect([...scores]).toEqual([(Math.SQRT1_2 - 1) / 2, 0, (1 - Math.SQRT1_2) / 2].map((own) => expect.closeTo(own)));
  expect(scoreSignature(signature, [[1, 2, 3], undefined, undefined, undefined])).toEqual({
    found: 1,
    missing: [..."BCD"],
  });
});

test.each([
  [0.81, -0.1, 0.04, "One gene (BATF2) does as well as the panel: the panel's AUC is 0.78, against 0.81"],
  [0.9, -0.2, -0.04, "One gene (BATF2) does better than the panel"],
  [0.7, -0.02, 0.18, "The panel is not clearly better than one gene"],
  [0.6, 0.1, 0.26, "The panel beats one gene"],
])("an AUC of %f against 0.78 is put in words that fit it", (auc, lower, upper, words) => {
  const gene = { kind: "best gene", name: "BATF2", genes: 1, auc, panelAuc: 0.78, interval: { lower, upper } };
  expect(yardstickSentences([gene])[0]).toContain(words);
});
