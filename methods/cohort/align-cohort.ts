import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import { dot, sum } from "../../numerics/vectors.ts";
import { type GeneIds, type GeneMatch, matchGenes } from "../preparation/match-genes.ts";
import {
  type ComparedGene,
  compareScales,
  type GeneProfile,
  isOffScale,
  profileOf,
  type ScaleComparison,
} from "./compare-scales.ts";

export interface NamedMatrix {
  names: GeneIds;
  matrix: Matrix;
}

export type GeneProblem = "missing" | "ambiguous" | "no values" | "different scale" | "constant";

export interface AlignedGene extends GeneMatch, ComparedGene {
  problem?: GeneProblem;
}

export interface AlignedCohort {
  /** The cohort's samples by the training table's genes. NaN wherever a value can't be used, so no score comes of it. */
  matrix: Matrix;
  genes: AlignedGene[];
  scale?: ScaleComparison;
}

/** With fewer, a gene's mean and deviation say more about the samples' classes than about the scale. */
export const FEWEST_TO_RESCALE = 10;

export interface Alignment {
  /** Moves each gene to the training's mean and standard deviation. */
  rescale?: boolean;
  /** For that, one for each training sample, to give the training the cohort's mix of classes. */
  weights?: readonly number[];
  /** The scale is known to differ, whatever the genes show. */
  isOtherScale?: boolean;
}

export function alignCohort(
  training: NamedMatrix,
  cohort: NamedMatrix,
  { rescale, weights, isOtherScale }: Alignment,
): AlignedCohort {
  const { samples } = cohort.matrix;
  const matrix = { samples, genes: training.matrix.genes, values: new Float64Array(samples * training.matrix.genes) };
  const genes = matchGenes(training.names, cohort.names).map((match, gene): AlignedGene => {
    const values = geneValues(matrix, gene);
    for (const column of match.columns) {
      for (let sample = 0; sample < samples; sample++)
        values[sample] += cohort.matrix.values[column * samples + sample];
    }
    // With no column this is 0 / 0, which marks every value as missing.
    for (let sample = 0; sample < samples; sample++) values[sample] /= match.columns.length;
    return { ...match, training: profileOf(geneValues(training.matrix, gene)), cohort: profileOf(values) };
  });
  const scale = compareScales(genes, training.matrix, samples);

  for (const [position, gene] of genes.entries()) {
    const values = geneValues(matrix, position);
    if (gene.by === "missing" || gene.by === "ambiguous") gene.problem = gene.by;
    else if (gene.cohort.count === 0) gene.problem = "no values";
    else if (rescale && gene.cohort.deviation === 0) gene.problem = "constant";
    else if (rescale)
      moveTo(
        weights ? weightedProfile(geneValues(training.matrix, position), weights) : gene.training,
        values,
        gene.cohort,
      );
    else if (isOtherScale || scale?.differs || isOffScale(gene.training, values, scale?.wide ?? false))
      gene.problem = "different scale";
    if (gene.problem) values.fill(Number.NaN);
  }
  return { matrix, genes, scale };
}

type Moments = Pick<GeneProfile, "mean" | "deviation">;

function weightedProfile(values: Float64Array, weights: readonly number[]): Moments {
  const total = sum(weights);
  const mean = dot(values, weights) / total;
  const squares = values.map((value) => (value - mean) ** 2);
  return { mean, deviation: Math.sqrt(dot(squares, weights) / total) };
}

function moveTo(target: Moments, values: Float64Array, own: Moments): void {
  values.set(values.map((value) => target.mean + ((value - own.mean) * target.deviation) / own.deviation));
}
