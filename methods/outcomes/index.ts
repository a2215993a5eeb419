import * as z from "zod";
import type { Estimate } from "../statistics/wilson.ts";
import type { Headline, OutcomeType, Performance } from "./outcome.ts";
import { TWO_CLASSES } from "./two-classes.ts";

// biome-ignore format: one line a kind
export const OUTCOMES = [
  TWO_CLASSES,
] as const;

export type OutcomeKind = (typeof OUTCOMES)[number]["kind"];
export const OUTCOME_KINDS: OutcomeKind[] = OUTCOMES.map(({ kind }) => kind);
export const outcomeKindSchema = z.enum(OUTCOME_KINDS);

/** Whatever names no kind has two classes. */
export function outcomeType(kind?: OutcomeKind): OutcomeType {
  return OUTCOMES.find((type) => type.kind === kind) ?? TWO_CLASSES;
}

/** The figure that decides the verdict. No kind has another kind's as one of its lesser measures. */
export function headlineOf(performance?: Performance): (Headline & Estimate) | undefined {
  return OUTCOMES.flatMap(({ measures: [headline] }) => {
    const estimate = performance?.[headline.name];
    return estimate ? [{ ...headline, ...estimate }] : [];
  }).at(0);
}

/** Whether the whole interval is better than guessing. */
export function beatsChance(performance?: Performance): boolean {
  const headline = headlineOf(performance);
  if (!headline) return false;
  return headline.better === "lower" ? headline.upper < headline.chance : headline.lower > headline.chance;
}
