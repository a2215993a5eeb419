import { range } from "d3-array";
import { labelOfScore } from "../../methods/cohort/count-cohort-errors.ts";
import { type ChosenFeature, pointsOf } from "../consensus/choose-features.ts";
import { type Consensus, consult } from "../consensus/consensus.ts";
import { majority } from "./vote.ts";

/** No label and no shares, if the sample could not be scored. */
export interface Prediction {
  label?: number;
  shares: number[];
  voters?: number;
}

/** `voters` hold each set's scores, NaN where it has none. Such a set abstains for that sample. */
export function predictByVote(voters: readonly ArrayLike<number>[], samples: number): Prediction[] {
  return range(samples).map((sample) => {
    const signs = voters.map((scores) => Math.sign(scores[sample])).filter((sign) => !Number.isNaN(sign));
    if (signs.length === 0) return { shares: [], voters: 0 };
    const shares = [1, -1].map((side) => signs.filter((sign) => sign === side).length / signs.length);
    return { label: labelOfScore(majority(signs)), shares, voters: signs.length };
  });
}

/** A sample with NaN for any of the model's features gets no answer. */
export function predictByConsensus(
  features: readonly (ChosenFeature & { scores: number[] })[],
  consensus: Consensus,
): Prediction[] {
  const columns = features.map((own, feature) => ({ ...own, feature }));
  const values = Float64Array.from(features.flatMap(({ scores }) => scores));
  return pointsOf({ samples: features[0].scores.length, genes: features.length, values }, columns).map((point) =>
    point.some(Number.isNaN) ? { shares: [] } : consult(consensus, point).consensus,
  );
}
