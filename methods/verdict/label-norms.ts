import { max, sum as sumOf } from "d3-array";
import { workspace } from "../../numerics/simd.ts";
import { dot } from "../../numerics/vectors.ts";
import type { LevelledArray } from "../preparation/level-samples.ts";
import type { Exchanges } from "../statistics/exchanges.ts";
import { type Coding, TWO_LABELS } from "./code-outcome.ts";
import { centreInStrata, unitValues } from "./unit-values.ts";

/**
 * Three lengths of the genes' correlations with a labelling: the root of their summed squares, which sees many weak
 * genes; the same of what exceeds `NOTABLE`, which sees some moderate ones; and the largest, which sees one strong gene.
 */
export type Norms = [all: number, notable: number, largest: number];

/** In standard errors. One gene in 80 gets this far by chance. */
const NOTABLE = 2.5;
/** A correlation of 1, in the loops' 16-bit integers. Eight such squares fit 32 bits, with room for rounding. */
const PERFECT = 15_000;
/** As in numerics/assembly/shuffles.ts. */
const TILE_GENES = 32;
const UNITS_IN_TABLE = 6;
const TABLE_ROWS = 2 ** UNITS_IN_TABLE;
const NORM_WORDS = 12;
export const LABELLINGS_AT_ONCE = 1024;

/**
 * Prepares an array once. The function takes up to `LABELLINGS_AT_ONCE` labellings, and passes over the genes once for
 * each column. The loops know only +1 and -1, so a unit enters once for each bit of its level, at that bit's weight.
 */
export function labelNorms(
  array: LevelledArray,
  exchanges: Exchanges,
  { bits, columns }: Coding = TWO_LABELS,
): (labellings: readonly Int8Array[]) => Norms[] {
  const units = exchanges.units.length;
  const tableCount = Math.ceil((units * bits) / UNITS_IN_TABLE);
  const tileLength = tableCount * UNITS_IN_TABLE * TILE_GENES;
  const tileCount = Math.ceil(sumOf(array.bands, (band) => band.length) / TILE_GENES);
  const { tiles, tables, rows, norms, loops } = workspace({
    /** Each holds its genes unit by unit. */
    tiles: ["i16", tileCount * tileLength],
    tables: ["i16", tableCount * TABLE_ROWS * TILE_GENES],
    /** For each labelling, its row in every table. */
    rows: ["i32", LABELLINGS_AT_ONCE * tableCount],
    /** For each labelling, four floats that add up to each sum of squares, and eight peaks. */
    norms: ["i32", LABELLINGS_AT_ONCE * NORM_WORDS],
  });
  const squares = new Float32Array(norms.buffer, norms.offset, norms.length);
  const peaks = new Int16Array(norms.buffer, norms.offset, 2 * norms.length);

  const lengths = columns.map((levelOf) => {
    const centred = Float64Array.from(exchanges.real, (label) => 2 * levelOf(label) + 1 - 2 ** bits);
    centreInStrata(centred, exchanges.strata);
    return Math.sqrt(dot(centred, centred));
  });
  const longest = Math.max(...lengths);
  const scale = PERFECT / longest;
  let slot = 0;
  for (const band of array.bands) {
    const { values } = unitValues(array, band, exchanges);
    for (let cell = 0; cell < values.length; slot++) {
      const start = Math.floor(slot / TILE_GENES) * tileLength + (slot % TILE_GENES);
      for (let unit = 0, term = start; unit < units; unit++, cell++) {
        for (let bit = 0; bit < bits; bit++, term += TILE_GENES)
          tiles[term] = Math.round(scale * (1 << bit) * values[cell]);
      }
    }
  }

  const ofColumn = (labellings: readonly Int8Array[], levelOf: Coding["columns"][number], perfect: number): Norms[] => {
    const cut = Math.round(perfect * Math.min(1, NOTABLE / Math.sqrt(units)));
    for (const [index, labels] of labellings.entries()) {
      for (let table = 0; table < tableCount; table++) {
        const first = (table * UNITS_IN_TABLE) / bits;
        let row = table * TABLE_ROWS;
        for (let unit = Math.min(UNITS_IN_TABLE / bits, units - first) - 1; unit >= 0; unit--) {
          row += levelOf(labels[first + unit]) << (unit * bits);
        }
        rows[index * tableCount + table] = row;
      }
    }
    norms.fill(0);
    for (let tile = 0; tile < tileCount; tile++) {
      const at = tiles.offset + tile * tileLength * tiles.BYTES_PER_ELEMENT;
      loops.addTileNorms(at, tables.offset, tableCount, rows.offset, labellings.length, cut, norms.offset);
    }
    const root = (at: number): number => Math.sqrt(squares[at] + squares[at + 1] + squares[at + 2] + squares[at + 3]);
    return labellings.map((_, index) => {
      const at = index * NORM_WORDS;
      const largest = Math.max(...peaks.subarray(2 * (at + 8), 2 * (at + NORM_WORDS)));
      return [root(at) / perfect, root(at + 4) / perfect, largest / perfect];
    });
  };
  return (labellings) => {
    const byColumn = columns.flatMap((levelOf, column) =>
      lengths[column] > 0 ? [ofColumn(labellings, levelOf, PERFECT * (lengths[column] / longest))] : [],
    );
    return labellings.map((_, index) => [
      Math.hypot(...byColumn.map((own) => own[index][0])),
      Math.hypot(...byColumn.map((own) => own[index][1])),
      max(byColumn, (own) => own[index][2]) ?? 0,
    ]);
  };
}
