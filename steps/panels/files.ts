import { range } from "d3-array";
import { nameGenes } from "../../catalog/genes/name-genes.ts";
import { probabilityOf } from "../../methods/outcomes/two-classes.ts";
import type { GeneEvidence } from "../../methods/panels/gene-evidence.ts";
import type { NamedPanel } from "../../methods/panels/model.ts";
import type { ScorePerformance } from "../../methods/statistics/performance.ts";
import { type Columns, csvIfAny, type Files } from "../../store/csv.ts";
import { keys } from "../../store/keys.ts";
import { selectionCodec } from "../../store/tables/array.ts";
import { type ArrayResults, classOf, geneColumns } from "../results.ts";
import { type ReportedSet, readSets } from "../sets/read-sets.ts";
import type { Kind } from "../split/tables.ts";
import { foldsChoosing, heldOutScores } from "./readings.ts";
import { GENE_EVIDENCE, modelOf, PANEL_SET, type PanelSet } from "./tables.ts";
import { symbolCell } from "./tasks.ts";

type Results = ArrayResults<{ verdict?: string }>;

/** More would only make the table of all genes larger. */
const DIGITS = 7;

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
  const byEvidence = range(evidence.t.length).sort((a, b) => Math.abs(evidence.t[b]) - Math.abs(evidence.t[a]));
  const [recommended] = set.panels;
  return {
    ...csvIfAny("panels.csv", panelGenes, {
      panel: ({ rank }) => rank + 1,
      ...names,
      coefficient: ({ own }) => own.coefficient,
      ...ofGene,
      stand_ins: ({ own }) =>
        own.standIns.map(({ gene, symbol }) => (symbol && symbol !== gene ? `${symbol} (${gene})` : gene)).join("; "),
      panel_balanced_error: ({ panel }) => panel.heldOut?.balancedError.value,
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
  const { folds, chosen } = foldsChoosing(set);
  const rounded =
    (values: number[]) =>
    ({ gene }: { gene: number }) =>
      Number(values[gene].toPrecision(DIGITS));
  const setOf = (own: Kind) => {
    const numbers = new Map(
      sets.flatMap(({ kind, type, set, genes }) =>
        kind === own && type === 1 ? genes.map((gene) => [gene, set] as const) : [],
      ),
    );
    return ({ gene }: { gene: number }) => numbers.get(gene);
  };
  return {
    higher_in: ({ gene }) => classOf(results, evidence.logFoldChange[gene]),
    log2_fold_change: rounded(evidence.logFoldChange),
    level: rounded(evidence.level),
    auc: rounded(evidence.auc),
    t: rounded(evidence.t),
    p: rounded(evidence.p),
    q: rounded(evidence.q),
    folds_chosen: ({ gene }) => chosen.get(gene) ?? 0,
    folds: () => folds,
    first_sm: setOf("sm"),
    first_bgs: setOf("bgs"),
  };
}

function estimateColumns(figure: keyof ScorePerformance, name: string, stem = name): Columns<NamedPanel> {
  return {
    [name]: ({ heldOut }) => heldOut?.[figure].value,
    [`${stem}_lower`]: ({ heldOut }) => heldOut?.[figure].lower,
    [`${stem}_upper`]: ({ heldOut }) => heldOut?.[figure].upper,
  };
}

const performanceColumns: Columns<NamedPanel> = {
  ...estimateColumns("balancedError", "balanced_error", "balanced"),
  ...estimateColumns("sensitivity", "sensitivity"),
  ...estimateColumns("specificity", "specificity"),
  ...estimateColumns("auc", "auc"),
  ...estimateColumns("error", "error"),
};

async function scoresFile(results: Results, set: PanelSet): Promise<Files> {
  const { array, store } = results;
  const { sampleIds, labels } = await store.read(keys.selection(array.fullArray), selectionCodec);
  const heldOut = heldOutScores(set);
  return csvIfAny("panel-scores.csv", range(set.scores.length), {
    sample: (sample) => sampleIds[sample],
    class: (sample) => array.classes[labels[sample]].name,
    score: (sample) => set.scores[sample],
    probability: (sample) => probabilityOf(set.panels[0], set.scores[sample]),
    holdout_score: (sample) => heldOut[sample],
    holdout_predicted: (sample) => classOf(results, heldOut[sample]),
  });
}
