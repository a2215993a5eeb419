import fc from "fast-check";
import { seededRandom } from "../../numerics/random.ts";
import { standardise } from "../../numerics/standardise.ts";

export function arrayOf(columns, labels) {
  const values = Float64Array.from(columns.flat());
  return standardise({ samples: labels.length, genes: columns.length, values, y: Int8Array.from(labels) });
}

export const allGenes = (array) => [...new Array(array.genes).keys()];

export const normal = (random) =>
  Math.sqrt(-2 * Math.log(1 - random.uniform())) * Math.cos(2 * Math.PI * random.uniform());

const VALUES = {
  continuous: normal,
  binary: (random) => random.below(2),
  smallIntegers: (random) => random.below(5) - 2,
  sparseCounts: (random) => (random.below(4) ? 0 : 1 + random.below(3)),
  heavyTails: (random) => Math.round(Math.exp(3 * normal(random))),
};

/** A synthetic table. `copies` adds constant, equal and mirrored genes; `repeats` repeats samples, labels and all. */
export function synthetic({ seed, samples, genes, values = "continuous", copies, repeats, scaled }) {
  const random = seededRandom(seed);
  const labels = Array.from({ length: samples }, (_, sample) =>
    sample % 2 || (sample > 5 && random.below(2)) ? 1 : -1,
  );
  const source = labels.map((_, sample) => (repeats && sample > 5 && !random.below(3) ? random.below(6) : sample));
  const columns = [];
  while (columns.length < genes) {
    const [fresh, earlier] = [labels.map(() => VALUES[values](random)), columns[random.below(columns.length || 1)]];
    const choice = copies && earlier ? random.below(8) : 3;
    columns.push([earlier, earlier?.map((value) => 3 - 2 * value), fresh.map(() => 7)][choice] ?? fresh);
  }
  const scaledColumns = columns.map((column) => {
    const scale = scaled ? 10 ** (random.below(13) - 6) : 1;
    return source.map((sample) => column[sample] * scale);
  });
  return arrayOf(
    scaledColumns,
    source.map((sample) => labels[sample]),
  );
}

export const tables = (mostSamples, mostGenes) =>
  fc.record({
    seed: fc.nat(),
    samples: fc.integer({ min: 6, max: mostSamples }),
    genes: fc.integer({ min: 1, max: mostGenes }),
    values: fc.constantFrom(...Object.keys(VALUES)),
    copies: fc.boolean(),
    repeats: fc.boolean(),
    scaled: fc.boolean(),
  });

/** The classes lie on either side of a hyperplane, and `gap` apart: below 0, they overlap by that much. */
export function nearlyTouching({ seed, samples, genes, gap }) {
  const random = seededRandom(seed);
  const point = () => Array.from({ length: genes - 1 }, () => normal(random));
  // Class 1's corners surround class 2's one near sample, so tilting the hyperplane gains nothing.
  const corners = Array.from({ length: genes }, point);
  const centre = corners[0].map((_, gene) => corners.reduce((sum, corner) => sum + corner[gene], 0) / genes);
  const rows = [...corners.map((corner) => [corner, gap, 1]), [centre, 0, -1], [centre, 1, 1], [centre, -1, -1]];
  while (rows.length < samples) {
    const label = random.below(2) ? 1 : -1;
    rows.push([point(), label * (0.01 + random.uniform()), label]);
  }
  const tilt = point();
  const columns = centre.map((_, gene) => rows.map(([place]) => place[gene]));
  columns.push(rows.map(([place, height]) => place.reduce((sum, value, gene) => sum + value * tilt[gene], height)));
  return arrayOf(
    columns,
    rows.map(([, , label]) => label),
  );
}

/** y·f(x) on the values of a matrix. */
export function margins({ samples, values }, y, genes, { coefficients, intercept }) {
  return Array.from(y, (label, sample) => {
    return (
      label *
      genes.reduce((sum, gene, column) => sum + coefficients[column] * values[gene * samples + sample], intercept)
    );
  });
}
