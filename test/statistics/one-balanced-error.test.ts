import fc from "fast-check";
import { expect, test } from "vitest";
import { countCohortErrors } from "../../methods/cohort/count-cohort-errors.ts";
import { twoClasses } from "../../methods/outcomes/two-classes.ts";
import { balancedWeights } from "../../methods/statistics/design.ts";
import { callPerformance, scorePerformance } from "../../methods/statistics/performance.ts";
import { geneAucs, rocCurve, weightedAuc } from "../../methods/statistics/roc.ts";
import { classifierPerformance } from "../../steps/diagnose/performance.ts";
import { holdoutErrors } from "../../steps/holdout/errors.ts";

const average = (values) => values.reduce((total, value) => total + value, 0) / values.length;
const distinct = (rows, key) => [...new Set(rows.map((row) => row[key]))];
const having = (rows, key, value) => rows.filter((row) => row[key] === value);

/** From the manual's words, with no weights: a mean over units, then over blocks by their precision, then over classes. */
function oracle(rows, classes) {
  const blocks = distinct(rows, "block")
    .map((block) => having(rows, "block", block))
    .filter((own) => distinct(own, "label").length > 1);
  const errors = Array.from({ length: classes }, (_, label) => {
    let [total, precisions] = [0, 0];
    for (const block of blocks.filter((own) => having(own, "label", label).length > 0)) {
      const sizes = distinct(block, "label").map((other) => distinct(having(block, "label", other), "unit").length);
      const precision = 1 / average(sizes.map((size) => 1 / size));
      const own = having(block, "label", label);
      const byUnit = distinct(own, "unit").map((unit) =>
        having(own, "unit", unit).map(({ call }) => +(call !== label)),
      );
      total += precision * average(byUnit.map(average));
      precisions += precision;
    }
    return total / precisions;
  });
  return 100 * average(errors);
}

const studies = (classes) =>
  fc
    .tuple(fc.constantFrom(1, 1, 2, 4), fc.constantFrom(4, 12, 1000))
    .chain(([blocks, units]) =>
      fc.array(
        fc.record({
          label: fc.nat(classes - 1),
          call: fc.nat(classes - 1),
          unit: fc.nat(units).map(String),
          block: fc.nat(blocks - 1).map(String),
        }),
        { minLength: 6, maxLength: 40, size: "max" },
      ),
    )
    .filter((rows) => !Number.isNaN(oracle(rows, classes)));

const designOf = (rows) => ({
  units: rows.map(({ unit }) => unit),
  blocks: distinct(rows, "block").length > 1 ? rows.map(({ block }) => block) : undefined,
});
const signs = (labels) => labels.map((label) => 1 - 2 * label);

function everyBalancedError(rows, classes, design = designOf(rows)) {
  const [labels, calls] = ["label", "call"].map((key) => rows.map((row) => row[key]));
  const names = [...Array(classes).keys()];
  const answers = calls.map((label) => ({ label, shares: names.map((other) => +(other === label)) }));
  const ofAny = {
    calls: callPerformance(labels, names, [calls], design).balancedError.value,
    cohort: countCohortErrors(calls, labels, classes, design).balancedError,
    diagnose: 100 - classifierPerformance([answers, answers], { labels, classes }, design).balancedAccuracy,
  };
  if (classes > 2) return ofAny;
  const [y, scores] = [Int8Array.from(signs(labels)), signs(calls)];
  const { first, vote } = holdoutErrors(y, [{ heldOut: [...y.keys()], first: scores, vote: scores }], design);
  return {
    ...ofAny,
    panel: twoClasses(y).performance([scores, scores], design, [[], []]).balancedError.value,
    leftOutStudy: scorePerformance(y, [scores], design).balancedError.value,
    sm1: first.balancedError.value,
    vote: vote.balancedError.value,
  };
}

test.each([2, 3, 5])(
  "with %i classes, every balanced error is one number, for any calls, units and blocks",
  (classes) => {
    const property = fc.property(studies(classes), (rows) => {
      for (const [caller, value] of Object.entries(everyBalancedError(rows, classes))) {
        expect(value, caller).toBeCloseTo(oracle(rows, classes), 9);
      }
    });
    fc.assert(property, { seed: 1 });
  },
);

test("one patient's six wrong replicates are one error in five, with or without a batch", () => {
  const rows = Array.from({ length: 20 }, (_, sample) => ({
    label: +(sample >= 10),
    call: +(sample < 6 || sample >= 10),
  }));
  const units = rows.map((_, sample) => (sample < 6 ? "P1" : ""));
  for (const blocks of [undefined, rows.map(() => "A")]) {
    for (const value of Object.values(everyBalancedError(rows, 2, { units, blocks }))) expect(value).toBeCloseTo(10, 9);
  }
});

test("the AUC is the weighted share of pairs in the right order, for a panel, a gene and a curve", () => {
  const property = fc.property(studies(2), fc.infiniteStream(fc.nat(6)), (rows, stream) => {
    const y = Int8Array.from(signs(rows.map(({ label }) => label)));
    const scores = [...stream.take(rows.length)];
    const design = { units: designOf(rows).units };
    const weights = balancedWeights(y, design);
    let expected = 0;
    for (const high of y.keys()) {
      for (const low of y.keys()) {
        if (y[high] > y[low])
          expected += 2 * weights[high] * weights[low] * (Math.sign(scores[high] - scores[low]) + 1);
      }
    }
    const curve = rocCurve(
      scores,
      Array.from(y, (sign) => sign > 0),
      weights,
    );
    const strips = curve.slice(1).map((point, before) => {
      const width = point.falsePositiveRate - curve[before].falsePositiveRate;
      return (width * (point.truePositiveRate + curve[before].truePositiveRate)) / 2;
    });
    const gene = { samples: y.length, genes: 1, values: Float64Array.from(scores), y };
    const aucs = [weightedAuc(y, scores, weights), scorePerformance(y, [scores], design).auc.value];
    for (const auc of [...aucs, ...geneAucs(gene, design, [0]), average(strips) * strips.length]) {
      expect(auc).toBeCloseTo(expected, 9);
    }
  });
  fc.assert(property, { seed: 1 });
});

test("a gene's AUC is blind to what its blocks add", () => {
  const gene = {
    samples: 7,
    genes: 1,
    y: Int8Array.of(1, -1, -1, 1, 1, -1, 1),
    values: Float64Array.of(12, 10, 11, 2, 3, 1, 0),
  };
  expect(geneAucs(gene, { blocks: [..."aaabbbc"] }, [0])).toEqual([expect.closeTo(1, 12)]);
});
