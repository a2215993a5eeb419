import * as z from "zod";
import type { OutcomeType } from "./outcome.ts";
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
