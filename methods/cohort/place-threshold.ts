import { cross, max, range, sum } from "d3-array";

export interface Threshold {
  /** Midway between the two classes' mean scores. */
  threshold: number;
  /** The natural logarithm of the Bayes factor for two groups of scores against one. */
  twoGroupEvidence: number;
}

/** Samples whose class is given: `side` is +1 for the first class. */
export interface Controls {
  samples: readonly number[];
  side: 1 | -1;
}

const SHARES = range(1, 20).map((step) => step / 20);
/** The distance between the classes' means, in their own standard deviations. Even steps of its logarithm. */
const SEPARATIONS = range(-2, 10).map((step) => 2 ** (step / 2.5));
/** The first class's standard deviation over the second's: tumours vary more than normal tissue. */
const SPREAD_RATIOS = [0.6, 1, 1 / 0.6];

/** A useful panel has an AUC near 0.95, which is this separation, give or take a factor of e^0.5. */
const USUAL_SEPARATION = 2.5;
const SEPARATION_DOUBT = 0.5;
const SPREAD_RATIO_DOUBT = 0.4;

/** Every shape that scores of mean 0 and variance 1 may have. The share's prior is Beta(3, 3). */
const MIXTURES = cross(cross(SHARES, SEPARATIONS), SPREAD_RATIOS, ([share, separation], ratio) => {
  const unit = (share * ratio + (1 - share) / ratio + share * (1 - share) * separation ** 2) ** -0.5;
  const surprise =
    (Math.log(separation / USUAL_SEPARATION) / SEPARATION_DOUBT) ** 2 + (Math.log(ratio) / SPREAD_RATIO_DOUBT) ** 2;
  return {
    share,
    firstMean: (1 - share) * separation * unit,
    secondMean: -share * separation * unit,
    firstSpread: unit * Math.sqrt(ratio),
    secondSpread: unit / Math.sqrt(ratio),
    prior: (share * (1 - share)) ** 2 * Math.exp(-surprise / 2),
  };
});
const PRIOR_TOTAL = sum(MIXTURES, ({ prior }) => prior);

/**
 * Finds the boundary between two classes in scores without labels. The mean would do only for equal classes, and the
 * best cut in two follows noise where the classes overlap. Averaging over mixtures, each by its posterior probability,
 * gives the gap where there is one, and nearly the mean where there is none.
 */
export function placeThreshold(scores: Float64Array, controls?: Controls): Threshold {
  const centre = sum(scores) / scores.length;
  const spread = Math.sqrt(sum(scores, (score) => (score - centre) ** 2) / scores.length) || 1;
  const standard = scores.map((score) => (score - centre) / spread);
  const sides = new Int8Array(scores.length);
  for (const sample of controls?.samples ?? []) sides[sample] = controls?.side ?? 0;

  const logWeights = MIXTURES.map(
    (mixture) => Math.log(mixture.prior / PRIOR_TOTAL) + logLikelihood(mixture, standard, sides),
  );
  const greatest = max(logWeights) ?? 0;
  const weights = logWeights.map((logWeight) => Math.exp(logWeight - greatest));
  const total = sum(weights);
  const midpoint = sum(MIXTURES, ({ firstMean, secondMean }, index) => (weights[index] * (firstMean + secondMean)) / 2);
  const asStudent = sum(standard, (score) => Math.log(density(score)));
  const asNormal = (-scores.length * (1 + Math.log(2 * Math.PI))) / 2;
  return {
    threshold: centre + (spread * midpoint) / total,
    twoGroupEvidence: greatest + Math.log(total) - Math.max(asStudent, asNormal),
  };
}

/** A logarithm costs more than all the rest, and a product of this many densities stays in range. */
const FACTORS_PER_LOGARITHM = 16;

function logLikelihood(mixture: (typeof MIXTURES)[number], scores: Float64Array, sides: Int8Array): number {
  const { share, firstMean, secondMean } = mixture;
  const firstScale = 1 / mixture.firstSpread;
  const secondScale = 1 / mixture.secondSpread;
  let total = 0;
  let product = 1;
  for (let sample = 0; sample < scores.length; sample++) {
    const first = sides[sample] < 0 ? 0 : share * firstScale * density((scores[sample] - firstMean) * firstScale);
    const second =
      sides[sample] > 0 ? 0 : (1 - share) * secondScale * density((scores[sample] - secondMean) * secondScale);
    product *= first + second;
    if (sample % FACTORS_PER_LOGARITHM > 0) continue;
    total += Math.log(product);
    product = 1;
  }
  return total + Math.log(product);
}

const STUDENT_FACTOR = (8 * 9) / (Math.PI * Math.sqrt(3));

/** Student's t with 5 degrees of freedom and variance 1. Its tails keep an outlier from becoming a class. */
function density(distance: number): number {
  const base = 3 + distance * distance;
  return STUDENT_FACTOR / (base * base * base);
}
