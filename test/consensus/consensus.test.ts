import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { boosted, sammeWeight } from "../../discriminant/consensus/boosted.ts";
import { chooseFeatures, pointsOf } from "../../discriminant/consensus/choose-features.ts";
import { CLASSIFIERS } from "../../discriminant/consensus/classifiers.ts";
import { answerOf, consult, decide, fitConsensus } from "../../discriminant/consensus/consensus.ts";
import { nearestPoints, squaredDistance, winner } from "../../discriminant/consensus/points.ts";
import { pshnn } from "../../discriminant/consensus/pshnn.ts";
import { rmct } from "../../discriminant/consensus/rmct.ts";
import { testFold } from "../../discriminant/consensus/test-fold.ts";
import { cutIntoFolds } from "../../methods/statistics/folds.ts";
import { rocCurve } from "../../methods/statistics/roc.ts";
import { geneValues } from "../../numerics/matrix.ts";
import { seededRandom } from "../../numerics/random.ts";
import { classifierPerformance } from "../../steps/diagnose/performance.ts";
import { exampleTable, syntheticTable, tableOfRows } from "./tables.ts";

const options = { ordered: false, features: 20, seed: 1 };
const chosenIn = (table, more = {}) => chooseFeatures(table, { ...options, ...more }).chosen;

function heldOutAccuracy(table, count = 10) {
  const right = Object.fromEntries(CLASSIFIERS.map((name) => [name, 0]));
  for (const [fold, heldOut] of cutIntoFolds(
    {},
    [...table.labels.keys()],
    (sample) => table.labels[sample],
    count,
    seededRandom(1),
  ).entries()) {
    for (const [row, answers] of testFold(table, heldOut, options, `${fold}`).answers.entries()) {
      for (const name of CLASSIFIERS) if (answers[name].label === table.labels[heldOut[row]]) right[name]++;
    }
  }
  return Object.fromEntries(CLASSIFIERS.map((name) => [name, (100 * right[name]) / table.samples]));
}

describe("held-out accuracy", () => {
  test("reaches 92.6% on SRBCT", () => {
    expect(heldOutAccuracy(exampleTable("srbct.csv.gz")).consensus).toBeGreaterThanOrEqual(92.6);
  });

  test("is at chance for every classifier on wide noise, where selection on all samples would look perfect", () => {
    for (const accuracy of Object.values(heldOutAccuracy(syntheticTable([40, 40], 1000), 5))) {
      expect(Math.abs(accuracy - 50)).toBeLessThan(17);
    }
  });

  test("a held-out sample's values and label change nothing else in its fold", () => {
    const table = syntheticTable([15, 15, 15], 30, (label, gene) => (gene === label ? 2 : 0));
    const heldOut = [0, 20, 40];
    const before = testFold(table, heldOut, options, "");
    for (let gene = 0; gene < table.genes; gene++) geneValues(table, gene)[0] = 1000 * gene;
    table.labels[0] = 2;
    const after = testFold(table, heldOut, options, "");
    expect(after.chosen).toEqual(before.chosen);
    expect(after.answers.slice(1)).toEqual(before.answers.slice(1));
  });

  test("tiny tables full of ties, and folds that lack a class, still give proper shares", () => {
    const row = fc.tuple(fc.nat(2), fc.nat(1), fc.nat(2));
    const property = fc.property(fc.array(row, { minLength: 3, maxLength: 30 }), fc.boolean(), (rows, ordered) => {
      const table = tableOfRows(
        rows.map((cells) => cells.slice(1)),
        rows.map(([label]) => label),
      );
      const [answers] = testFold(table, [0], { ...options, ordered }, "").answers;
      for (const { shares } of Object.values(answers)) {
        expect(shares).toHaveLength(table.classes);
        expect(shares.reduce((total, share) => total + Math.abs(share), 0)).toBeCloseTo(1, 9);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

describe("feature choice", () => {
  test.each([false, true])("planted features head the ranking (ordered: %s)", (ordered) => {
    const table = syntheticTable([40, 40, 40], 700, (label, gene) => (gene >= 697 ? 1.2 * label : 0));
    const firstThree = chosenIn(table, { ordered }).slice(0, 3);
    expect(firstThree.map(({ feature }) => feature).sort()).toEqual([697, 698, 699]);
  });

  test("features that each separate alone are all found", () => {
    const chosen = chosenIn(
      syntheticTable([20, 20], 600, (label, gene) => (gene % 100 === 99 ? 10 * label : 0)),
      { features: 6 },
    );
    expect(chosen.map(({ feature }) => feature % 100)).toEqual([99, 99, 99, 99, 99, 99]);
    expect(chosen.map(({ round }) => round)).toEqual([1, 2, 3, 4, 5, 6]);
  });

  test("a copy in other units is not chosen beside its original, nor is a constant", () => {
    const table = syntheticTable([20, 20], 3, (label) => 10 * label);
    geneValues(table, 1).set(geneValues(table, 0).map((value) => 5 - 2 * value));
    geneValues(table, 2).fill(0.1);
    expect(chosenIn(table)).toHaveLength(1);
  });

  test("a feature that is high in the middle class counts only if the classes have no order", () => {
    const table = syntheticTable([30, 30, 30], 1, (label) => (label === 1 ? 3 : 0));
    expect(chooseFeatures(table, options).tests[0].p).toBeLessThan(1e-10);
    expect(chosenIn(table, { ordered: true })).toMatchObject([{ round: 0 }]);
  });

  test("a feature is removed once later ones explain it", () => {
    // The classes follow the sum of features 1 and 2. Feature 0 is that sum with noise, and the best alone.
    const noise = syntheticTable([400], 4);
    const [blur, first, second, luck] = [0, 1, 2, 3].map((gene) => geneValues(noise, gene));
    const rows = [...blur].map((value, row) => [first[row] + second[row] + 0.7 * value, first[row], second[row]]);
    const table = tableOfRows(
      rows,
      rows.map((cells, row) => Number(cells[1] + cells[2] + 0.5 * luck[row] > 0)),
    );
    const { tests, chosen } = chooseFeatures(table, options);
    expect(tests[0].feature).toBe(0);
    expect(chosen.map(({ feature }) => feature).sort()).toEqual([1, 2]);
  });
});

describe("members", () => {
  const grid = fc.array(fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 2, maxLength: 2 }), {
    minLength: 13,
    maxLength: 40,
  });

  test("the nearest points are those of a full sort", () => {
    const property = fc.property(grid, fc.integer({ min: 1, max: 50 }), (points, count) => {
      const distance = (row) => squaredDistance(points[row], [0, 0]);
      const sorted = [...points.keys()].sort((first, second) => distance(first) - distance(second));
      expect(nearestPoints(points, [0, 0], count)).toEqual(sorted.slice(0, count));
    });
    fc.assert(property, { seed: 1 });
  });

  test("RMCT splits on the two most distant samples", () => {
    const property = fc.property(grid, (points) => {
      const [root] = rmct.fit({ points, labels: points.map((_, row) => row % 2), classes: 2 });
      const greatest = Math.max(...points.flatMap((from) => points.map((to) => squaredDistance(from, to))));
      expect(squaredDistance(...root.poles)).toBe(greatest);
    });
    fc.assert(property, { seed: 1 });
  });

  test("PSHNN's later stages, and boosting, learn a ring that one linear stage can't", () => {
    const noise = syntheticTable([600], 2);
    const points = pointsOf(
      noise,
      [0, 1].map((feature) => ({ feature, centre: 0, unit: 1 })),
    );
    const labels = points.map((point) => Number(Math.hypot(...point) > 1.2));
    const training = { points: points.slice(300), labels: labels.slice(300), classes: 2 };
    const accuracy = (learner, fitted) =>
      points.slice(0, 300).filter((point, row) => winner(learner.shares(fitted, point)) === labels[row]).length / 300;
    const stages = pshnn.fit(training, seededRandom(1));
    expect(accuracy(pshnn, [{ weights: stages[0].weights }])).toBeLessThan(0.65);
    expect(accuracy(pshnn, stages)).toBeGreaterThan(0.8);
    expect(accuracy(boosted(pshnn), boosted(pshnn).fit(training, seededRandom(1)))).toBeGreaterThan(0.88);
  });

  test("SAMME's weight is 0 at the error of guessing", () => {
    for (const classes of [2, 3, 7]) expect(sammeWeight(1 - 1 / classes, classes)).toBeCloseTo(0, 12);
    expect(sammeWeight(0.2, 3)).toBeCloseTo(Math.log(8), 12);
  });

  test("a fitted consensus answers the same after a round trip through JSON", () => {
    const iris = exampleTable("iris.csv");
    const points = pointsOf(iris, chosenIn(iris));
    const fitted = fitConsensus({ points, labels: [...iris.labels], classes: 3 }, 1, "");
    const stored = JSON.parse(JSON.stringify(fitted));
    expect(points.map((point) => consult(stored, point))).toEqual(points.map((point) => consult(fitted, point)));
  });
});

describe("the consensus rule", () => {
  const [a, b, c] = [answerOf([0.5, 0.3, 0.2]), answerOf([0.1, 0.5, 0.4]), answerOf([0, 0, 1])];
  const rule = (sofm, rmct, boosted_sofm, boosted_rmct, boosted_pshnn) =>
    decide({ sofm, rmct, boosted_sofm, boosted_rmct, boosted_pshnn }).label;

  test("agreement of SOFM and RMCT is final", () => expect(rule(a, a, c, c, c)).toBe(0));
  test("otherwise the boosted majority wins, however sure the third is", () => expect(rule(a, c, c, b, b)).toBe(1));
  test("summed confidence breaks a tied vote", () => expect(rule(a, b, a, b, c)).toBe(2));
});

describe("performance", () => {
  test("each corner of the curve has the rates of its threshold", () => {
    const group = fc.array(fc.nat(6), { minLength: 1, maxLength: 20 });
    const property = fc.property(group, group, (positives, negatives) => {
      const scores = [...positives, ...negatives];
      const points = rocCurve(
        scores,
        scores.map((_, row) => row < positives.length),
      );
      for (const { threshold = Number.POSITIVE_INFINITY, truePositiveRate, falsePositiveRate } of points) {
        const rate = (values) => values.filter((score) => score >= threshold).length / values.length;
        expect([falsePositiveRate, truePositiveRate]).toEqual([rate(negatives), rate(positives)]);
      }
    });
    fc.assert(property, { seed: 1 });
  });

  test("a worked example; a second repeat narrows no interval", () => {
    const labels = Int32Array.of(0, 0, 0, 0, 1, 1, 2, 2);
    const answers = [0, 0, 0, 1, 1, 0, 2, 2].map((label) =>
      answerOf([0, 1, 2].map((other) => Number(other === label))),
    );
    const [once, twice] = [[answers], [answers, answers]].map((repeats) =>
      classifierPerformance(repeats, { labels, classes: 3 }, {}),
    );
    expect(once.confusion.flat()).toEqual([3, 1, 0, 1, 1, 0, 0, 0, 2]);
    expect(once.accuracy.value).toBe(75);
    expect(once.classes[0]).toMatchObject({ sensitivity: 75, specificity: 75, youden: 0.5, auc: 0.75 });
    expect(once.classes[1]).toMatchObject({ sensitivity: 50, specificity: expect.closeTo(500 / 6, 12) });
    expect(twice.accuracy).toEqual(once.accuracy);
  });
});
