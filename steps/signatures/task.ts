import { range } from "d3-array";
import * as z from "zod";
import { namesToMatch } from "../../catalog/genes/name-genes.ts";
import { twoClasses } from "../../methods/outcomes/two-classes.ts";
import { prepare } from "../../methods/preparation/preparation.ts";
import { comparePanel } from "../../methods/yardsticks/compare-panel.ts";
import { drawSets, scoreInFolds } from "../../methods/yardsticks/random-sets.ts";
import { standardGene } from "../../methods/yardsticks/signature.ts";
import { geneValues } from "../../numerics/matrix.ts";
import { keys } from "../../store/keys.ts";
import { namesCodec } from "../../store/tables/array.ts";
import { storedSignatures } from "../../store/tables/signatures.ts";
import { defineTask, need } from "../../tasks/task.ts";
import { geneEvidenceTask, openTraining, panelParams, panelSetTask } from "../panels/tasks.ts";
import { scoreSignatures } from "./match-signatures.ts";
import { YARDSTICKS } from "./tables.ts";

/** On the panel's own folds and prepared values. */
export const yardsticksTask = defineTask({
  name: "yardsticks",
  version: 1,
  reads: [panelSetTask, geneEvidenceTask],
  params: panelParams.extend({ signatures: z.string().optional(), cases: z.int().optional() }),
  result: YARDSTICKS.codec,
  async compute(params, context) {
    const { preparation, panels, bySize, repeats } = await need(context, panelSetTask, params);
    if (panels.length === 0 || repeats.length === 0) return { yardsticks: [], scores: [] };
    const { t } = await need(context, geneEvidenceTask, params);
    const { array, measurements, design, ids, distinct } = await openTraining(context, params);
    const columns = new Map(distinct.map((id, gene) => [id, gene]));
    const prepared = prepare(preparation, measurements, (id) => columns.get(id));

    const size = panels[0].genes.length;
    const analysed = range(t.length).filter((gene) => t[gene] !== 0);
    const sets = drawSets(analysed, size, params.seed).map((genes) =>
      genes.flatMap((gene) => standardGene(geneValues(prepared, gene)) ?? []),
    );
    const cuts = repeats.map(({ folds }) => folds.map(({ heldOut }) => heldOut));

    const signatures = await storedSignatures(context.store, params.signatures);
    const symbols =
      params.symbols && params.signatures
        ? await context.store.read(keys.names(params.symbols), namesCodec)
        : undefined;
    const scored = params.signatures
      ? scoreSignatures(signatures, prepared, namesToMatch(ids, symbols?.slice(0, ids.length)))
      : [];

    const tested = {
      y: array.y,
      design,
      isCrossValidated: true,
      panel: repeats.map(({ scores }) => scores),
      bestGene: repeats.flatMap(({ bestGene }) => (bestGene ? [bestGene] : [])),
      randomSets: scoreInFolds(sets, twoClasses(array.y), design, cuts),
      signatures: scored,
    };
    const [{ gene, symbol }] = bySize[0].genes;
    const { all } = comparePanel([[tested]], { size, bestGene: symbol || gene, signatures, cases: params.cases });
    return { yardsticks: all, scores: scored.map(({ scores = [] }) => [...scores]) };
  },
});
