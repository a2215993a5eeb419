import { inverse, Matrix as SmallMatrix } from "ml-matrix";
import { refitDiscriminants } from "../outcomes/several-classes.ts";
import { type Fit, scoresOfSample } from "../outcomes/target.ts";
import type { Measured, NamedPanel } from "./model.ts";

/**
 * The panel for a table that lacks some of its genes. A missing gene gives way to its best stand-in that is present;
 * without one, the others are refitted. The held-out figures are not the new panel's, so it has none. Undefined if no
 * gene is left.
 */
export function withGenesPresent(
  panel: NamedPanel,
  isPresent: (gene: string) => boolean,
): { panel: NamedPanel; replaced: { gene: string; by: string }[]; dropped: string[] } | undefined {
  if (panel.genes.every(({ gene }) => isPresent(gene))) return { panel, replaced: [], dropped: [] };
  const replaced: { gene: string; by: string }[] = [];
  const dropped: string[] = [];
  const kept = panel.genes.flatMap((own, place): { place: number; slope: number; measured: Measured }[] => {
    if (isPresent(own.gene)) return [{ place, slope: 1, measured: own }];
    const standIn = own.standIns.find(({ gene }) => isPresent(gene) && !replaced.some(({ by }) => by === gene));
    if (standIn) replaced.push({ gene: own.gene, by: standIn.gene });
    else dropped.push(own.gene);
    return standIn ? [{ place, slope: standIn.slope, measured: standIn }] : [];
  });
  if (kept.length === 0) return undefined;
  const places = kept.map(({ place }) => place);
  const { coefficients, intercepts } = refit(panel, places);
  const genes = kept.map(({ slope, measured: { gene, symbol, lower, upper, centre } }, index) => ({
    gene,
    symbol,
    lower,
    upper,
    centre,
    coefficient: coefficients[index] * slope,
    ...(coefficients.length > kept.length && {
      coefficients: scoresOfSample(coefficients, index, kept.length).map((own) => own * slope),
    }),
    standIns: [],
  }));
  const scaled = kept.map((row) =>
    kept.map((column) => panel.covariance[row.place][column.place] / (row.slope * column.slope)),
  );
  const { logOddsPerScore } = panel;
  return { panel: { genes, intercepts, covariance: scaled, logOddsPerScore }, replaced, dropped };
}

function refit({ genes, intercepts, covariance: cells }: NamedPanel, places: number[]): Fit {
  const covariance = new SmallMatrix(cells);
  const columns = new SmallMatrix(genes.map(({ coefficient, coefficients }) => coefficients ?? [coefficient]));
  if (columns.columns > 1) return refitDiscriminants(columns.transpose(), covariance, places);
  // The ridge solution is the covariance's inverse times the genes' effects, which can thus be had back from it.
  const effects = covariance.mmul(columns).selection(places, [0]);
  return { coefficients: inverse(covariance.selection(places, places)).mmul(effects).to1DArray(), intercepts };
}
