import { mean, range } from "d3-array";
import { Matrix as SmallMatrix, solve } from "ml-matrix";
import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import { sum } from "../../numerics/vectors.ts";
import { withGenesPresent } from "../panels/missing-genes.ts";
import type { NamedPanel } from "../panels/model.ts";
import type { ColumnOf } from "../preparation/preparation.ts";

/** With fewer, depth and class can't be told apart. */
const FEWEST_GENES = 3;
/** In standard errors: levels that vary less are the genes' own noise, and the values are taken as normalised. */
const BEYOND_NOISE = 3;

/**
 * For a table without the genes that tell a sample's depth or brightness: what the panel's genes share, beyond what
 * they shared in training, is taken out. It is the best linear predictor of a sample's level, whose variance is
 * estimated from the cohort. Undefined if the samples seem level already.
 */
export function levelByPanel(model: NamedPanel, prepared: Matrix, columnOf: ColumnOf): Matrix | undefined {
  const panel = withGenesPresent(model, (gene) => columnOf(gene) !== undefined)?.panel;
  if (!panel || panel.genes.length < FEWEST_GENES) return undefined;
  const { samples, genes } = prepared;
  const weights = solve(new SmallMatrix(panel.covariance), SmallMatrix.ones(panel.genes.length, 1)).to1DArray();
  const noise = 1 / sum(weights);
  const columns = panel.genes.map(({ gene }) => geneValues(prepared, columnOf(gene) ?? 0));
  const levels = range(samples).map(
    (sample) => noise * sum(panel.genes.map(({ centre }, place) => weights[place] * (columns[place][sample] - centre))),
  );
  const variance = mean(levels, (level) => level ** 2) ?? 0;
  if (!(variance > noise * (1 + BEYOND_NOISE * Math.sqrt(2 / samples)))) return undefined;
  const shrinkage = 1 - noise / variance;
  return {
    samples,
    genes,
    values: prepared.values.map((value, cell) => value - shrinkage * (levels[cell % samples] || 0)),
  };
}
