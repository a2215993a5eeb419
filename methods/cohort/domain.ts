import { deviation, mean, range } from "d3-array";
import { geneValues, type Matrix, selectGenes, selectSamples } from "../../numerics/matrix.ts";
import { seededRandom } from "../../numerics/random.ts";
import { standardise } from "../../numerics/standardise.ts";
import { clamp, correlation, dot, evenlySpaced, sum } from "../../numerics/vectors.ts";
import type { Domain } from "../panels/training-summary.ts";
import type { ColumnOf } from "../preparation/preparation.ts";
import { FEW_GENES, REFERENCE_GENES } from "../preparation/sample-profiles.ts";
import { benjaminiHochberg } from "../statistics/benjamini-hochberg.ts";
import { type Design, unitsOf } from "../statistics/design.ts";
import { twoSidedP } from "../statistics/distributions.ts";
import { cutIntoFolds } from "../statistics/folds.ts";
import { pca } from "../statistics/pca.ts";
import { NEARLY_ALL } from "./judge-scale.ts";

type Shape = Pick<Domain, "means" | "deviations" | "components">;

/** More genes or samples would only lengthen the file and the work. */
const GENES = REFERENCE_GENES / 2;
const SAMPLES = 100;
/** Brightness, batch, purity and the classes: the directions in which a sample of the same study may lie far out. */
const COMPONENTS = 5;
const FOLDS = 10;
/** In standard deviations, so that a few genes that are switched on can't decide. */
const FARTHEST_GENE = 6;
/** The distance varies by about this much within a study, which counts as this many units where a study has few. */
const USUAL = { deviation: 0.15, units: 10 };
/** Every study has a few poor arrays, so its distances have the tails of Student's t with these degrees of freedom. */
const TAILS = 5;
/** With fewer of the genes, a table can't be judged. */
const FEWEST_GENES = 20;
/** The chance that a table from the training's own study has a sample refused. */
const WRONGLY_REFUSED = 0.015;
const UNUSUAL = 0.1;

/** From the `usable` genes. Undefined if they, or the units, are too few. */
export function learnDomain(
  prepared: Matrix,
  usable: readonly number[],
  design: Design,
): (Omit<Domain, "genes"> & { columns: number[] }) | undefined {
  const columns = evenlySpaced(usable, GENES);
  const samples = evenlySpaced(range(prepared.samples), SAMPLES);
  const units = unitsOf(design, samples).length;
  if (columns.length < FEW_GENES || units < COMPONENTS) return undefined;
  const table = selectGenes(prepared, columns);
  const heldOut = cutIntoFolds(design, samples, () => 0, FOLDS, seededRandom(1, "domain")).flatMap((fold) => {
    const others = samples.filter((sample) => !fold.includes(sample));
    const shape = shapeOf(selectSamples(table, others));
    return fold.map((sample) => distanceFrom(shape, (gene) => table.values[gene * table.samples + sample]).distance);
  });
  const distance = { mean: mean(heldOut) ?? 0, deviation: deviation(heldOut) ?? 0 };
  return { columns, ...shapeOf(selectSamples(table, samples)), distance, units };
}

function shapeOf(table: Matrix): Shape {
  const standard = standardise({ ...table, y: new Int8Array(table.samples) });
  const { loadings } = pca(standard, Math.min(COMPONENTS, Math.floor(table.samples / 3)));
  return { means: [...standard.means], deviations: [...standard.scales], components: loadings };
}

/**
 * Half of the distance is the logarithm of what the components leave unexplained, as in SIMCA (Wold, 1976). A poor array
 * has much of that too, but keeps its study's high and low genes. So the other half is how far the sample loses those:
 * in its correlation with the genes' means, and in pulling every gene towards the same level.
 */
function distanceFrom(
  { means, deviations, components }: Shape,
  valueAt: (gene: number) => number,
): { distance: number; genes: number } {
  const genes = range(means.length).filter((gene) => deviations[gene] > 0 && !Number.isNaN(valueAt(gene)));
  const inDeviations = (value: number, gene: number): number => (value - means[gene]) / deviations[gene];
  const ofGenes = (valueFor: (gene: number) => number): Float64Array => new Float64Array(genes.map(valueFor));
  const standard = ofGenes((gene) => clamp(inDeviations(valueAt(gene), gene), -FARTHEST_GENE, FARTHEST_GENE));
  // Over some of the genes, the components are no longer orthogonal.
  const axes: Float64Array[] = [];
  for (const component of components)
    axes.push(
      unexplained(
        ofGenes((gene) => component[gene]),
        axes,
      ),
    );
  const rest = unexplained(standard.slice(), axes);
  const level = sum(means) / means.length;
  const flat = ofGenes((gene) => inDeviations(level, gene));
  const spread = Math.sqrt(dot(rest, rest) / (genes.length - axes.length));
  const levels = genes.map((gene) => means[gene]);
  const clipped = genes.map((gene, place) => means[gene] + standard[place] * deviations[gene]);
  const likeness = correlation(clipped, levels);
  const lostProfile = ((correlation(standard, flat) || 0) - Math.atanh((likeness || 0) * (1 - 1e-9))) / 2;
  return { distance: (Math.log(spread || Number.EPSILON) + lostProfile) / 2, genes: genes.length };
}

/** In place. The `axes` are orthogonal. */
function unexplained(vector: Float64Array, axes: readonly Float64Array[]): Float64Array {
  for (const axis of axes) {
    const share = dot(vector, axis) / dot(axis, axis) || 0;
    for (let place = 0; place < vector.length; place++) vector[place] -= share * axis[place];
  }
  return vector;
}

/** Each sample's p of coming from the training's study, by a prediction interval; 1 with too few genes to tell. */
export function domainPs(domain: Domain, prepared: Matrix, columnOf: ColumnOf): number[] {
  const { units, distance: usual } = domain;
  const moderated =
    ((units - 1) * usual.deviation ** 2 + USUAL.units * USUAL.deviation ** 2) / (units - 1 + USUAL.units);
  const columns = domain.genes
    .map(columnOf)
    .map((column) => (column === undefined ? [] : geneValues(prepared, column)));
  return range(prepared.samples).map((sample) => {
    const { distance, genes } = distanceFrom(domain, (gene) => columns[gene][sample] ?? Number.NaN);
    if (genes < FEWEST_GENES) return 1;
    const variance = moderated * (1 + 1 / units) + 1 / genes - 1 / columns.length;
    const t = (distance - usual.mean) / Math.sqrt((variance * (TAILS - 2)) / TAILS);
    return t > 0 ? twoSidedP(t, TAILS) / 2 : 1;
  });
}

/** Whether hardly any sample is like the training's. Several need not be as far out as one (Wilkinson, 1951). */
export function isOutsideDomain(ps: readonly number[]): boolean {
  const limit = Math.min(WRONGLY_REFUSED ** (1 / ps.length), UNUSUAL);
  return ps.filter((p) => p < limit).length > NEARLY_ALL * ps.length;
}

/** The samples that are unlike the training's, allowing for their number. */
export function unlikeTraining(ps: readonly number[]): number[] {
  const qValues = benjaminiHochberg(ps);
  return range(ps.length).filter((sample) => (qValues[sample] ?? 1) < WRONGLY_REFUSED);
}
