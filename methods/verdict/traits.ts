import { groups, mean, median, range, rank, sum } from "d3-array";
import { dot } from "../../numerics/vectors.ts";
import { type Design, unitsOf } from "../statistics/design.ts";
import { chiSquaredP } from "../statistics/distributions.ts";

/** Something known of each sample, such as age or sex: all numbers or all text, and undefined where it is missing. */
export type Trait = readonly (number | undefined)[] | readonly (string | undefined)[];

export interface Association {
  /** The share of the variance that the trait explains, from 0 to 1. */
  strength: number;
  p: number;
}

/** A patient's samples of one class count once. */
export interface Case {
  samples: number[];
  label: number;
}

/** With fewer samples to a level, a text column is a name or a remark rather than a grouping. */
const SAMPLES_PER_LEVEL = 2.5;
const FEWEST_VALUES = 6;
/** Relative: what is left of a variable that the classes explain wholly is rounding error. */
const NOTHING_LEFT = 1e-12;

export function casesWith(traits: readonly Trait[], y: Int8Array, design: Design): Case[] {
  return unitsOf(design, range(y.length))
    .flatMap((samples) =>
      [1, -1].map((label) => ({
        label,
        samples: samples.filter((sample) => y[sample] === label && traits.every((of) => of[sample] !== undefined)),
      })),
    )
    .filter(({ samples }) => samples.length > 0);
}

export function valuesOf(trait: Trait, cases: readonly Case[]): number[] | string[] {
  return trait.some((value) => typeof value === "number")
    ? cases.map(({ samples }) => median(samples, (sample) => trait[sample] as number) ?? 0)
    : cases.map(({ samples }) => trait[samples[0]] as string);
}

/** Whether it varies, and holds numbers or a few groups rather than names. */
export function isGrouping(trait: Trait): boolean {
  const values = trait.filter((value) => value !== undefined);
  const levels = new Set(values).size;
  if (values.length < FEWEST_VALUES || levels < 2) return false;
  return typeof values[0] === "number" || levels * SAMPLES_PER_LEVEL <= values.length;
}

/** For numbers this is the rank-sum test, and for text the N - 1 chi-squared test. */
export function againstClass(trait: Trait, y: Int8Array, design: Design): Association {
  const cases = casesWith([trait], y, design);
  const labels = cases.map(({ label }) => label);
  return associate(labels, asColumns(valuesOf(trait, cases), midRanks), [cases.map(() => 1)]);
}

/** By ranks, within the classes: otherwise whatever goes with the class would go with any good score. */
export function againstScore(trait: Trait, y: Int8Array, design: Design, scores: ArrayLike<number>): Association {
  const cases = casesWith([trait], y, design);
  const classes = [1, -1].map((own) => cases.map(({ label }) => Number(label === own)));
  return associate(midRanks(meanScores(cases, scores)), asColumns(valuesOf(trait, cases), midRanks), classes);
}

export function meanScores(cases: readonly Case[], scores: ArrayLike<number>): number[] {
  return cases.map(({ samples }) => mean(samples, (sample) => scores[sample]) ?? 0);
}

/** Text gives a column of 0 and 1 for each level but the first. */
export function asColumns(values: number[] | string[], scale: (numbers: number[]) => number[]): number[][] {
  if (typeof values[0] === "number") return [scale(values as number[])];
  return [...new Set(values as string[])].slice(1).map((level) => values.map((value) => Number(value === level)));
}

function midRanks(values: number[]): number[] {
  const lowest = rank(values);
  const ties = new Map(groups(values, (value) => value).map(([value, same]) => [value, same.length]));
  return values.map((value, index) => lowest[index] + ((ties.get(value) ?? 1) - 1) / 2);
}

/** The score test of a linear regression on `columns`, beyond those that are `given`. */
function associate(outcome: number[], columns: number[][], given: number[][]): Association {
  const basis: number[][] = [];
  const residualOf = (column: number[]): number[] | undefined => {
    const rest = [...column];
    for (const earlier of basis) {
      const overlap = dot(rest, earlier);
      for (const row of range(rest.length)) rest[row] -= overlap * earlier[row];
    }
    const squares = dot(rest, rest);
    return squares > NOTHING_LEFT * dot(column, column) ? rest.map((value) => value / Math.sqrt(squares)) : undefined;
  };
  const extend = (more: number[][]): number => {
    for (const column of more) {
      const rest = residualOf(column);
      if (rest) basis.push(rest);
    }
    return basis.length;
  };
  const spent = extend(given);
  const rest = residualOf(outcome);
  const degreesOfFreedom = extend(columns) - spent;
  if (!rest || degreesOfFreedom === 0) return { strength: 0, p: 1 };
  const strength = sum(basis.slice(spent), (direction) => dot(direction, rest) ** 2);
  return { strength, p: chiSquaredP((outcome.length - spent) * strength, degreesOfFreedom) };
}
