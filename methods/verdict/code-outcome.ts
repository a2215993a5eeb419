import { extent, range } from "d3-array";
import type { Outcome } from "../outcomes/outcome.ts";
import type { Design } from "../statistics/design.ts";

/** What a label stands for in each of the target's columns: a whole number of so many bits. */
export interface Coding {
  bits: number;
  columns: ((label: number) => number)[];
}

export const TWO_LABELS: Coding = { bits: 1, columns: [(label) => (label + 1) >> 1] };

/** Eight even steps over two standard deviations each way keep 96% of a normal's variance (Max, 1960). */
const BITS = 3;
const REACH = 2;

/**
 * An outcome as one label a sample, which shuffles move. The test's loops only add and subtract, so numbers are rounded
 * to a few levels. That costs a little power and no validity. Two labels are always +1 and -1.
 */
export function codeOutcome(outcome: Outcome, design: Design): { labels: Int8Array; coding: Coding } {
  const samples = range(outcome.strata.length);
  const { columns } = outcome.target(design, samples);
  const bits = columns.every((column) => new Set(column).size <= 2) ? 1 : BITS;
  const levels = columns.map((column) => {
    const clipped = bits === 1 ? column : column.map((value) => Math.max(-REACH, Math.min(value, REACH)));
    const [least = 0, greatest = 0] = extent(clipped);
    return clipped.map((value) => Math.round(((2 ** bits - 1) * (value - least)) / (greatest - least)) || 0);
  });
  const rows = samples.map((sample) => levels.map((own) => own[sample]).join());
  const distinct = [...new Set(rows)].sort();
  const labels = Int8Array.from(rows, (row) => distinct.indexOf(row));
  if (distinct.length <= 2) return { labels: labels.map((label) => 2 * label - 1), coding: TWO_LABELS };
  const examples = distinct.map((row) => rows.indexOf(row));
  return { labels, coding: { bits, columns: levels.map((own) => (label) => own[examples[label]]) } };
}
