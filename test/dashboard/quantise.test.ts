import fc from "fast-check";
import { expect, test } from "vitest";
import { quantise, restoreGene } from "../../page/quantise.ts";

const gene = fc.record({
  offset: fc.constantFrom(0, 8, -3e4),
  scale: fc.constantFrom(0, 1e-3, 1, 1e9),
  shape: fc.array(fc.integer({ min: -1e6, max: 1e6 }), { minLength: 7, maxLength: 7 }),
});

test("a value comes back to 1 part in 100,000 of its gene's range, whatever the other samples hold", () => {
  const samples = fc.subarray([0, 1, 2, 3, 4, 5, 6], { minLength: 1 });
  const property = fc.property(fc.array(gene, { minLength: 2, maxLength: 6 }), samples, (genes, samples) => {
    const columns = genes.map(({ offset, scale, shape }) => shape.map((value) => offset + (scale * value) / 1e6));
    const matrix = { samples: 7, genes: genes.length, values: Float64Array.from(columns.flat()) };
    const { buffer } = quantise(matrix, samples, 1, genes.length);
    for (const [index, column] of columns.slice(1).entries()) {
      const exact = samples.map((sample) => column[sample]);
      // The second term is for the centre, which is a 32-bit float.
      const allowed = 1e-5 * (Math.max(...exact) - Math.min(...exact)) + 1e-11 * Math.abs(exact[0]);
      for (const [row, value] of restoreGene(buffer, samples.length, index).entries()) {
        expect(Math.abs(value - exact[row])).toBeLessThanOrEqual(allowed);
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
