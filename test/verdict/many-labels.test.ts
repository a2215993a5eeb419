import { range } from "d3-array";
import { expect, test } from "vitest";
import { tableWith } from "../../bench/nuisances.ts";
import { numericTarget } from "../../methods/outcomes/target.ts";
import { levelSamples } from "../../methods/preparation/level-samples.ts";
import { drawLabelling, exchangesOf, otherLabellings } from "../../methods/statistics/exchanges.ts";
import { codeOutcome } from "../../methods/verdict/code-outcome.ts";
import { labelNorms } from "../../methods/verdict/label-norms.ts";
import { unitValues } from "../../methods/verdict/unit-values.ts";
import { geneValues } from "../../numerics/matrix.ts";
import { seededRandom } from "../../numerics/random.ts";
import { correlation } from "../../numerics/vectors.ts";

const numbers = range(37).map((sample) => Math.sin(sample * sample));
const aNumber = { strata: numbers, target: (design, samples) => numericTarget(numbers, design, samples) };
const threeClasses = {
  strata: numbers,
  target: () => ({
    columns: range(3).map((label) => Float64Array.from(range(37), (one) => +((one % 4) % 3 === label))),
  }),
};

test.each([
  ["a number", aNumber],
  ["three classes", threeClasses],
])("for %s, the integer loops give the norms of the genes' correlations with each column", (_, outcome) => {
  const array = levelSamples(tableWith({}, { sizes: [23, 14], genes: 233, seed: 2 }));
  const { labels, coding } = codeOutcome(outcome, {});
  const exchanges = exchangesOf(labels);
  const labellings = [exchanges.real, drawLabelling(exchanges, seededRandom(1))];
  for (const [index, norms] of labelNorms(array, exchanges, coding)(labellings).entries()) {
    const sizes = array.bands.flatMap((band) => {
      const values = unitValues(array, band, exchanges);
      return coding.columns.flatMap((levelOf) =>
        band.map((_, gene) => Math.abs(correlation(geneValues(values, gene), [...labellings[index]].map(levelOf)))),
      );
    });
    const notable = sizes.map((size) => Math.max(0, size - 2.5 / Math.sqrt(37)));
    const expected = [Math.hypot(...sizes), Math.hypot(...notable), Math.max(...sizes)];
    expect(norms).toEqual(expected.map((norm) => expect.closeTo(norm, 2)));
  }
});

test("a number's levels follow it closely", () => {
  const { labels, coding } = codeOutcome(aNumber, {});
  expect(correlation([...labels].map(coding.columns[0]), numbers)).toBeGreaterThan(0.98);
});

test("more than two labels trade within blocks, and those of one unit among themselves", () => {
  const labels = Int8Array.of(0, 1, 2, 2, 0, 1, 0, 1, 2);
  const exchanges = exchangesOf(labels, { blocks: [..."aaaabbbbb"], units: ["", "", "", "", "", "", "p", "p", "p"] });
  expect(exchanges.count).toBe(12 * 2 * 6);
  const all = new Set([exchanges.real, ...otherLabellings(exchanges)].map(String));
  expect(all.size).toBe(144);
  const random = seededRandom(1);
  expect(new Set(range(3000).map(() => String(drawLabelling(exchanges, random))))).toEqual(all);
});
