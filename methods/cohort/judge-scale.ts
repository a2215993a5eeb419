import { deviation, mean, median, quantile, sum } from "d3-array";

/** One gene in training. */
export interface TrainedGene {
  /** Midway between the classes. */
  level: number;
  /** The first class less the second. */
  difference: number;
  /** Its standard deviation, were the classes of one size. */
  spread: number;
}

export interface Scale {
  /** Whether the training's threshold holds. */
  isSame: boolean;
  /** It only just does. */
  isDoubtful?: boolean;
  /** How far a typical gene lies from where it lay in training, in standard deviations. */
  shift: number;
}

/** In class differences from the midpoint: a class's mean lies at a half, and its samples around that. */
const FARTHEST_MIX = 0.75;
/** Within this, the training's threshold errs less than one that is placed anew. */
const SLIGHT_SHIFT = 0.2;
/** One sample's shift, if its values are normally distributed. */
const NORMAL_SHIFT = 0.67;
/** How far the median of a few genes may stray above that, times the root of their number. */
const FEW_GENES_LUCK = 3;
/** Genes are correlated, and a new sample may lie further out than any that the training has seen. */
const ALLOWANCE = 1.25;
/** Of the limit. Held-out samples of the training's own study seldom shift more. */
const DOUBTFUL = 0.75;
/** A typical gene spreads this many times more or less only in other units. */
const OTHER_SPREAD = 4;
/** Fewer samples may all be extreme, or all alike, by chance. */
export const FEWEST_TO_COMPARE = 5;
/** A few markers may all be nearly off in one class. */
const FEWEST_TO_NARROW = 20;
export const NEARLY_ALL = 0.9;
/** Of a standard deviation: means this close to 0 were made so. */
const CENTRED = 0.002;

/** The median distance from the training's values, at the mix of classes that fits best: a mix is no shift. */
export function shiftOf(genes: readonly (TrainedGene & { found: number })[]): number {
  const along = sum(genes, ({ found, level, difference, spread }) => ((found - level) * difference) / spread ** 2);
  const length = sum(genes, ({ difference, spread }) => (difference / spread) ** 2);
  const mix = Math.max(-FARTHEST_MIX, Math.min(FARTHEST_MIX, along / length || 0));
  return median(genes, (gene) => Math.abs(gene.found - gene.level - mix * gene.difference) / gene.spread) ?? 0;
}

/** Whether a cohort is on the training's scale, without its labels. `values` may have gaps, but not only gaps. */
export function judgeScale(
  genes: readonly (TrainedGene & { values: Float64Array })[],
  training: { samples: number; farthest: number },
): Scale {
  const samples = genes[0].values.length;
  const shift = shiftOf(genes.map((gene) => ({ ...gene, found: mean(gene.values) ?? gene.level })));
  const sampling =
    NORMAL_SHIFT * (1 + FEW_GENES_LUCK / Math.sqrt(genes.length)) * Math.sqrt(1 / samples + 1 / training.samples);
  const limit = Math.hypot(SLIGHT_SHIFT, ALLOWANCE * sampling, (ALLOWANCE * training.farthest) / samples);
  const isSame = shift <= limit && !(samples >= FEWEST_TO_COMPARE && spreadsOtherwise(genes));
  return { isSame, isDoubtful: shift > DOUBTFUL * limit, shift };
}

/** Far more than both classes together, or in nearly every gene far less than one class. A silent gene does not spread. */
function spreadsOtherwise(genes: readonly (TrainedGene & { values: Float64Array })[]): boolean {
  const found = genes.map((gene) => ({ ...gene, own: deviation(gene.values) ?? 0 })).filter(({ own }) => own > 0);
  const ofBoth = median(found, ({ own, spread }) => own / spread) ?? 1;
  const ofOne = quantile(
    found,
    NEARLY_ALL,
    (gene) => gene.own / Math.sqrt(gene.spread ** 2 - gene.difference ** 2 / 4),
  );
  return ofBoth > OTHER_SPREAD || (found.length >= FEWEST_TO_NARROW && (ofOne ?? 1) < 1 / OTHER_SPREAD);
}

/** Each gene was centred within this cohort, so that its values no longer say where its classes lie. */
export function isCentred(genes: readonly Float64Array[]): boolean {
  const offCentre = (values: Float64Array): number => Math.abs(mean(values) ?? 0) / (deviation(values) ?? 0);
  return (median(genes, offCentre) ?? 1) < CENTRED;
}
