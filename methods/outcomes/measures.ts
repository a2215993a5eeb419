// The page shares this file, so it imports no statistics.
import type { Estimate } from "../statistics/wilson.ts";

/** The figures of an outcome's measures, by name. */
export type Performance = Partial<Record<string, Estimate>>;

export interface Measure {
  /** Its key in a `Performance`. */
  name: string;
  title: string;
  /** Its column in a file, and the start of its limits' columns where that differs. */
  column: string;
  stem?: string;
  isPercent?: boolean;
  /** What it means, for a reader who has not met it. */
  help?: string;
}

/** The measure that decides the verdict. */
export interface Headline extends Measure {
  /** What guessing gives. */
  chance: number;
  better: "lower" | "higher";
}

export const BALANCED_ERROR: Headline = {
  name: "balancedError",
  title: "balanced error",
  column: "balanced_error",
  stem: "balanced",
  isPercent: true,
  help: "The share called wrong, averaged over the classes.",
  chance: 50,
  better: "lower",
};

export const ERROR: Measure = {
  name: "error",
  title: "plain error",
  column: "error",
  isPercent: true,
  help: "The share of all samples called wrong. It flatters where one class is much larger.",
};

/** Folds share their training samples, and so their luck: near chance that doubles a figure's variance. */
export const CROSS_VALIDATED_VARIANCE = 2;

export interface Judged {
  heldOut?: Performance;
  /** Absent for two classes. */
  headline?: Headline;
}

export function headlineOf({ heldOut, headline = BALANCED_ERROR }: Judged = {}): (Headline & Estimate) | undefined {
  const estimate = heldOut?.[headline.name];
  return estimate && { ...headline, ...estimate };
}

/** Whether the whole interval is better than guessing. */
export function beatsChance(judged?: Judged): boolean {
  const headline = headlineOf(judged);
  if (!headline) return false;
  return headline.better === "lower" ? headline.upper < headline.chance : headline.lower > headline.chance;
}
