import type { Matrix } from "../../numerics/matrix.ts";
import type { Panel } from "./select.ts";

/** The one definition of a score, from a sample's prepared value of each of the panel's genes. NaN if one is NaN. */
export function scoreOf(
  { coefficients, intercepts, lower, upper, centres }: Omit<Panel, "genes" | "covariance">,
  valueAt: (place: number) => number,
  column = 0,
): number {
  let score = intercepts?.[column] ?? 0;
  for (let place = 0; place < centres.length; place++) {
    const centred = Math.min(Math.max(valueAt(place), lower[place]), upper[place]) - centres[place];
    score += coefficients[column * centres.length + place] * centred;
  }
  return score;
}

/** For a panel by columns. A missing value speaks for neither side. */
export function panelScore({ samples, values }: Matrix, panel: Panel, sample: number, column = 0): number {
  const valueAt = (place: number): number => values[panel.genes[place] * samples + sample];
  return scoreOf(panel, (place) => (Number.isNaN(valueAt(place)) ? panel.centres[place] : valueAt(place)), column);
}

type NamedTerm = { gene: string; coefficients?: number[] } & Record<
  "coefficient" | "lower" | "upper" | "centre",
  number
>;

/** For a panel by names. */
export function scoreSample(
  { genes, intercepts }: { genes: readonly NamedTerm[]; intercepts?: number[] },
  preparedValueOf: (gene: string) => number,
  column = 0,
): number {
  const [lower, upper, centres] = (["lower", "upper", "centre"] as const).map((field) =>
    genes.map((gene) => gene[field]),
  );
  const coefficients = genes.map((gene) => gene.coefficients?.[column] ?? gene.coefficient);
  const panel = { coefficients, intercepts: intercepts?.slice(column), lower, upper, centres };
  return scoreOf(panel, (place) => preparedValueOf(genes[place].gene));
}

/** All of one sample's scores: one, or one for each of several classes. */
export function scoresOfModel<Term extends NamedTerm>(
  panel: { genes: readonly Term[]; intercepts?: number[] },
  preparedValueOf: (gene: Term) => number,
): number[] {
  const values = new Map(panel.genes.map((own) => [own.gene, preparedValueOf(own)]));
  return (panel.intercepts ?? [0]).map((_, column) =>
    scoreSample(panel, (gene) => values.get(gene) ?? Number.NaN, column),
  );
}

/** Writes these samples' part of a panel's `Scores`. */
export function fillScores(prepared: Matrix, panel: Panel, samples: readonly number[], scores: Float64Array): void {
  for (let column = 0; column * prepared.samples < scores.length && panel.genes.length > 0; column++) {
    for (const sample of samples)
      scores[column * prepared.samples + sample] = panelScore(prepared, panel, sample, column);
  }
}
