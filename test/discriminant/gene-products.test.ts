import { range, sum } from "d3-array";
import fc from "fast-check";
import { expect, test } from "vitest";
import { combination, placedValues, weightedMoments, weightedSums } from "../../numerics/gene-products.ts";
import { seededRandom } from "../../numerics/random.ts";

const shapes = fc.record({
  samples: fc.integer({ min: 1, max: 30 }),
  genes: fc.integer({ min: 1, max: 9 }),
  isPlaced: fc.boolean(),
  seed: fc.nat(),
});

/** Whole numbers, so that every order of adding gives the same. */
function draw({ samples, genes, isPlaced, seed }) {
  const random = seededRandom(seed);
  const whole = () => random.below(19) - 9;
  const values = isPlaced ? placedValues(samples, genes) : new Float64Array(samples * genes);
  values.set(range(values.length).map(whole));
  const listed = random.shuffled(range(genes)).slice(random.below(genes));
  const at = (gene, sample) => values[gene * samples + sample];
  return { matrix: { samples, genes, values }, listed, whole, at };
}

const first = (values, count) => Array.from(values.subarray(0, count), (value) => value + 0);

test("the SIMD products equal plain sums, whatever the height", () => {
  const property = fc.property(shapes, (shape) => {
    const { matrix, listed, whole, at } = draw(shape);
    const samples = range(shape.samples);
    const [weights, coefficients] = [samples.map(whole), listed.map(whole)];
    expect(first(combination(matrix, listed, coefficients), shape.samples)).toEqual(
      samples.map((sample) => sum(listed, (gene, place) => coefficients[place] * at(gene, sample))),
    );
    expect(first(weightedSums(matrix, listed, samples, weights), listed.length)).toEqual(
      listed.map((gene) => sum(samples, (sample) => weights[sample] * at(gene, sample))),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a sample of weight 0 has no part in the moments, even if its values are missing", () => {
  const property = fc.property(shapes, (shape) => {
    const { matrix, listed, whole, at } = draw(shape);
    const weights = Float64Array.from(range(shape.samples), (sample) =>
      sample % 3 === 1 ? 0 : Math.abs(whole()) || 1,
    );
    const target = weights.map(() => whole());
    const used = range(shape.samples).filter((sample) => weights[sample] !== 0);
    for (const cell of matrix.values.keys()) if (weights[cell % shape.samples] === 0) matrix.values[cell] = Number.NaN;
    const expected = listed.flatMap((gene) => {
      const distance = (sample) => at(gene, sample) - at(gene, 0);
      return [
        sum(used, (sample) => weights[sample] * distance(sample)),
        sum(used, (sample) => weights[sample] * target[sample] * distance(sample)),
        sum(used, (sample) => weights[sample] * distance(sample) ** 2),
      ];
    });
    expect(first(weightedMoments(matrix, listed, weights, target, 0), expected.length)).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
