import { max, range } from "d3-array";
import { geneValues, type Matrix, selectGenes, type TwoClassArray } from "../../numerics/matrix.ts";
import { toDigits } from "../../numerics/rounding.ts";
import { isConstant } from "../../numerics/vectors.ts";
import type { GeneLabels } from "../panels/model.ts";
import type { Fingerprints, TrainingSummary } from "../panels/training-summary.ts";
import type { Design } from "../statistics/design.ts";
import { learnLandmarks } from "./bridge.ts";
import { balancedSpreads, classMoments } from "./class-moments.ts";
import { learnDomain } from "./domain.ts";
import { learnFingerprints } from "./fingerprints.ts";
import { shiftOf } from "./judge-scale.ts";

/** Far finer than any of these figures is known, and it halves the file. */
const DIGITS = 5;
const rounded = (value: number): number => toDigits(value, DIGITS);

/**
 * A gene that is constant in the values as `given` is no landmark: it may be the zeros of one that was left out, and
 * vary only by the brightness that was taken from it.
 */
export function summariseTraining(
  prepared: TwoClassArray & { analysed?: readonly number[] },
  names: GeneLabels,
  given: Matrix = prepared,
  design: Design = {},
): TrainingSummary {
  const { ids, symbols } = names;
  const { samples, values, y } = prepared;
  const varying = range(given.genes).filter((gene) => !isConstant(geneValues(given, gene)));
  const genes = learnLandmarks(prepared, varying).map(({ column }) => column);
  // The floor of the spreads is that of these genes alone.
  const moments = classMoments({ ...selectGenes(prepared, genes), y });
  const spreads = balancedSpreads(moments);
  const landmarks = genes.map((gene, place) => ({
    gene: ids[gene],
    symbol: symbols?.[gene] ?? "",
    level: rounded(moments.midpoints[place]),
    difference: rounded(moments.differences[place]),
    spread: rounded(spreads[place]),
  }));
  const farthest = max(range(samples), (sample) =>
    shiftOf(
      landmarks.map(({ level, difference, spread }, place) => ({
        level,
        difference,
        spread,
        found: values[genes[place] * samples + sample],
      })),
    ),
  );
  const usable = prepared.analysed ?? varying;
  const domain = learnDomain(prepared, usable, design);
  return {
    samples,
    farthest: rounded(farthest ?? 0),
    landmarks,
    domain: domain && {
      ...withNames(domain, names),
      means: domain.means.map(rounded),
      deviations: domain.deviations.map(rounded),
      components: domain.components.map((loadings) => loadings.map((loading) => Number(loading.toFixed(3)))),
    },
    fingerprints: namedFingerprints((gene) => geneValues(prepared, gene), usable, names),
  };
}

/** One, or none for a few genes. */
export function namedFingerprints(
  valuesOf: (column: number) => ArrayLike<number>,
  usable: readonly number[],
  names: GeneLabels,
): Fingerprints[] {
  const learned = learnFingerprints(valuesOf, usable);
  return learned ? [withNames(learned, names)] : [];
}

function withNames<Learned extends { columns: number[] }>({ columns, ...rest }: Learned, { ids, symbols }: GeneLabels) {
  return { genes: columns.map((gene) => ids[gene]), symbols: symbols && columns.map((gene) => symbols[gene]), ...rest };
}
