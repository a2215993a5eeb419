import { range } from "d3-array";
import { Matrix, solve } from "ml-matrix";
import { expect, test } from "vitest";
import { allGenesScores } from "../../methods/outcomes/all-genes.ts";
import { concordanceOf, SURVIVAL } from "../../methods/outcomes/survival/survival.ts";
import { numericTarget } from "../../methods/outcomes/target.ts";
import { casesByBlock } from "../../methods/statistics/survival/cases.ts";
import { concordance } from "../../methods/statistics/survival/concordance.ts";
import { coxRegression } from "../../methods/statistics/survival/cox.ts";
import { martingaleResiduals, survivalCurve } from "../../methods/statistics/survival/kaplan-meier.ts";
import { correlation } from "../../numerics/vectors.ts";
import { synthetic } from "../support/arrays.ts";
import r from "./fixtures/survival.json" with { type: "json" };

const near = (values, digits = 7) => values.map((value) => expect.closeTo(value, digits));

test.each([
  ["plain", {}],
  ["stratified", { blocks: r.blocks }],
])("Cox's fit with ties and Harrell's concordance are those of R's survival: %s", (name, design) => {
  const blocks = casesByBlock(r, design);
  const fit = coxRegression(blocks, r.x);
  expect([...fit.parameters]).toEqual(near(r[name].cox.beta));
  expect(fit.variances()).toEqual(near(r[name].cox.variances));
  expect(fit.chiSquared).toBeCloseTo(r[name].cox.chiSquared, 7);
  const { value, variance } = concordance(blocks.map((cases) => ({ cases, scores: r.x[0] })));
  expect([value, variance]).toEqual(near(Object.values(r[name].concordance), 9));
});

test("so are the Kaplan-Meier curve, the martingale residuals and each gene's hazard ratio", () => {
  const curve = survivalCurve(casesByBlock(r, {})[0]);
  for (const [field, values] of Object.entries(r.curve))
    expect(curve.map((point) => point[field])).toEqual(near(values));
  expect([...martingaleResiduals(casesByBlock(r, { blocks: r.blocks }), 60)]).toEqual(near(r.residuals));
  const outcome = SURVIVAL.of({ labels: r.events.map((event) => Number(!event)), values: r.times });
  const { effect } = outcome.testGenes({ samples: 60, genes: 3, values: Float64Array.from(r.x.flat()) }, {}, [0, 1, 2]);
  expect([...effect]).toEqual(near(r.perDeviation));
});

test("a patient's replicates count once", () => {
  const thrice = (values) => values.flatMap((value) => [value, value, value]);
  const design = { units: thrice(range(60).map(String)) };
  const { value, lower, upper } = concordanceOf({ times: thrice(r.times), events: thrice(r.events) }, design, [
    thrice(r.x[0].map((own) => 10 * own)),
  ]);
  expect([value, lower, upper]).toEqual(near(Object.values(concordanceOf(r, {}, [r.x[0]]))));
});

test("an offset between folds' scores moves no concordance", () => {
  const folds = [range(3).map((fold) => range(fold, 60, 3))];
  const shifted = r.x[0].map((score, sample) => score + 64 * (sample % 3));
  expect(concordanceOf(r, {}, [shifted], folds)).toEqual(concordanceOf(r, {}, [r.x[0]], folds));
});

test("the score of all genes is the ridge regression's, also for samples that it did not learn from", () => {
  const array = synthetic({ n1: 30, n2: 30, genes: 200, planted: 60, effect: 1, seed: 1 });
  const training = range(60).filter((sample) => sample % 4 > 0);
  const target = numericTarget(r.x[0], {}, training);
  const scores = allGenesScores(array, target, {}, { genes: range(200), variances: range(200).map(() => 1) });
  const table = Matrix.from1DArray(200, 60, [...array.values]).transpose();
  const centred = table.clone().subRowVector(table.subMatrixRow(training).mean("column"));
  const kernel = centred.mmul(centred.subMatrixRow(training).transpose()).div(200);
  const wanted = Matrix.columnVector(training.map((sample) => target.columns[0][sample]));
  const exact = kernel.mmul(solve(kernel.subMatrixRow(training).add(Matrix.eye(45).mul(3)), wanted)).to1DArray();
  expect(correlation(scores, exact)).toBeGreaterThan(0.999);
  expect([...scores]).toEqual(near(exact, 1.7));
});
