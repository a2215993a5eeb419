import { inverse, Matrix as SmallMatrix } from "ml-matrix";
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
  // The ridge solution is the covariance's inverse times the class differences, which can thus be had back from it.
  const places = kept.map(({ place }) => place);
  const covariance = new SmallMatrix(panel.covariance);
  const gaps = covariance.mmul(SmallMatrix.columnVector(panel.genes.map(({ coefficient }) => coefficient)));
  const refitted = inverse(covariance.selection(places, places))
    .mmul(gaps.selection(places, [0]))
    .to1DArray();
  const genes = kept.map(({ slope, measured: { gene, symbol, lower, upper, centre } }, index) => ({
    gene,
    symbol,
    lower,
    upper,
    centre,
    coefficient: refitted[index] * slope,
    standIns: [],
  }));
  const scaled = kept.map((row) =>
    kept.map((column) => panel.covariance[row.place][column.place] / (row.slope * column.slope)),
  );
  const { intercepts, logOddsPerScore } = panel;
  return { panel: { genes, intercepts, covariance: scaled, logOddsPerScore }, replaced, dropped };
}
