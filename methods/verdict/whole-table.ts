import { greatest, range } from "d3-array";
import { selectGenes } from "../../numerics/matrix.ts";
import { seededRandom } from "../../numerics/random.ts";
import { standardise } from "../../numerics/standardise.ts";
import { symmetricEigen } from "../../numerics/symmetric-eigen.ts";
import { dot, evenlySpaced, sum } from "../../numerics/vectors.ts";
import type { LevelledArray } from "../preparation/level-samples.ts";
import { lazySampleProducts, type SampleProducts } from "../statistics/sample-products.ts";

export interface Component {
  /** Of the whole variance. */
  percent: number;
  /** One a sample. The largest is positive. */
  scores: number[];
}

/** Multiplications, about two seconds' worth: all genes up to 300 x 60,000, and 6,000 genes for 1,000 samples. */
const MOST_WORK = 3e9;
const FEWEST_GENES = 1000;
/** Lanczos steps. The leading components settle in a third as many, unless they are as weak as noise. */
const KRYLOV_STEPS = 60;
/** Relative to the whole variance: anything less is rounding error. */
const NOTHING_LEFT = 1e-10;

/**
 * The samples' inner products over the genes that vary, or over evenly spaced ones in a very large table. A few columns,
 * which may have any units, are standardised first.
 */
export function productsOfSamples(array: LevelledArray): SampleProducts {
  const affordable = Math.max(FEWEST_GENES, (2 * MOST_WORK) / array.samples ** 2);
  const chosen = selectGenes(array, evenlySpaced(array.bands.flat(), affordable));
  const scaled = array.isWholeArray ? chosen : standardise({ ...chosen, y: new Int8Array(array.samples) });
  return lazySampleProducts(scaled);
}

/** The first principal components, by Lanczos's method: a full decomposition of 1,000 samples would take a minute. */
export function leadingComponents(products: SampleProducts, count: number): Component[] {
  const { size, at } = products;
  const total = sum(range(size).map((sample) => at(sample, sample)));
  const times = (vector: Float64Array): Float64Array => products.times(vector).map((entry) => entry / total);
  const random = seededRandom(1, "components");
  const basis: Float64Array[] = [];
  const images: Float64Array[] = [];
  let next = times(Float64Array.from({ length: size }, () => random.uniform() - 0.5));
  while (basis.length < Math.min(size, KRYLOV_STEPS)) {
    // Twice, since once leaves rounding error that grows.
    for (const earlier of [...basis, ...basis]) {
      const overlap = dot(next, earlier);
      for (let row = 0; row < size; row++) next[row] -= overlap * earlier[row];
    }
    const length = Math.sqrt(dot(next, next));
    if (!(length > NOTHING_LEFT)) break;
    basis.push(next.map((entry) => entry / length));
    images.push(times(basis[basis.length - 1]));
    next = images[images.length - 1].slice();
  }
  if (basis.length === 0) return [];
  const small = basis.flatMap((_, row) =>
    basis.map((_, column) => dot(basis[Math.min(row, column)], images[Math.max(row, column)])),
  );
  const eigen = symmetricEigen(new Float64Array(small), basis.length);
  return eigen.values
    .slice(0, count)
    .filter((share) => share > NOTHING_LEFT)
    .map((share, place) => {
      const weights = eigen.vector(place);
      const direction = range(size).map((row) => sum(basis.map((vector, step) => weights[step] * vector[row])));
      const sign = Math.sign(greatest(direction, (entry) => Math.abs(entry)) ?? 1);
      const length = Math.sqrt(share * total);
      return { percent: 100 * share, scores: direction.map((entry) => sign * length * entry) };
    });
}
