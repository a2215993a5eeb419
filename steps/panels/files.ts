import { range, sort } from "d3-array";
import { nameGenes } from "../../catalog/genes/name-genes.ts";
import { outcomeType } from "../../methods/outcomes/index.ts";
import type { Call } from "../../methods/outcomes/outcome.ts";
import { scoresOfSample } from "../../methods/outcomes/target.ts";
import type { GeneEvidence } from "../../methods/panels/gene-evidence.ts";
import type { NamedPanel } from "../../methods/panels/model.ts";
import { doublingsPerUnit, isDirectionKnown } from "../../methods/preparation/assay.ts";
import { type Columns, csvIfAny, type Files } from "../../store/csv.ts";
import { keys } from "../../store/keys.ts";
import { selectionCodec } from "../../store/tables/array.ts";
import { type ArrayResults, classOf, geneColumns } from "../results.ts";
import { type ReportedSet, readSets } from "../sets/read-sets.ts";
import type { Kind } from "../split/tables.ts";
import { estimateColumns } from "./estimate-columns.ts";
import { asReported, coefficientColumns, foldsChoosing, heldOutScores } from "./readings.ts";
import { GENE_EVIDENCE, modelOf, PANEL_SET, type PanelSet } from "./tables.ts";
import { symbolCell } from "./tasks.ts";

type Results = ArrayResults<{ verdict?: string }>;

export async function panelFiles(results: Results): Promise<Files> {
  const [[set], [evidence]] = [await results.read(PANEL_SET), await results.read(GENE_EVIDENCE)];
  const { array, figures } = results;
  if (!set || figures.verdict === "confounded") return {};
  const names = geneColumns({
    ...results,
    symbols: nameGenes(results.geneIds, results.symbols).map(({ symbols }) => symbolCell(symbols)),
  });
  const ofGene = evidenceColumns(results, set, evidence, await readSets(results));
  const column = ({ position = 0 }: { position?: number }): number => position - 1;
  const panelGenes = set.panels.flatMap((panel, rank) =>
    panel.genes.map((own) => ({ panel, rank, own, gene: column(own) })),
  );
  const skipped = new Set(evidence.skipped);
  const byEvidence = sort(range(evidence.t.length), (gene) => (skipped.has(gene) ? 1 : -Math.abs(evidence.t[gene])));
  const [recommended] = set.panels;
  const { measures } = outcomeType(array.outcome);
  const performanceColumns = estimateColumns(measures, (panel: NamedPanel) => panel.heldOut);
  return {
    ...csvIfAny("panels.csv", panelGenes, {
      panel: ({ rank }) => rank + 1,
      ...names,
      ...coefficientColumns(
        array.outcome,
        array.classes.map(({ name }) => name),
      ),
      ...ofGene,
      stand_ins: ({ own }) =>
        own.standIns.map(({ gene, symbol }) => (symbol && symbol !== gene ? `${symbol} (${gene})` : gene)).join("; "),
      [`panel_${measures[0].column}`]: ({ panel }) => panel.heldOut?.[measures[0].name]?.value,
      verdict: () => figures.verdict,
    }),
    ...(recommended && {
      "panel.json": [`${JSON.stringify(modelOf(set, recommended, array, figures.verdict), undefined, 1)}\n`],
    }),
    ...csvIfAny("panel-errors.csv", set.panels, {
      panel: (panel) => set.panels.indexOf(panel) + 1,
      size: ({ genes }) => genes.length,
      ...performanceColumns,
    }),
    ...csvIfAny(
      "panel-sizes.csv",
      set.bySize.map((panel) => ({ ...panel, gene: column(panel.genes[panel.genes.length - 1]) })),
      {
        size: ({ genes }) => genes.length,
        recommended: ({ genes }) => genes.length === recommended.genes.length,
        ...names,
        ...performanceColumns,
      },
    ),
    ...(await scoresFile(results, set)),
    ...csvIfAny(
      "gene-evidence.csv",
      byEvidence.map((gene) => ({ gene })),
      { ...names, ...ofGene },
    ),
  };
}

function evidenceColumns(
  results: Results,
  set: PanelSet,
  evidence: GeneEvidence,
  sets: ReportedSet[],
): Columns<{ gene: number }> {
  const { outcome, classes } = results.array;
  const { marks } = evidence;
  const { folds, chosen } = foldsChoosing(set);
  const { assay } = set.preparation;
  const [skipped, reversed] = [new Set(evidence.skipped), new Set(evidence.reversed)];
  const gaps = new Map(evidence.gaps?.map((own) => [own.gene, own]));
  const rounded =
    (values: number[], unit = 1) =>
    ({ gene }: { gene: number }) =>
      skipped.has(gene) ? undefined : asReported(values[gene] / unit);
  const higherIn = (gene: number, sign = 1): string | undefined =>
    isDirectionKnown(assay) ? classOf(results, sign * evidence.logFoldChange[gene]) : undefined;
  const doublings = assay ? doublingsPerUnit(assay) : 1;
  const { effect } = outcomeType(outcome);
  const setOf = (own: Kind) => {
    const numbers = new Map(
      sets.flatMap(({ kind, type, set, genes }) =>
        kind === own && type === 1 ? genes.map((gene) => [gene, set] as const) : [],
      ),
    );
    return ({ gene }: { gene: number }) => numbers.get(gene);
  };
  return {
    ...(marks && { sets_apart: ({ gene }) => (skipped.has(gene) ? undefined : classes[marks[gene]].name) }),
    ...(!outcome && { higher_in: ({ gene }) => higherIn(gene) }),
    [effect]: doublings || !effect.includes("fold_change") ? rounded(evidence.logFoldChange) : () => undefined,
    level: rounded(evidence.level),
    ...(!outcome && { auc: rounded(evidence.auc) }),
    t: rounded(evidence.t),
    p: rounded(evidence.p),
    q: rounded(evidence.q),
    folds_chosen: ({ gene }) => chosen.get(gene) ?? 0,
    folds: () => folds,
    ...(!outcome && { first_sm: setOf("sm"), first_bgs: setOf("bgs") }),
    ...(assay &&
      !outcome && {
        difference: rounded(evidence.logFoldChange, doublings),
        higher_in_file: ({ gene }) => higherIn(gene, reversed.has(gene) ? -1 : 1),
      }),
    ...(assay && outcome === "classes" && { difference: rounded(evidence.logFoldChange, doublings) }),
    ...(assay && outcome && { reversed_by_levelling: ({ gene }) => reversed.has(gene) }),
    ...(assay && { gaps: ({ gene }) => gaps.get(gene)?.gaps ?? 0, gaps_q: ({ gene }) => gaps.get(gene)?.q }),
  };
}

async function scoresFile({ array, store }: Results, set: PanelSet): Promise<Files> {
  const { sampleIds, labels, outcome } = await store.read(keys.selection(array.fullArray), selectionCodec);
  const { call } = outcomeType(array.outcome);
  const heldOut = heldOutScores(set);
  const callOf = (scores: number[], sample: number): Call | undefined =>
    call?.(scoresOfSample(scores, sample, labels.length), set.panels[0].logOddsPerScore);
  const nameOf = (own?: Call): string | undefined => array.classes[own?.label ?? -1]?.name;
  const hasOneScore = set.scores.length === labels.length;
  return csvIfAny("panel-scores.csv", set.scores.length > 0 ? range(labels.length) : [], {
    sample: (sample) => sampleIds[sample],
    ...(array.outcome !== "number" && { class: (sample) => array.classes[labels[sample]].name }),
    ...(outcome?.values && { [array.outcome === "survival" ? "time" : "value"]: (sample) => outcome.values?.[sample] }),
    ...(hasOneScore && {
      score: (sample) => set.scores[sample],
      ...(call && { probability: (sample) => callOf(set.scores, sample)?.probabilities?.[0] }),
      holdout_score: (sample) => heldOut[sample],
    }),
    ...(call && { holdout_predicted: (sample) => (heldOut.length > 0 ? nameOf(callOf(heldOut, sample)) : undefined) }),
    ...Object.fromEntries(
      (hasOneScore ? [] : array.classes).map(({ name }, label) => [
        `holdout_probability_${name}`,
        (sample: number) => callOf(heldOut, sample)?.probabilities?.[label],
      ]),
    ),
  });
}
