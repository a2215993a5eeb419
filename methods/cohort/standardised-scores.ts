import { standardise } from "../../numerics/standardise.ts";
import { CLIP } from "../panels/candidates.ts";
import { scoreOf } from "../panels/score.ts";

/** One gene in standard deviations from its mean. All zeros if it is constant. */
export function zScores(column: ArrayLike<number>): Float64Array {
  const samples = column.length;
  return standardise({ samples, genes: 1, values: Float64Array.from(column), y: new Int8Array(samples) }).values;
}

/**
 * A panel's scores in a study on a scale of its own, where each gene is standardised within the study. `weights` are
 * per standard deviation. A left-out study and a bridged cohort are both scored by this.
 */
export function standardisedScores(columns: readonly ArrayLike<number>[], weights: readonly number[]): Float64Array {
  const standard = columns.map(zScores);
  const [lower, upper, centres] = [-CLIP, CLIP, 0].map((value) => weights.map(() => value));
  const panel = { coefficients: [...weights], lower, upper, centres };
  return new Float64Array(columns[0]?.length ?? 0).map((_, sample) =>
    scoreOf(panel, (place) => standard[place][sample]),
  );
}
