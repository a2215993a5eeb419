import { group, range, sum } from "d3-array";

/** What is known of the samples beside their classes. Each list has one entry a sample. */
export interface Design {
  /** Samples with one id are one patient's, or copies: they stay together and count once. Empty means alone. */
  units?: readonly string[];
  /** Samples with one id share a batch or a tissue, and are compared only with each other. */
  blocks?: readonly string[];
}

/**
 * One weight a sample, 0 for those not in `samples`. Each class weighs ½, and within every batch the two classes weigh
 * the same, so that telling batches apart earns nothing. A batch of one class thus weighs nothing; where all are such,
 * so does every sample. A unit's samples of one class share one sample's weight.
 */
export function balancedWeights(
  y: Int8Array,
  design: Design,
  samples: readonly number[] = range(y.length),
): Float64Array {
  const weights = new Float64Array(y.length);
  for (const batch of group(samples, (sample) => design.blocks?.[sample]).values()) {
    const [first, second] = [1, -1].map((label) =>
      unitsOf(
        design,
        batch.filter((sample) => y[sample] === label),
      ),
    );
    // The precision of the batch's class difference.
    const share = (first.length * second.length) / (first.length + second.length);
    for (const units of [first, second]) {
      for (const members of units)
        for (const sample of members) weights[sample] = share / units.length / members.length;
    }
  }
  const total = sum(weights);
  return total > 0 ? weights.map((weight) => weight / total) : weights;
}

export function unitsOf({ units }: Design, samples: readonly number[]): number[][] {
  return [...group(samples, (sample) => units?.[sample] || sample).values()];
}

/** Kish's effective number of independent cases among `samples`, if a unit's samples all tell the same. */
export function effectiveSize(weights: Float64Array, design: Design, samples: readonly number[]): number {
  const totals = unitsOf(design, samples).map((members) => sum(members, (sample) => weights[sample]));
  return sum(totals) ** 2 / sum(totals, (total) => total ** 2);
}

export function samplesOfClass(y: Int8Array, label: number): number[] {
  return range(y.length).filter((sample) => y[sample] === label);
}
