import { mean } from "d3-array";
import { geneValues, type Matrix } from "../../numerics/matrix.ts";
import { correlation } from "../../numerics/vectors.ts";
import type { PanelModel } from "../panels/model.ts";
import { directionOf } from "../preparation/assay.ts";
import type { Assay } from "../preparation/assay-schema.ts";
import type { ColumnOf } from "../preparation/preparation.ts";
import { couldBeCycles } from "../preparation/settle-assay.ts";
import { twoSidedP } from "../statistics/distributions.ts";

/** One-sided. Where two tables run the same way their levels agree, so a wrong turn is far rarer than this. */
const BEYOND_DOUBT = 0.01;

/**
 * 1 if a cohort on another scale runs the same way as the training's file, -1 if one of them has cycles, of which fewer
 * mean more, and undefined if nothing tells. What is stated of both comes first, then which genes are high in each.
 */
export function relativeDirection(
  model: PanelModel,
  table: Matrix,
  assay: Assay,
  columnOf: ColumnOf,
): 1 | -1 | undefined {
  const trained = model.preparation.assay;
  const wereCycles = isOpen(trained) ? couldBeCycles(trainingLevels(model)) : directionOf(trained) < 0;
  const areCycles = isOpen(assay) ? couldBeCycles(table) : directionOf(assay) < 0;
  if (!isOpen(assay) && !(isOpen(trained) && wereCycles)) return wereCycles === areCycles ? 1 : -1;
  const byLevels = agreementOfLevels(model, table, columnOf) * directionOf(trained);
  if (byLevels < 0) return wereCycles || areCycles ? -1 : undefined;
  return byLevels > 0 || wereCycles === areCycles ? 1 : undefined;
}

/** Nobody has said what these few logarithms are, so they may be cycles, or differences of cycles. */
function isOpen(assay?: Assay): boolean {
  if (!assay) return true;
  return assay.basis === "values" && assay.isTargeted && ["log", "log2", "log-or-ct", "other"].includes(assay.kind);
}

function trainingLevels({ preparation, genes, training, standardised }: PanelModel): Matrix {
  const ofPanel = standardised ? training?.landmarks.map(({ level }) => level) : genes.map(({ centre }) => centre);
  const levels = preparation.scale === "log" ? (preparation.references?.typical ?? ofPanel ?? []) : [];
  return { samples: levels.length, genes: 1, values: Float64Array.from(levels) };
}

/** The sign of the correlation between the genes' prepared levels in training and their means here, if it is sure. */
function agreementOfLevels({ genes, training, standardised }: PanelModel, table: Matrix, columnOf: ColumnOf): number {
  const { domain, landmarks = [] } = training ?? {};
  const levels = new Map([
    ...(standardised ? [] : genes).map(({ gene, centre }) => [gene, centre] as const),
    ...landmarks.map(({ gene, level }) => [gene, level] as const),
    ...(domain?.genes ?? []).map((gene, place) => [gene, domain?.means[place] ?? 0] as const),
  ]);
  const pairs = [...levels].flatMap(([gene, level]) => {
    const column = columnOf(gene);
    return column === undefined ? [] : { level, found: mean(geneValues(table, column)) ?? 0 };
  });
  const degrees = pairs.length - 2;
  const r = correlation(
    pairs.map(({ level }) => level),
    pairs.map(({ found }) => found),
  );
  if (degrees < 1 || !r) return 0;
  const t = Math.abs(r) * Math.sqrt(degrees / Math.max(1 - r * r, Number.EPSILON));
  return twoSidedP(t, degrees) / 2 < BEYOND_DOUBT ? Math.sign(r) : 0;
}
