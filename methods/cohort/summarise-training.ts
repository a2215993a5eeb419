import { max, range } from "d3-array";
import { geneValues, type Matrix, selectGenes, type TwoClassArray } from "../../numerics/matrix.ts";
import { isConstant } from "../../numerics/vectors.ts";
import type { TrainingSummary } from "../panels/training-summary.ts";
import { learnLandmarks } from "./bridge.ts";
import { balancedSpreads, classMoments } from "./class-moments.ts";
import { shiftOf } from "./judge-scale.ts";

/** Far finer than any of these figures is known, and it halves the file. */
const DIGITS = 5;
const rounded = (value: number): number => Number(value.toPrecision(DIGITS));

/**
 * A gene that is constant in the values as `given` is no landmark: it may be the zeros of one that was left out, and
 * vary only by the brightness that was taken from it.
 */
export function summariseTraining(
  prepared: TwoClassArray,
  { ids, symbols }: { ids: readonly string[]; symbols?: readonly string[] },
  given: Matrix = prepared,
): TrainingSummary {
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
    shiftOf(landmarks.map((landmark, place) => ({ ...landmark, found: values[genes[place] * samples + sample] }))),
  );
  return { samples, farthest: rounded(farthest ?? 0), landmarks };
}
