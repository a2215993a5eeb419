import { SMALLEST_CLASS } from "../pairings.ts";
import type { Meaning } from "./read-phrase.ts";
import type { ReadField } from "./read-series.ts";

/** Cases and controls, as positions among a series' samples. Their values of `label` and `narrowedBy` pick them out. */
export interface Comparison {
  label: ReadField;
  cases: number[];
  controls: number[];
  narrowedBy: ReadField[];
  /** The cases' values do not name the disease. */
  isImplied: boolean;
}

export function meaningOf({ meanings, values }: ReadField, sample: number): Meaning {
  return meanings.get(values[sample]) ?? { role: "missing", phrase: "" };
}

export const samplesOf = ({ cases, controls }: Comparison): number[] => [...cases, ...controls];

export function isLargeEnough({ cases, controls }: Comparison): boolean {
  return Math.min(cases.length, controls.length) >= SMALLEST_CLASS;
}

/** A sample stays or goes by its value of one field alone, so that a catalog's `where` can say the same. */
export function narrow(comparison: Comparison, field: ReadField, keeps: (meaning: Meaning) => boolean): Comparison {
  const kept = new Set([...field.meanings].flatMap(([value, meaning]) => (keeps(meaning) ? value : [])));
  const [cases, controls] = [comparison.cases, comparison.controls].map((samples) =>
    samples.filter((sample) => kept.has(field.values[sample])),
  );
  if (cases.length + controls.length === samplesOf(comparison).length) return comparison;
  const isListed = field === comparison.label || comparison.narrowedBy.includes(field);
  return { ...comparison, cases, controls, narrowedBy: [...comparison.narrowedBy, ...(isListed ? [] : [field])] };
}

/** The distinct meanings that a field has among these samples. */
export function meaningsAmong(field: ReadField, samples: readonly number[]): Meaning[] {
  return [...new Set(samples.map((sample) => meaningOf(field, sample)))];
}
