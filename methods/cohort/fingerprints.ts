import { quantile, range, rollup } from "d3-array";
import { selectMedian } from "../../numerics/order-statistics.ts";
import { evenlySpaced } from "../../numerics/vectors.ts";
import type { Fingerprints } from "../panels/training-summary.ts";

/** One gene in every sample, if the table has it. */
type Column = ArrayLike<number> | undefined;

const STRETCHES = 32;
const DIGITS = 4;
const COMPARISONS = 4 * DIGITS;
const ALL_TURNED = 2 ** COMPARISONS - 1;
/** Fewer known patterns may be luck, however rare a match is in training. */
const FEWEST_MATCHES = 4;
const LEAST_SHARE = 0.2;
/** The training's own replicates match each other, so its closest samples do not show what chance does. */
const CHANCE_QUANTILE = 0.9;
const TIMES_CHANCE = 3;

/**
 * Locality-sensitive hashing (Indyk and Motwani, 1998) of which of two equally bright genes is higher. No logarithm or
 * normalisation of a sample changes that, and slight noise spares most stretches. Undefined for too few genes.
 */
export function learnFingerprints(
  valuesOf: (column: number) => ArrayLike<number>,
  usable: readonly number[],
): (Omit<Fingerprints, "genes"> & { columns: number[] }) | undefined {
  const wanted = STRETCHES * COMPARISONS + 1;
  // Faint genes tie at 0.
  const columns = evenlySpaced(usable, 2 * wanted)
    .map((column) => ({ column, level: levelOf(valuesOf(column)) }))
    .sort((a, b) => b.level - a.level)
    .slice(0, wanted)
    .map(({ column }) => column);
  const stretches = Math.floor((columns.length - 1) / COMPARISONS);
  if (stretches < FEWEST_MATCHES) return undefined;
  const genes = columns.map(valuesOf);
  const bySample = range(genes[0].length).map((sample) => patternsOf(genes, stretches, sample));
  const counts = range(stretches).map((stretch) =>
    rollup(
      bySample,
      ({ length }) => length,
      (own) => own[stretch],
    ),
  );
  const inOthers = (own: number[]): number =>
    own.filter((pattern, stretch) => counts[stretch].get(pattern) !== 1).length;
  return {
    columns: columns.slice(0, stretches * COMPARISONS + 1),
    patterns: counts.map((seen) => Array.from(seen.keys(), inHexadecimal).sort().join("")),
    byChance: (quantile(bySample, CHANCE_QUANTILE, inOthers) ?? 0) / stretches,
  };
}

/** The samples that are the training's. `genes` follow the fingerprints', and may fall as expression rises. */
export function knownSamples(
  { patterns, byChance }: Fingerprints,
  genes: readonly Column[],
  samples: number,
): number[] {
  const known = patterns.map((text) => new Set(text.match(new RegExp(`.{${DIGITS}}`, "g"))));
  return range(samples).filter((sample) => {
    const own = patternsOf(genes, patterns.length, sample);
    const measured = range(own.length).filter((stretch) => !Number.isNaN(own[stretch]));
    const share = Math.min(LEAST_SHARE + TIMES_CHANCE * byChance, 1);
    const needed = Math.max(FEWEST_MATCHES, share * measured.length);
    const matches = (turned: number): number =>
      measured.filter((stretch) => known[stretch].has(inHexadecimal(own[stretch] ^ turned))).length;
    return Math.max(matches(0), matches(ALL_TURNED)) >= needed;
  });
}

function levelOf(values: ArrayLike<number>): number {
  const own = new Float64Array(values);
  return selectMedian(own.includes(Number.NaN) ? own.filter((value) => !Number.isNaN(value)) : own) || 0;
}

/** NaN for a stretch with a gap. */
function patternsOf(genes: readonly Column[], stretches: number, sample: number): number[] {
  return range(stretches).map((stretch) => {
    let pattern = 0;
    for (let gene = stretch * COMPARISONS; gene < (stretch + 1) * COMPARISONS; gene++) {
      const step = (genes[gene]?.[sample] ?? Number.NaN) - (genes[gene + 1]?.[sample] ?? Number.NaN);
      pattern = 2 * pattern + Math.max(Math.sign(step), 0);
    }
    return pattern;
  });
}

function inHexadecimal(pattern: number): string {
  return pattern.toString(16).padStart(DIGITS, "0");
}
