import { range } from "d3-array";
import { twoClasses } from "../../methods/outcomes/two-classes.ts";
import { panelFolds } from "../../methods/panels/folds.ts";
import { declaredClasses } from "../../methods/panels/model.ts";
import { directionOf } from "../../methods/preparation/assay.ts";
import { prepareWhole } from "../../methods/preparation/preparer.ts";
import { comparableDesign, designOf } from "../../methods/statistics/design.ts";
import { comparePanel } from "../../methods/yardsticks/compare-panel.ts";
import { drawSets, scoreInFolds } from "../../methods/yardsticks/random-sets.ts";
import { standardGene } from "../../methods/yardsticks/signature.ts";
import { geneValues } from "../../numerics/matrix.ts";
import { scoreSignatures, sideOfCases } from "../signatures/match-signatures.ts";
import type { Comparison } from "../signatures/tables.ts";
import type { OpenCohort } from "./open-cohort.ts";
import { type AppliedPanel, applyToCohort } from "./predict-by-panel.ts";

/**
 * The panel beside the yardsticks, among the samples whose class is known. A model does not carry every gene's
 * direction, so the random sets learn theirs in folds of the cohort itself.
 */
export function cohortYardsticks(
  { model, answers, isTurned }: AppliedPanel,
  cohort: OpenCohort,
): Comparison | undefined {
  const { judged, table, published } = cohort;
  const samples = range(table.samples).filter((one) => judged[one] !== undefined && !Number.isNaN(answers.scores[one]));
  const y = Int8Array.from(samples, (sample) => (judged[sample] === 0 ? 1 : -1));
  if (model.outcome || !y.includes(1) || !y.includes(-1)) return undefined;
  const design = comparableDesign(y, designOf(cohort.design, samples));
  const own = (scores: ArrayLike<number>): Float64Array => Float64Array.from(samples, (sample) => scores[sample]);
  // Differences of cycles look like any logarithms. Only the training's table, which runs the same way, tells.
  const trained = model.preparation.assay;
  const isStated = cohort.assay && cohort.assay.basis !== "values";
  const assay = !isStated && directionOf(trained) < 0 && !isTurned ? trained : cohort.assay;
  const prepared = prepareWhole({
    ...table,
    assay,
    transform: assay?.kind === "counts" ? "counts" : undefined,
    impute: "median",
  });

  // Forward selection starts with the gene that is best alone.
  const [first] = model.genes;
  const alone = { ...model, genes: [{ ...first, standIns: [] }], covariance: [[model.covariance[0][0]]] };
  const bestGene = own(applyToCohort(alone, cohort).answers.scores);
  const size = model.genes.length;
  const cuts = panelFolds(twoClasses(y), design, 1);
  const sets = drawSets(cuts.length > 0 ? prepared.analysed : [], size, 1).map((genes) =>
    genes.flatMap((gene) => standardGene(own(geneValues(prepared, gene))) ?? []),
  );
  const signatures = scoreSignatures(published, prepared, cohort.names);
  const tested = {
    y,
    design,
    panel: [own(answers.scores)],
    bestGene: bestGene.some(Number.isNaN) ? undefined : [bestGene],
    randomSets: scoreInFolds(sets, twoClasses(y), design, cuts),
    signatures: signatures.map(({ scores, ...genes }) => ({ ...genes, scores: scores && own(scores) })),
  };
  const compared = {
    size,
    bestGene: first.symbol || first.gene,
    signatures: published,
    cases: sideOfCases(declaredClasses(model), [prepared.preparation.assay]),
  };
  return {
    yardsticks: comparePanel([[tested]], compared).all,
    scores: signatures.map(({ scores = [] }) => [...scores]),
  };
}
