import { groups, range } from "d3-array";
import type { Random } from "../../numerics/random.ts";
import { type Design, unitsOf } from "./design.ts";

/** A unit of the design, as a shuffle sees it: the mean of the samples `plus`, less that of `minus` if there are any. */
export interface Unit {
  plus: number[];
  minus: number[];
  /** The class of `plus`. */
  label: number;
}

/** Units that trade labels, or, if they `flip`, each of which has its two classes exchanged or not. */
export interface Stratum {
  start: number;
  end: number;
  flips: boolean;
}

/** The labellings that the design could as well have had. A labelling holds +1 or -1 for each unit. */
export interface Exchanges {
  /** Stratum by stratum. Units whose labels no shuffle could change are left out. */
  units: Unit[];
  strata: Stratum[];
  real: Int8Array;
  /** How many there are, with the real one. */
  count: number;
  /** The least p that they can give. */
  leastP: number;
}

/**
 * Units trade labels only with units of the same blocks, so every block keeps its mix of classes. A unit in both classes
 * may have the two exchanged if they share their blocks, and otherwise trades with one that has them the other way round.
 */
export function exchangesOf(y: Int8Array, design: Design = {}): Exchanges {
  const blocksOf = (samples: number[]): string =>
    samples.length === 0 ? "" : JSON.stringify([...new Set(samples.map((sample) => design.blocks?.[sample]))].sort());
  const everyUnit = unitsOf(design, range(y.length)).map((samples): Unit => {
    const [first, second] = [1, -1].map((label) => samples.filter((sample) => y[sample] === label));
    return blocksOf(first) >= blocksOf(second)
      ? { plus: first, minus: second, label: 1 }
      : { plus: second, minus: first, label: -1 };
  });
  const placeOf = ({ plus, minus }: Unit): string =>
    blocksOf(plus) === blocksOf(minus) ? "paired" : `${blocksOf(plus)} against ${blocksOf(minus)}`;

  const units: Unit[] = [];
  const strata: Stratum[] = [];
  let count = 1;
  let hasMirror = true;
  for (const [place, members] of groups(everyUnit, placeOf)) {
    const flips = place === "paired";
    const positive = members.filter(({ label }) => label > 0).length;
    const ways = flips ? 2 ** members.length : binomial(members.length, positive);
    if (ways === 1) continue;
    strata.push({ start: units.length, end: units.length + members.length, flips });
    units.push(...members);
    count *= ways;
    hasMirror &&= flips || 2 * positive === members.length;
  }
  // With the classes' names exchanged, a labelling ties with the real one.
  const leastP = Math.min(1, (hasMirror ? 2 : 1) / count);
  return { units, strata, real: Int8Array.from(units, ({ label }) => label), count, leastP };
}

export function drawLabelling({ strata, real }: Exchanges, random: Random): Int8Array {
  const labels = real.slice();
  for (const { start, end, flips } of strata) {
    for (let unit = end - 1; unit >= start; unit--) {
      if (flips) labels[unit] = random.below(2) === 1 ? 1 : -1;
      else {
        const other = start + random.below(unit - start + 1);
        const label = labels[other];
        labels[other] = labels[unit];
        labels[unit] = label;
      }
    }
  }
  return labels;
}

/**
 * The samples' labels under `count` labellings that differ from the real one and from each other, or under all of them
 * where there are fewer. A shorter list is the start of a longer one.
 */
export function shuffleLabels(y: Int8Array, design: Design, count: number, random: Random): Int8Array[] {
  const exchanges = exchangesOf(y, design);
  const seen = new Set([exchanges.real.join()]);
  const shuffles: Int8Array[] = [];
  while (shuffles.length < Math.min(count, exchanges.count - 1)) {
    const labelling = drawLabelling(exchanges, random);
    if (seen.has(labelling.join())) continue;
    seen.add(labelling.join());
    const shuffle = y.slice();
    for (const [unit, { plus, minus, label }] of exchanges.units.entries()) {
      for (const sample of [...plus, ...minus]) shuffle[sample] *= label * labelling[unit];
    }
    shuffles.push(shuffle);
  }
  return shuffles;
}

/** All but the real one. */
export function otherLabellings({ strata, real }: Exchanges): Int8Array[] {
  let labellings = [real];
  for (const { start, end, flips } of strata) {
    const [positive, negative] = [1, -1].map((label) => range(start, end).filter((unit) => real[unit] === label));
    // Every labelling of a stratum turns some of its units, and as many of each class unless they flip.
    const turned = flips
      ? range(positive.length + 1).flatMap((size) => subsets(positive, size))
      : range(Math.min(positive.length, negative.length) + 1).flatMap((size) => {
          const partners = subsets(negative, size);
          return subsets(positive, size).flatMap((some) => partners.map((others) => [...some, ...others]));
        });
    labellings = labellings.flatMap((labels) =>
      turned.map((units) => {
        const changed = labels.slice();
        for (const unit of units) changed[unit] *= -1;
        return changed;
      }),
    );
  }
  return labellings.slice(1);
}

function subsets(items: readonly number[], size: number): number[][] {
  if (size === 0) return [[]];
  return items.flatMap((item, index) => subsets(items.slice(index + 1), size - 1).map((rest) => [item, ...rest]));
}

export function binomial(size: number, chosen: number): number {
  let ways = 1;
  for (let step = 1; step <= Math.min(chosen, size - chosen); step++) ways = (ways * (size + 1 - step)) / step;
  return ways;
}
