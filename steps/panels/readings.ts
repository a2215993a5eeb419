// Shared with the page, so it imports nothing that needs Node.
import { beatsChance, type Judged } from "../../methods/outcomes/measures.ts";
import type { NamedPanel } from "../../methods/panels/model.ts";
import { toDigits } from "../../numerics/rounding.ts";
import type { Columns } from "../../store/csv.ts";
import type { PanelSet } from "./tables.ts";

/** Whether an array's genes are put forward. Without the permutation test there is no verdict, and the error decides. */
export function isWorthNaming(own: {
  array?: { preselected: boolean };
  figures?: { verdict?: string; panel?: Judged };
}): boolean {
  if (own.figures?.verdict) return own.figures.verdict === "signal";
  return beatsChance(own.figures?.panel) && !own.array?.preselected;
}

/** Each sample's held-out score, averaged over the repeats. Empty without folds. */
export function heldOutScores({ repeats }: PanelSet): number[] {
  const total = (sample: number): number => repeats.reduce((sum, { scores }) => sum + scores[sample], 0);
  return repeats[0]?.scores.map((_, sample) => total(sample) / repeats.length) ?? [];
}

/** In how many folds each gene, by its column, was in the recommended panel. */
export function foldsChoosing({ repeats }: PanelSet): { folds: number; chosen: Map<number, number> } {
  const folds = repeats.flatMap((repeat) => repeat.folds);
  const chosen = new Map<number, number>();
  for (const gene of folds.flatMap(({ genes }) => genes)) chosen.set(gene, (chosen.get(gene) ?? 0) + 1);
  return { folds: folds.length, chosen };
}

/** With several classes, each has a score of its own. */
export function coefficientColumns(
  outcome: string | undefined,
  classes: readonly string[],
): Columns<{ own: NamedPanel["genes"][number] }> {
  if (outcome !== "classes") return { coefficient: ({ own }) => own.coefficient };
  return Object.fromEntries(
    classes.map((name, label) => [`coefficient_${name}`, ({ own }) => own.coefficients?.[label]]),
  );
}

/** More would only make the table of all genes larger. */
const DIGITS = 7;

/** A gene's figure as the files and the page give it. */
export const asReported = (value: number): number => toDigits(value, DIGITS);
