import { mean, median, range } from "d3-array";
import * as z from "zod";
import { readTrait } from "../../catalog/trait-values.ts";
import { asRatio, concordanceOf, followUpOf, logHazardRatio } from "../../methods/outcomes/survival/survival.ts";
import { prepare } from "../../methods/preparation/preparation.ts";
import { type Design, designOf } from "../../methods/statistics/design.ts";
import { chiSquaredP } from "../../methods/statistics/distributions.ts";
import { casesByBlock, type FollowUp, meanOfCase } from "../../methods/statistics/survival/cases.ts";
import { survivalCurve } from "../../methods/statistics/survival/kaplan-meier.ts";
import { asColumns } from "../../methods/verdict/traits.ts";
import { drawSets, scoreInFolds } from "../../methods/yardsticks/random-sets.ts";
import { standardGene } from "../../methods/yardsticks/signature.ts";
import { geneValues } from "../../numerics/matrix.ts";
import { defineTask, need } from "../../tasks/task.ts";
import { geneEvidenceTask, openTraining, panelParams, panelSetTask } from "../panels/tasks.ts";
import { type TraitColumn, traitColumnsCodec } from "../traits/tables.ts";
import { SURVIVAL_TABLE, type Survival } from "./tables.ts";

export const survivalTask = defineTask({
  name: "survival",
  version: 1,
  reads: [panelSetTask, geneEvidenceTask],
  params: panelParams.extend({ traits: z.string().optional() }),
  result: SURVIVAL_TABLE.codec,
  async compute(params, context) {
    const { preparation, panels, repeats } = await need(context, panelSetTask, params);
    const reached = panels.at(0)?.heldOut?.concordance?.value;
    if (reached === undefined) return { curves: [] };
    const { measurements, selection, outcome, design, distinct } = await openTraining(context, params);
    const followUp = followUpOf({ labels: selection.labels, values: selection.outcome?.values });
    const cuts = repeats.map(({ folds }) => folds.map(({ heldOut }) => heldOut));
    const heldOut = repeats.map(({ scores }) => scores);

    const { t } = await need(context, geneEvidenceTask, params);
    const columns = new Map(distinct.map((id, gene) => [id, gene]));
    const prepared = prepare(preparation, measurements, (id) => columns.get(id));
    const analysed = range(t.length).filter((gene) => t[gene] !== 0);
    const sets = drawSets(analysed, panels[0].genes.length, params.seed).map((genes) =>
      genes.flatMap((gene) => standardGene(geneValues(prepared, gene)) ?? []),
    );
    const random = scoreInFolds(sets, outcome, design, cuts).map(
      (scores) => concordanceOf(followUp, design, scores, cuts)?.value ?? 50,
    );
    const traits = params.traits ? await context.store.read(params.traits, traitColumnsCodec) : [];
    const known = traits.filter(({ isAdjusted }) => isAdjusted);
    return {
      allGenes: concordanceOf(
        followUp,
        design,
        repeats.map(({ allGenes = [] }) => allGenes),
        cuts,
      ),
      randomSets:
        random.length > 0
          ? { concordance: mean(random) ?? 50, reaching: mean(random, (own) => (own >= reached ? 100 : 0)) ?? 0 }
          : undefined,
      adjusted: known.length > 0 ? adjustFor(known, followUp, design, heldOut) : undefined,
      curves: riskGroups(followUp, design, heldOut[0]),
    };
  },
});

/** Each block is cut at its median score, which reads no outcome. A cut that was searched for would flatter any score. */
function riskGroups(followUp: FollowUp, design: Design, scores: number[]): Survival["curves"] {
  const cases = casesByBlock(followUp, design).flatMap((block) => {
    const middle = median(block, (one) => meanOfCase(one, scores)) ?? 0;
    return block.map((one) => ({ ...one, isHigh: meanOfCase(one, scores) > middle }));
  });
  return ["high risk", "low risk"].map((group, place) => ({
    group,
    points: survivalCurve(cases.filter(({ isHigh }) => isHigh === (place === 0))),
  }));
}

function adjustFor(
  columns: TraitColumn[],
  followUp: FollowUp,
  design: Design,
  repeats: number[][],
): Survival["adjusted"] {
  const traits = columns.map(({ values }) => readTrait(values));
  const samples = range(followUp.times.length).filter((sample) => traits.every((trait) => trait[sample] !== undefined));
  const own = <Value>(values: readonly Value[]): Value[] => samples.map((sample) => values[sample]);
  const complete = { times: own(followUp.times), events: own(followUp.events) };
  const covariates = traits.flatMap((trait) =>
    asColumns(own<unknown>(trait) as number[] | string[], (numbers) => numbers),
  );
  const ratio = logHazardRatio(complete, designOf(design, samples), repeats.map(own), {
    isCrossValidated: true,
    covariates,
  });
  return {
    columns: columns.map(({ name }) => name),
    cases: casesByBlock(complete, designOf(design, samples)).flat().length,
    hazardRatio: ratio && asRatio(ratio),
    // A held-out score that runs the wrong way adds nothing.
    p: ratio && ratio.effect > 0 ? chiSquaredP(ratio.effect ** 2 / ratio.variance, 1) : 1,
  };
}
