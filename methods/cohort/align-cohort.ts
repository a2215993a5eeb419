import { deviation, extent, group, max, mean, median, range } from "d3-array";
import { geneValues, type Matrix, selectGenes } from "../../numerics/matrix.ts";
import { dot, evenlySpaced, isConstant, sum } from "../../numerics/vectors.ts";
import { type GeneIds, type GeneMatch, matchGenes } from "../preparation/match-genes.ts";
import { prepare, sameColumn } from "../preparation/preparation.ts";
import { prepareWhole } from "../preparation/preparer.ts";
import { probeMeans } from "../preparation/probe-means.ts";
import { FEW_GENES } from "../preparation/sample-profiles.ts";
import { FEWEST_TO_COMPARE, judgeScale, NEARLY_ALL, type Scale, shiftOf } from "./judge-scale.ts";

export interface NamedMatrix {
  names: GeneIds;
  matrix: Matrix;
}

export interface LabelledMatrix extends NamedMatrix {
  labels: readonly number[];
}

export type GeneProblem = "missing" | "ambiguous" | "no values" | "different scale" | "constant";

/** One gene over one table's samples. The deviation has n as its divisor, so that one sample has 0. */
interface Profile {
  mean: number;
  deviation: number;
}

export interface AlignedGene extends GeneMatch {
  training: Profile;
  /** Before any rescaling. Absent without a value. */
  cohort?: Profile;
  problem?: GeneProblem;
}

export interface AlignedCohort {
  /** The cohort's samples by the training table's genes. NaN wherever a value can't be used, so no score comes of it. */
  matrix: Matrix;
  genes: AlignedGene[];
  /** Absent if no gene can tell. */
  scale?: Scale;
}

/** With fewer, a gene's mean and deviation say more about the samples' classes than about the scale. */
export const FEWEST_TO_RESCALE = 10;
/** Enough to put the typical gene's shift within a twentieth. */
const GENES_COMPARED = 1000;
/** In training ranges: in a few samples, a gene that is merely switched on may lie this far out. */
const SWITCHED_ON = 20;

export interface Alignment {
  /** Moves each gene to the training's mean and standard deviation. */
  rescale?: boolean;
  /** For that, one for each training sample, to give the training the cohort's mix of classes. */
  weights?: readonly number[];
  /** The scale is known to differ, whatever the genes show. */
  isOtherScale?: boolean;
  /** Samples that are to get no score. */
  without?: readonly number[];
}

/** For the sets and the consensus, whose coefficients are in the training table's own units. */
export function alignCohort(
  training: LabelledMatrix,
  cohort: NamedMatrix,
  { rescale, weights, isOtherScale, without = [] }: Alignment,
): AlignedCohort {
  const matches = matchGenes(training.names, cohort.names);
  const matrix = probeMeans(
    cohort.matrix,
    matches.map(({ columns }) => columns),
  );
  for (const sample of without) {
    for (let cell = sample; cell < matrix.values.length; cell += matrix.samples) matrix.values[cell] = Number.NaN;
  }
  const scale = scaleAgainst(training, matrix);
  const genes = matches.map((match, position): AlignedGene => {
    const [trained, values] = [geneValues(training.matrix, position), geneValues(matrix, position)];
    const present = values.filter((value) => !Number.isNaN(value));
    const own = present.length > 0 ? profileOf(present) : undefined;
    const gene: AlignedGene = { ...match, training: profileOf(trained), cohort: own };
    if (match.by === "missing" || match.by === "ambiguous") gene.problem = match.by;
    else if (!own) gene.problem = "no values";
    else if (rescale && own.deviation === 0) gene.problem = "constant";
    else if (rescale) moveTo(profileOf(trained, weights), values, own);
    else if (isOtherScale || scale?.isSame === false || isBeyondRange(trained, present, matrix.genes >= FEW_GENES))
      gene.problem = "different scale";
    if (gene.problem) values.fill(Number.NaN);
    return gene;
  });
  return { matrix, genes, scale };
}

/** Any mix of any number of classes leaves a gene's mean between its classes' means, so only the rest is a shift. */
function scaleAgainst({ matrix, labels }: LabelledMatrix, cohort: Matrix): Scale | undefined {
  const telling = range(matrix.genes).filter(
    (gene) => !isConstant(geneValues(matrix, gene)) && mean(geneValues(cohort, gene)) !== undefined,
  );
  if (telling.length === 0) return undefined;
  const compared = evenlySpaced(telling, GENES_COMPARED);
  const trained = prepareWhole(selectGenes(matrix, compared), { isLevelled: false });
  const found = prepare(trained.preparation, selectGenes(cohort, compared), sameColumn);
  const classes = [...group(range(matrix.samples), (sample) => labels[sample]).values()];
  const nearestMix = range(trained.genes).map((gene) => {
    const values = geneValues(trained, gene);
    const [least = 0, greatest = 0] = extent(classes, (samples) => mean(samples, (sample) => values[sample]));
    const spread = deviation(values) ?? 0;
    return (value = 0) => ({ level: Math.max(least, Math.min(greatest, value)), difference: 0, spread, found: value });
  });
  const farthest = max(range(matrix.samples), (sample) =>
    shiftOf(nearestMix.map((nearest, gene) => nearest(trained.values[gene * matrix.samples + sample]))),
  );
  return judgeScale(
    nearestMix.map((nearest, gene) => ({ ...nearest(mean(geneValues(found, gene))), values: geneValues(found, gene) })),
    { samples: matrix.samples, farthest: farthest ?? 0 },
  );
}

/** A set is not clipped as a panel is, so a gene in other units would decide it alone. */
function isBeyondRange(trained: Float64Array, found: Float64Array, isWholeArray: boolean): boolean {
  const [least = 0, greatest = 0] = extent(trained);
  const excesses = found.map((value) => Math.max(least - value, value - greatest));
  const areFew = found.length < FEWEST_TO_COMPARE;
  if (!areFew && excesses.filter((excess) => excess > 0).length > NEARLY_ALL * found.length) return true;
  return (median(excesses) ?? 0) > (areFew && isWholeArray ? SWITCHED_ON : 1) * (greatest - least);
}

function profileOf(values: Float64Array, weights: readonly number[] = Array.from(values, () => 1)): Profile {
  const total = sum(weights);
  const centre = dot(values, weights) / total;
  const squares = values.map((value) => (value - centre) ** 2);
  return { mean: centre, deviation: isConstant(values) ? 0 : Math.sqrt(dot(squares, weights) / total) };
}

function moveTo(target: Profile, values: Float64Array, own: Profile): void {
  values.set(values.map((value) => target.mean + ((value - own.mean) * target.deviation) / own.deviation));
}
