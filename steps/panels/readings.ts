// Shared with the page, so it imports nothing that needs Node.
import type { ScorePerformance } from "../../methods/statistics/performance.ts";
import { beatsGuessing } from "../../methods/verdict/verdict.ts";
import type { PanelSet } from "./tables.ts";

type Errors = Pick<ScorePerformance, "error" | "balancedError">;

/** The held-out error that stands for an array: its panel's, or in a run of version 0.1.0 the vote's. */
export function headlineErrors(figures?: {
  panel?: { heldOut?: Errors };
  holdout?: { vote: Errors };
}): Errors | undefined {
  return figures?.panel ? figures.panel.heldOut : figures?.holdout?.vote;
}

/** Whether an array's genes are put forward. Without the permutation test there is no verdict, and the error decides. */
export function isWorthNaming(own: {
  array?: { preselected: boolean };
  figures?: Parameters<typeof headlineErrors>[0] & { verdict?: string };
}): boolean {
  if (own.figures?.verdict) return own.figures.verdict === "signal";
  return beatsGuessing(headlineErrors(own.figures)?.balancedError.upper) && !own.array?.preselected;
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

type Named = { genes: string[] };

/** The genes that stand for an array: its panel's, or in a run of version 0.1.0 its most stable set's. */
export function headlineGenes(figures?: { panel?: Named; bestPanel?: Named }): string[] {
  return (figures?.panel ?? figures?.bestPanel)?.genes ?? [];
}
