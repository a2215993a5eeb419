import { group, groups, max, range, sum } from "d3-array";

/** What is known of the samples beside their outcome. Each list has one entry a sample. */
export interface Design {
  /** Samples with one id are one patient's, or copies: they stay together and count once. Empty means alone. */
  units?: readonly string[];
  /** Samples with one id share a batch or a tissue, and are compared only with each other. */
  blocks?: readonly string[];
}

export function unitsOf({ units }: Design, samples: readonly number[]): number[][] {
  if (!units) return samples.map((sample) => [sample]);
  return [...group(samples, (sample) => units[sample] || sample).values()];
}

/** The design of these samples alone, in their order. */
export function designOf(design: Design, samples: readonly number[]): Design {
  const [units, blocks] = [design.units, design.blocks].map((ids) => ids && samples.map((sample) => ids[sample]));
  return { units, blocks };
}

export function blocksOf({ blocks }: Design, samples: readonly number[]): number[][] {
  if (!blocks) return samples.length > 0 ? [[...samples]] : [];
  return [...group(samples, (sample) => blocks[sample]).values()];
}

/** Undefined where no units are known, so that the samples are assumed to be independent. */
export function unitCount(design: Design): number | undefined {
  return design.units && unitsOf(design, range(design.units.length)).length;
}

export function samplesOfClass(labels: ArrayLike<number>, label: number): number[] {
  return range(labels.length).filter((sample) => labels[sample] === label);
}

/**
 * One weight a sample, 0 for those not in `samples`, for any number of classes. Each class weighs the same, and so do
 * the classes within a block, so that telling blocks apart earns nothing. A block of one class thus weighs nothing;
 * where all are such, so does every sample. A unit's samples of one class share one sample's weight.
 */
export function balancedWeights(
  labels: ArrayLike<number>,
  design: Design,
  samples: readonly number[] = range(labels.length),
): Float64Array {
  const weights = new Float64Array(labels.length);
  const totals = new Map<number, number>();
  for (const block of blocksOf(design, samples)) {
    const classes = groups(block, (sample) => labels[sample]).map(([label, own]) => ({
      label,
      units: unitsOf(design, own),
    }));
    if (classes.length < 2) continue;
    // The harmonic mean of the classes' sizes gives the precision of the block's class differences.
    const share = classes.length / sum(classes, ({ units }) => 1 / units.length);
    for (const { label, units } of classes) {
      totals.set(label, (totals.get(label) ?? 0) + share);
      for (const members of units)
        for (const sample of members) weights[sample] = share / units.length / members.length;
    }
  }
  // Of three or more classes, some may be missing from some blocks.
  return weights.map((weight, sample) => weight && weight / (totals.size * (totals.get(labels[sample]) ?? 1)));
}

/** The design without its blocks, if some class shares none with another: nothing can then be compared within them. */
export function comparableDesign(
  labels: ArrayLike<number>,
  design: Design,
  samples: readonly number[] = range(labels.length),
): Design {
  const weights = balancedWeights(labels, design, samples);
  const classes = groups(samples, (sample) => labels[sample]);
  return classes.every(([, own]) => own.some((sample) => weights[sample] > 0)) ? design : { units: design.units };
}

/** One for each of `samples`, as a share of the largest. Equal weights become 1, so that their sums are exact. */
export function relativeWeights(weights: Float64Array, samples: readonly number[]): number[] {
  const largest = max(samples, (sample) => weights[sample]) ?? 1;
  return samples.map((sample) => weights[sample] / largest);
}

/** Kish's effective number of independent cases among `samples`, if a unit's samples all tell the same. */
export function effectiveSize(weights: Float64Array, design: Design, samples: readonly number[]): number {
  const totals = unitsOf(design, samples).map((members) => sum(members, (sample) => weights[sample]));
  return sum(totals) ** 2 / sum(totals, (total) => total ** 2);
}
