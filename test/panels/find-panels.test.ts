import { mean, range } from "d3-array";
import fc from "fast-check";
import { inverse, Matrix } from "ml-matrix";
import { describe, expect, test } from "vitest";
import { twoClasses } from "../../methods/outcomes/two-classes.ts";
import { findCandidates } from "../../methods/panels/candidates.ts";
import { findPanels } from "../../methods/panels/find-panels.ts";
import { panelFolds } from "../../methods/panels/folds.ts";
import { withGenesPresent } from "../../methods/panels/missing-genes.ts";
import { namePanel } from "../../methods/panels/model.ts";
import { growPanels } from "../../methods/panels/select.ts";
import { asTranscriptome, synthetic } from "../support/arrays.ts";

/** `change(value, gene, sample)` gives each new value. */
const changed = (array, change) => ({
  ...array,
  values: array.values.map((value, cell) => change(value, Math.floor(cell / array.samples), cell % array.samples)),
});
const asLogs = (array) => changed(array, (value, gene) => 0.5 * value + 11 - (gene % 7));
const asIntensities = (array) => changed(asLogs(array), (value) => 2 ** value);
const table = (shape) => synthetic({ n1: 20, n2: 20, genes: 200, ...shape });
const panelsOf = (array, options) => findPanels(array, twoClasses(array.y), options);
/** One cut into folds and no alternatives: all that most tests need. */
const quickly = (array, options = {}) =>
  panelsOf(asTranscriptome(array), {
    panels: 1,
    folds: panelFolds(twoClasses(array.y), options, 1).slice(0, 1),
    ...options,
  });
const errorOf = ({ panels }) => panels[0].heldOut.balancedError.value;
const meanError = (make, options) => mean(range(1, 11), (seed) => errorOf(quickly(make(seed), options)));

describe("the recommended panel", () => {
  test("is two strong genes among noise, and little else", () => {
    const found = range(1, 9).map((seed) => quickly(asLogs(table({ planted: 2, effect: 3, seed }))));
    for (const { panels, bySize } of found) {
      expect(panels[0].genes.slice(0, 2).sort()).toEqual([0, 1]);
      expect(Math.min(...panels[0].coefficients.slice(0, 2))).toBeGreaterThan(0);
      expect(bySize.map(({ genes }) => genes.length)).toEqual(range(1, 21));
    }
    expect(mean(found, ({ panels }) => panels[0].genes.length)).toBeLessThan(3);
    expect(mean(found, errorOf)).toBeLessThan(6);
  });

  test("grows where many genes each help a little, or to the size asked for", () => {
    const array = table({ n1: 60, n2: 60, planted: 30, effect: 0.9 });
    expect(quickly(array).panels[0].genes).toHaveLength(10);
    expect(quickly(array, { size: 25 }).panels[0].genes).toHaveLength(25);
  });

  test("has alternatives with no gene in common, each with its own error", () => {
    const { panels } = panelsOf(table({ planted: 6, effect: 3 }), { size: 3 });
    expect(new Set(panels.flatMap(({ genes }) => genes)).size).toBe(15);
    expect(panels.map(({ heldOut }) => heldOut.balancedError.value < 25)).toEqual([true, true, false, false, false]);
  });

  test("copes with intensities, a wild value and unequal classes", () => {
    const array = asIntensities(table({ n1: 60, n2: 10, planted: 5, effect: 2.5 }));
    const found = quickly(changed(array, (value, gene, sample) => (gene === 0 && sample === 65 ? 1e9 : value)));
    expect(found.prepared.preparation.scale).toBe("linear");
    expect(found.panels[0].heldOut.specificity.value).toBeGreaterThanOrEqual(90);
  });

  test("holds one probe of a gene, and one of two equal columns", () => {
    const planted = table({ planted: 6, effect: 1.5 });
    const array = changed(planted, (value, gene, sample) => (gene === 5 ? planted.values[4 * 40 + sample] : value));
    const symbols = range(200).map((gene) => (gene < 3 ? ["A"] : []));
    const { genes } = quickly(array, { symbols, size: 10 }).panels[0];
    expect([genes.filter((gene) => gene < 3).length, genes.includes(4), genes.includes(5)]).toEqual([1, true, false]);
  });

  test.each([
    ["as they are", (value) => value],
    ["logged", (value) => Math.log2(value + 1)],
  ])("passes over a gene that is hardly expressed: FPKM %s", (_, scale) => {
    const array = asIntensities(table());
    const faint = (gene, sample) => (gene === 0 && array.y[sample] > 0 ? 0.015 : 0);
    const fpkm = changed(array, (value, gene, sample) => scale(gene % 3 === 0 ? faint(gene, sample) : value / 10));
    expect(quickly(fpkm).bySize.at(-1).genes).not.toContain(0);
  });

  test("has as a stand-in the gene that follows its own", () => {
    const planted = table({ planted: 1, effect: 4 });
    const array = changed(planted, (value, gene, sample) =>
      gene === 9 ? 0.4 * value - 0.5 * planted.values[sample] : value,
    );
    const [{ genes, standIns }] = quickly(array, { size: 1 }).panels;
    expect([genes, standIns[0].map(({ gene, slope }) => [gene, slope < 0])]).toEqual([[0], [[9, true]]]);
  });

  test("is absent where nothing varies, or where the batch is the class", () => {
    const array = table({ planted: 5 });
    expect(panelsOf(changed(array, () => 3)).panels).toEqual([]);
    expect(panelsOf(array, { blocks: [...array.y].map(String) }).panels).toEqual([]);
  });

  test("has no error where a class is one patient", () => {
    const array = table({ planted: 5 });
    const units = [...array.y].map((sign) => (sign > 0 ? "one" : ""));
    expect(panelsOf(array, { units }).panels[0].heldOut).toBeUndefined();
  });
});

describe("noise is at chance", () => {
  const brighter = (array, by) => changed(array, (value, _, sample) => (array.y[sample] > 0 ? by(value) : value));
  const blocks = range(40).map((sample) => (sample < 17 || sample >= 37 ? "a" : "b"));
  test.each([
    ["alone", (seed) => table({ seed })],
    ["with brighter intensities", (seed) => brighter(asIntensities(table({ seed })), (value) => 1.4 * value)],
    ["with brighter logarithms", (seed) => brighter(asLogs(table({ seed })), (value) => value + 0.4)],
    [
      "with brighter logarithms, some at the floor",
      (seed) =>
        changed(
          brighter(asLogs(table({ seed })), (value) => value + 1),
          (value, gene) => (gene % 4 === 0 ? 4 : value),
        ),
    ],
    [
      "with a batch that mostly follows the class",
      (seed) =>
        changed(table({ seed }), (value, gene, sample) => value + (blocks[sample] === "a" ? (gene % 5) - 2 : 0)),
      { blocks },
    ],
    [
      "with replicates",
      (seed) => table({ seed, n1: 10, n2: 10, replicates: 2 }),
      { units: range(40).map((sample) => `P${sample >> 1}`) },
    ],
  ])("%s", (_, make, options) => {
    expect(Math.abs(meanError(make, options) - 50)).toBeLessThan(9);
  });
});

test("a held-out sample's values and label change nothing that its fold chose", () => {
  const cases = fc.tuple(
    fc.nat(1000),
    fc.nat(23),
    fc.constantFrom(asLogs, asIntensities),
    fc.constantFrom(-5, 0, 3, 1e9),
  );
  fc.assert(
    fc.property(cases, ([seed, sample, scale, factor]) => {
      const array = scale(table({ n1: 12, n2: 12, genes: 80, planted: 8, effect: 1, seed }));
      const design = { blocks: range(24).map((own) => String(own % 2)) };
      const folds = panelFolds(twoClasses(array.y), design, seed).slice(0, 1);
      const other = changed(array, (value, gene, own) => (own === sample ? factor * value * (gene % 3) : value));
      other.y = array.y.with(sample, -array.y[sample]);
      const [before, after] = [array, other].map((each) => panelsOf(each, { ...design, folds }).repeats[0].folds);
      const fold = before.findIndex(({ heldOut }) => heldOut.includes(sample));
      expect(after[fold]).toEqual(before[fold]);
      expect(after).not.toEqual(before);
    }),
    { seed: 1, numRuns: 12 },
  );
});

test("the coefficients are the ridge solution, and dropping a gene refits the others", () => {
  const array = table({ planted: 10, effect: 1.5 });
  const panels = growPanels(findCandidates(array, twoClasses(array.y).target({}, range(40))), 5);
  const { genes, lower, upper, centres, covariance, coefficients } = panels[4];
  const clipped = new Matrix(
    genes.map((gene, place) =>
      range(40).map(
        (sample) => Math.min(Math.max(array.values[gene * 40 + sample], lower[place]), upper[place]) - centres[place],
      ),
    ),
  );
  expect(covariance[1][3]).toBeCloseTo(clipped.mmul(clipped.transpose()).get(1, 3) / 40, 12);
  const gaps = clipped.mmul(Matrix.columnVector([...array.y])).div(40);
  const solution = inverse(new Matrix(covariance)).mmul(gaps);
  expect(coefficients).toEqual(
    solution
      .div(solution.dot(gaps))
      .to1DArray()
      .map((value) => expect.closeTo(value, 10)),
  );

  const named = namePanel({ ...panels[4], standIns: genes.map(() => []) }, { ids: range(200).map(String) });
  const { panel } = withGenesPresent(named, (gene) => gene !== String(genes[4]));
  const ratios = panel.genes.map(({ coefficient }, place) => coefficient / panels[3].coefficients[place]);
  expect(ratios).toEqual(ratios.map(() => expect.closeTo(ratios[0], 10)));
});
