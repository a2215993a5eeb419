/** What a column of numbers looks like. Level and spread are on a log-like scale that takes 0 and negative values. */
interface Profile {
  decimals: number;
  hasFewValues: boolean;
  countsUp: boolean;
  hasNegatives: boolean;
  level: number;
  spread: number;
}

/** More samples than this add nothing to a profile. */
const VALUES_PROFILED = 200;
const MOST_DECIMALS = 3;
const FEW_VALUES = 5;
/** A run of consecutive numbers this long is a numbering. */
const SHORTEST_NUMBERING = 6;
/** A look that fewer of the genes have is not a gene's. */
const RARE_SHARE = 0.02;
/** A level may lie beyond the genes' by this share of their range, and further where there are only a few. */
const LEVEL_MARGIN = 0.25;
const LEVEL_MARGIN_GENES = 4;
/** The level of ten reads. */
const LOW_COUNTS = Math.asinh(10);
/** Genes above this level do not come near 0 by chance. */
const CLEAR_OF_ZERO = Math.asinh(2);
const SPREAD_FACTOR = 3;
/** What is left of a decimal fraction's rounding, once it is scaled to a whole number. */
const ROUNDING = 1e-6;

/** A real gene can be the highest or the flattest of a few, where it can't have another kind of number. */
export function isSlight(oddity: string): boolean {
  return Object.values(SLIGHT).includes(oddity);
}

const SLIGHT = { sign: "negative values", size: "values of another size", spread: "a narrower spread" };

/** Gives a test that says how some values differ from those of these genes, if they do. */
export function compareWithGenes(genes: Float64Array[]): (values: Float64Array) => string | undefined {
  const known = genes.flatMap((values) => profileOf(values) ?? []);
  const isRare = (has: (gene: Profile) => boolean): boolean => known.filter(has).length < RARE_SHARE * known.length;
  const [levels, spreads] = [known.map(({ level }) => level), known.map(({ spread }) => spread)];
  const [lowest, highest] = [Math.min(...levels), Math.max(...levels)];
  const margin = (highest - lowest) * Math.max(LEVEL_MARGIN, LEVEL_MARGIN_GENES / known.length);
  const narrowest = Math.min(...spreads);

  return (values) => {
    const own = profileOf(values);
    if (!own || known.length < 2) return undefined;
    if (own.countsUp && isRare(({ countsUp }) => countsUp)) return "a numbering";
    // Any gene with few reads has few different counts, whether or not a short list of genes shows one.
    const mayBeLowCounts = lowest < LOW_COUNTS && own.decimals === 0 && !isRare(({ decimals }) => decimals === 0);
    if (own.hasFewValues && !mayBeLowCounts && isRare(({ hasFewValues }) => hasFewValues))
      return "only a few different values";
    if (isRare(({ decimals }) => decimals <= own.decimals)) return own.decimals ? "fewer decimals" : "whole numbers";
    if (own.decimals > 0 && isRare(({ decimals }) => decimals > 0)) return "fractions among whole numbers";
    if (own.hasNegatives && lowest > CLEAR_OF_ZERO && isRare(({ hasNegatives }) => hasNegatives)) return SLIGHT.sign;
    // A marker is far from the other genes in one class alone, and so is widely spread.
    const slack = margin + Math.max(narrowest, own.spread);
    if (own.level < lowest - slack || own.level > highest + slack) return SLIGHT.size;
    if (own.spread < narrowest / SPREAD_FACTOR) return SLIGHT.spread;
    return undefined;
  };
}

/** Nothing for constant values, which any gene that is not expressed has. */
function profileOf(all: Float64Array): Profile | undefined {
  const step = Math.ceil(all.length / VALUES_PROFILED);
  const values = all.filter((value, sample) => sample % step === 0 && !Number.isNaN(value));
  const distinct = new Set(values).size;
  if (distinct < 2) return undefined;
  let decimals = 0;
  const isWhole = (value: number): boolean => Math.abs(value - Math.round(value)) < ROUNDING;
  while (decimals < MOST_DECIMALS && !values.every((value) => isWhole(value * 10 ** decimals))) decimals++;
  const scaled = values.map(Math.asinh);
  const level = scaled.reduce((sum, value) => sum + value) / scaled.length;
  return {
    decimals,
    hasFewValues: decimals < 2 && distinct <= Math.min(FEW_VALUES, values.length / 3),
    countsUp: values.length >= SHORTEST_NUMBERING && values.every((value, order) => value === values[0] + order * step),
    hasNegatives: values.some((value) => value < 0),
    level,
    spread: Math.sqrt(scaled.reduce((sum, value) => sum + (value - level) ** 2, 0) / scaled.length),
  };
}
