import fc from "fast-check";
import { expect, test } from "vitest";
import { compareDiscriminants } from "../../discriminant/compare/compare-discriminants.ts";
import { qdf, whiten } from "../../discriminant/compare/gaussian-discriminants.ts";
import { scores } from "../../numerics/matrix.ts";
import { seededRandom } from "../../numerics/random.ts";
import { inInputUnits, standardise } from "../../numerics/standardise.ts";
import { bruteForceMnm, tiedTables } from "../mnm/brute-force.ts";
import { arrayOfRows, exampleArray } from "./example-array.ts";
import reference from "./fixtures/scikit-learn.json" with { type: "json" };

async function compare(input) {
  const rows = await compareDiscriminants(standardise(input), 1e8);
  return Object.fromEntries(rows.map((row) => [row.method, row]));
}

const scoresOf = (input, plane) => scores(input, [...plane.coefficients.keys()], plane);
const hingeLoss = (input, plane) =>
  scoresOf(input, plane).reduce((sum, score, sample) => sum + Math.max(0, 1 - input.y[sample] * score), 0);

test.each(reference.cases)("agrees with scikit-learn on $file, variables $variables", async (known) => {
  const input = exampleArray(known.file, known.classes, known.variables, known.samples);
  const array = standardise(input);
  const found = await compare(input);
  const tolerances = { ldf: 1e-9, logistic: 1e-6, hardMargin: 1e-4, svm1: 1e-4, svm10000: 2e-2 };
  const methods = { hardMargin: "hard-svm", svm1: "svm-1", svm10000: "svm-10000" };
  for (const [name, tolerance] of Object.entries(tolerances).filter(([name]) => name in known)) {
    const ours = found[methods[name] ?? name];
    const expected = scoresOf(input, inInputUnits(array, [...known.variables.keys()], known[name]));
    const gaps = scoresOf(input, ours).map((score, sample) => score - expected[sample]);
    expect(Math.hypot(...gaps), name).toBeLessThan(tolerance * Math.hypot(...expected));
    // Rounding decides the side of a sample that lies on scikit-learn's hyperplane.
    expect(known[name].nm, name).toBeLessThanOrEqual(ours.nm);
    expect(known[name].nm, name).toBeGreaterThanOrEqual(ours.nm - ours.onBoundary);
  }
  expect(found.qdf.nm).toBe(known.qdf.nm);
  expect([...qdf(whiten(array)).scores.filter((_, sample) => sample % 20 === 0)]).toEqual(
    known.qdf.everyTwentiethScore.map((score) => expect.closeTo(score, 7)),
  );
  if (known.hardMargin) expect(found.logistic).toMatchObject({ nm: 0, note: expect.stringMatching(/^complete sep/) });
  else expect(found["hard-svm"]).toEqual({ method: "hard-svm", note: expect.stringContaining("does not apply") });
});

test("on tied tables RIP has the fewest errors of any hyperplane, and LP-OLDF the least loss", async () => {
  await fc.assert(
    fc.asyncProperty(tiedTables([1, 3], [6, 10]), async ({ rows, labels }) => {
      const input = arrayOfRows(rows, labels);
      const found = await compare(input);
      const mnm = bruteForceMnm(rows, labels);
      expect([found.rip.nmLower, found.rip.nm]).toEqual([mnm, mnm]);
      for (const linear of Object.values(found).filter(({ coefficients }) => coefficients)) {
        expect(linear.nm).toBeGreaterThanOrEqual(mnm);
        expect(hingeLoss(input, found.lp)).toBeLessThan(hingeLoss(input, linear) + 1e-6);
      }
      const fixed = [...scoresOf(input, found.lp)].map((score, sample) => (score * labels[sample] > 0.999999 ? 99 : 1));
      expect(found.iplp.nm).toBe(bruteForceMnm(rows, labels, fixed));
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("a variable that is constant in one class leaves QDF its other variables", async () => {
  const { uniform } = seededRandom(1);
  const labels = Array.from({ length: 80 }, (_, sample) => (sample < 40 ? 1 : -1));
  const rare = labels.map((label, sample) => [label + uniform(), sample % 10 === 0 && label < 0 ? 1 : 0]);
  expect((await compare(arrayOfRows(rare, labels))).qdf).toMatchObject({
    nm: 0,
    note: expect.stringMatching(/singular/),
  });
  const seats = labels.map((label, sample) => [uniform(), label > 0 ? 4 : 5 + (sample % 4)]);
  expect((await compare(arrayOfRows(seats, labels))).qdf.nm).toBe(0);
  const flag = await compare(
    arrayOfRows(
      labels.map((label) => [uniform(), label]),
      labels,
    ),
  );
  expect([flag.qdf.nm, flag.ldf.nm, flag.rip.nonZero]).toEqual([0, 0, 1]);
});

test("a sample on the hyperplane is an error, and quasi-complete separation is named", async () => {
  const found = await compare(arrayOfRows([[0.1], [0.2], [0.3], [0.3], [0.4], [0.5]], [1, 1, 1, -1, -1, -1]));
  expect(found.ldf).toMatchObject({ nm: 2, onBoundary: 2 });
  expect(found.rip).toMatchObject({ nm: 1, onBoundary: 0 });
  expect(found.logistic.note).toMatch(/^quasi-complete/);
});

test("constant and repeated variables change no count of the likelihood methods", async () => {
  const counts = async (input) => {
    const { rip, logistic, ldf, qdf } = await compare(input);
    return [rip.nm, logistic.nm, ldf.nm, qdf.nm];
  };
  const iris = (variables) => exampleArray("iris.csv", ["versicolor", "virginica"], variables);
  const padded = iris([0, 1, 2, 3, 3, 0]);
  padded.values.fill(7, 5 * padded.samples);
  expect(await counts(padded)).toEqual(await counts(iris([0, 1, 2, 3])));
  expect(await counts(arrayOfRows(new Array(7).fill([1]), [1, 1, 1, 1, -1, -1, -1]))).toEqual([3, 3, 3, 3]);
});

test("a wide table is separated by all, until a sample stands in both classes", async () => {
  const { uniform } = seededRandom(1);
  const rows = Array.from({ length: 20 }, () => Array.from({ length: 300 }, uniform));
  const labels = rows.map((_, sample) => (sample % 2 ? 1 : -1));
  const found = await compare(arrayOfRows(rows, labels));
  expect(Object.values(found).map(({ nm }) => nm)).toEqual(new Array(9).fill(0));
  expect(found.rip.nonZero).toBeLessThan(20);
  expect(found["hard-svm"].nonZero).toBe(300);
  rows[1] = rows[0];
  expect((await compare(arrayOfRows(rows, labels))).rip).toMatchObject({ nm: 1, nmLower: 1 });
});

test("an outlier that leaves only a tiny margin puts no sample on RIP's hyperplane", async () => {
  const withOutlier = ({ rows, labels }) => arrayOfRows(rows.with(0, rows[0].with(0, 999_999_999)), labels);
  await fc.assert(
    fc.asyncProperty(tiedTables([2, 3], [9, 9], 3), async (table) => {
      const { rip } = await compare(withOutlier(table));
      expect(rip.onBoundary).toBe(0);
    }),
    { seed: 1, numRuns: 30 },
  );
});
