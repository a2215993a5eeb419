import { group, groups, range } from "d3-array";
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

/** The labellings that the design could as well have had. A labelling holds one label for each unit. */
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
 * Units trade labels only with units of the same blocks, so every block keeps its mix. Two classes are +1 and -1: a unit
 * in both may have the two exchanged if they share their blocks, and otherwise trades with one that has them the other
 * way round. Where there are more labels, those of one unit trade among themselves.
 */
export function exchangesOf(labels: Int8Array, design: Design = {}): Exchanges {
  const blocksOf = (samples: number[]): string =>
    samples.length === 0 ? "" : JSON.stringify([...new Set(samples.map((sample) => design.blocks?.[sample]))].sort());
  const areTwo = labels.every((label) => Math.abs(label) === 1);
  const everyUnit = unitsOf(design, range(labels.length)).flatMap((samples, index): (Unit & { place: string })[] => {
    if (!areTwo) {
      return groups(samples, (sample) => labels[sample]).map(([label, plus], _, parts) => {
        return { plus, minus: [], label, place: `${parts.length > 1 ? index : "any"} in ${blocksOf(plus)}` };
      });
    }
    const sides = [1, -1].map((label) => samples.filter((sample) => labels[sample] === label));
    const label = blocksOf(sides[0]) >= blocksOf(sides[1]) ? 1 : -1;
    const [plus, minus] = label > 0 ? sides : sides.toReversed();
    const place = blocksOf(plus) === blocksOf(minus) ? "paired" : `${blocksOf(plus)} against ${blocksOf(minus)}`;
    return [{ plus, minus, label, place }];
  });

  const units: Unit[] = [];
  const strata: Stratum[] = [];
  let count = 1;
  let hasMirror = areTwo;
  for (const [place, members] of groups(everyUnit, ({ place }) => place)) {
    const flips = place === "paired";
    const sizes = Array.from(group(members, ({ label }) => label).values(), ({ length }) => length);
    const ways = flips ? 2 ** members.length : multinomial(sizes);
    if (ways === 1) continue;
    strata.push({ start: units.length, end: units.length + members.length, flips });
    units.push(...members);
    count *= ways;
    hasMirror &&= flips || sizes[0] === sizes[1];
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
    shuffles.push(labelsOfSamples(y, exchanges, labelling));
  }
  return shuffles;
}

/** Each sample's class under a labelling of the units. */
export function labelsOfSamples(y: Int8Array, { units }: Exchanges, labelling: Int8Array): Int8Array {
  const labels = y.slice();
  for (const [unit, { plus, minus, label }] of units.entries()) {
    for (const sample of [...plus, ...minus]) labels[sample] *= label * labelling[unit];
  }
  return labels;
}

/** All but the real one. */
export function otherLabellings({ strata, real }: Exchanges): Int8Array[] {
  let labellings = [real];
  for (const { start, end, flips } of strata) {
    const parts = flips
      ? range(2 ** (end - start)).map((turned) =>
          real.slice(start, end).map((_, unit) => ((turned >> unit) & 1) * 2 - 1),
        )
      : arrangements(real.slice(start, end));
    labellings = labellings.flatMap((labels) =>
      parts.map((part) => {
        const changed = labels.slice();
        changed.set(part, start);
        return changed;
      }),
    );
  }
  return labellings.filter((labels) => labels.some((label, unit) => label !== real[unit]));
}

/** Every distinct order, each from the one before it in the dictionary. */
function arrangements(labels: Int8Array): Int8Array[] {
  const all = [labels.toSorted()];
  for (;;) {
    const next = all[all.length - 1].slice();
    const pivot = next.findLastIndex((label, place) => label < next[place + 1]);
    if (pivot < 0) return all;
    const larger = next.findLastIndex((label) => label > next[pivot]);
    [next[pivot], next[larger]] = [next[larger], next[pivot]];
    next.subarray(pivot + 1).reverse();
    all.push(next);
  }
}

/** In how many ways groups of these sizes can be dealt. */
function multinomial(sizes: readonly number[]): number {
  let [ways, dealt] = [1, 0];
  for (const size of sizes) for (let member = 1; member <= size; member++) ways = (ways * ++dealt) / member;
  return ways;
}
