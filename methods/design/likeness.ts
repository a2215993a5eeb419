import { groups, range, sum } from "d3-array";
import { seededRandom } from "../../numerics/random.ts";
import { evenlySpaced } from "../../numerics/vectors.ts";
import { type Design, unitsOf } from "../statistics/design.ts";
import type { SampleProducts } from "../statistics/sample-products.ts";
import { SAMPLES_COMPARED } from "./sample-tree.ts";

export interface Likeness {
  /** The share of shuffles that do as well as the real groups. */
  p: number;
  /** The same without ties. A few samples can be grouped in so few ways that only this can be small. */
  beaten: number;
}

const SHUFFLES = 399;
/** By then p is above 0.05. */
const ENOUGH_BETTER = 20;
/** Relative: sums in another order differ by this much. */
const ROUNDING = 1e-9;

/**
 * Whether the samples of a group are more alike than others of their class and block: those of one class (`within`),
 * and those of different classes (`across`). It is Mantel's (1967) test, on the samples' correlations. A sample whose
 * group is "" is in none, and a unit that is already known counts once.
 */
export function likenessOf(
  { size, at }: SampleProducts,
  labels: readonly number[],
  design: Design,
  groupOf: readonly string[],
): Record<"within" | "across", Likeness> {
  const all = unitsOf(design, range(size))
    .flatMap((members) => groups(members, (sample) => labels[sample]).map(([, [first]]) => first))
    .filter((sample) => groupOf[sample] !== "");
  const named = [...new Set(all.map((sample) => groupOf[sample]))];
  const compared = new Set(evenlySpaced(named, Math.ceil((named.length * SAMPLES_COMPARED) / all.length)));
  const cases = all.filter((sample) => compared.has(groupOf[sample]));
  const cells = groups(range(cases.length), (one) => `${labels[cases[one]]} ${design.blocks?.[cases[one]]}`).map(
    ([, members]) => members,
  );
  const rows = cases.map((one) => Float64Array.from(cases, (other) => at(one, other)));
  const products = centred(transposed(centred(rows, cells)), cells);
  const lengths = products.map((row, one) => Math.sqrt(Math.max(row[one], 0)) || Infinity);
  const pairs = groups(range(cases.length), (one) => groupOf[cases[one]]).flatMap(([, members]) =>
    members.flatMap((one, place) => members.slice(place + 1).map((other) => [one, other])),
  );

  const test = (isWithin: boolean): Likeness => {
    const own = pairs.filter(([one, other]) => (labels[cases[one]] === labels[cases[other]]) === isWithin);
    if (own.length === 0) return { p: 1, beaten: 1 };
    const order = range(cases.length);
    const statistic = (): number =>
      sum(own, ([one, other]) => products[order[one]][order[other]] / (lengths[order[one]] * lengths[order[other]]));
    const real = statistic();
    const random = seededRandom(1, "likeness");
    const leads: number[] = [];
    for (let better = 0; leads.length < SHUFFLES && better < ENOUGH_BETTER; ) {
      for (const cell of cells) for (const [place, one] of random.shuffled(cell).entries()) order[cell[place]] = one;
      leads.push((statistic() - real) / own.length);
      if (leads[leads.length - 1] > ROUNDING) better++;
    }
    const shareAbove = (limit: number): number =>
      (1 + leads.filter((lead) => lead > limit).length) / (1 + leads.length);
    const p = shareAbove(-ROUNDING);
    return { p, beaten: p === 1 ? 1 : shareAbove(ROUNDING) };
  };
  return { within: test(true), across: test(false) };
}

function centred(rows: Float64Array[], cells: number[][]): Float64Array[] {
  for (const row of rows) {
    for (const cell of cells) {
      const centre = sum(cell, (one) => row[one]) / cell.length;
      for (const one of cell) row[one] -= centre;
    }
  }
  return rows;
}

function transposed(rows: Float64Array[]): Float64Array[] {
  return rows.map((row, one) => row.map((_, other) => rows[other][one]));
}
