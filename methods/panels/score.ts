import type { Matrix } from "../../numerics/matrix.ts";
import type { Panel } from "./select.ts";

/** The one definition of a score, from a sample's prepared value of each of the panel's genes. NaN if one is NaN. */
export function scoreOf(
  { coefficients, lower, upper, centres }: Pick<Panel, "coefficients" | "lower" | "upper" | "centres">,
  valueAt: (place: number) => number,
): number {
  let score = 0;
  for (let place = 0; place < centres.length; place++) {
    score += coefficients[place] * (Math.min(Math.max(valueAt(place), lower[place]), upper[place]) - centres[place]);
  }
  return score;
}

/** For a panel by columns. A missing value speaks for neither side. */
export function panelScore({ samples, values }: Matrix, panel: Panel, sample: number): number {
  return scoreOf(panel, (place) => {
    const value = values[panel.genes[place] * samples + sample];
    return Number.isNaN(value) ? panel.centres[place] : value;
  });
}

type NamedTerm = { gene: string } & Record<"coefficient" | "lower" | "upper" | "centre", number>;

/** For a panel by names. */
export function scoreSample(
  { genes }: { genes: readonly NamedTerm[] },
  preparedValueOf: (gene: string) => number,
): number {
  const [coefficients, lower, upper, centres] = (["coefficient", "lower", "upper", "centre"] as const).map((field) =>
    genes.map((gene) => gene[field]),
  );
  return scoreOf({ coefficients, lower, upper, centres }, (place) => preparedValueOf(genes[place].gene));
}

/** The probability of the first class, if both were equally likely beforehand. */
export function probabilityOf({ logOddsPerScore }: { logOddsPerScore?: number }, score: number): number | undefined {
  return logOddsPerScore === undefined ? undefined : 1 / (1 + Math.exp(-logOddsPerScore * score));
}
