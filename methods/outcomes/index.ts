import * as z from "zod";
import type { Headline } from "./measures.ts";
import { NUMBER } from "./number.ts";
import type { OutcomeType } from "./outcome.ts";
import { SEVERAL_CLASSES } from "./several-classes.ts";
import { SURVIVAL } from "./survival/survival.ts";
import { TWO_CLASSES } from "./two-classes.ts";

export const estimateSchema = z.object({ value: z.number(), lower: z.number(), upper: z.number() });

// biome-ignore format: one line a kind
export const OUTCOMES = [
  TWO_CLASSES,
  SEVERAL_CLASSES,
  SURVIVAL,
  NUMBER,
] as const;

export type OutcomeKind = (typeof OUTCOMES)[number]["kind"];
export const OUTCOME_KINDS: OutcomeKind[] = OUTCOMES.map(({ kind }) => kind);
export const outcomeKindSchema = z.enum(OUTCOME_KINDS);

/** Whatever names no kind has two classes. */
export function outcomeType(kind?: OutcomeKind): OutcomeType {
  return OUTCOMES.find((type) => type.kind === kind) ?? TWO_CLASSES;
}

/** The measure that judges an array's panel, with what guessing gives there. */
export function headlineFor(kind: OutcomeKind, classes: number): Headline {
  const { measures, chance } = outcomeType(kind);
  return { ...measures[0], chance: chance?.(classes) ?? measures[0].chance };
}

/** One schema for the performance of every kind, so each measure is optional. */
export const performanceSchema = z.object(
  Object.fromEntries(OUTCOMES.flatMap(({ measures }) => measures.map(({ name }) => [name, estimateSchema.optional()]))),
);

export const headlineSchema: z.ZodType<Headline> = z.object({
  name: z.string(),
  title: z.string(),
  column: z.string(),
  stem: z.string().optional(),
  isPercent: z.boolean().optional(),
  help: z.string().optional(),
  chance: z.number(),
  better: z.enum(["lower", "higher"]),
});
