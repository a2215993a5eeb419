import { bySymbol } from "../../catalog/genes/human-genes.ts";
import { outcomeType } from "../../methods/outcomes/index.ts";
import type { Measure } from "../../methods/outcomes/measures.ts";
import type { NamedPanel, PanelModel } from "../../methods/panels/model.ts";
import { directionOf, doublingsPerUnit } from "../../methods/preparation/assay.ts";
import { distinctIds } from "../../methods/preparation/match-genes.ts";
import { prepare } from "../../methods/preparation/preparation.ts";
import { FEW_GENES } from "../../methods/preparation/sample-profiles.ts";
import { geneValues } from "../../numerics/matrix.ts";
import { toDigits } from "../../numerics/rounding.ts";
import { readArrayValues, readMeasurements } from "../../store/array-values.ts";
import type { ArrayResults } from "../results.ts";
import { asReported, foldsChoosing } from "./readings.ts";
import { GENE_EVIDENCE, modelOf, PANEL_SET } from "./tables.ts";

type Results = ArrayResults<{ verdict?: string }>;

export interface ShownGene {
  description?: string;
  logFoldChange: number;
  /** Two classes only. */
  auc?: number;
  /** Of several classes, the one that it sets apart. */
  marks?: number;
  q: number;
  foldsChosen: number;
  /** For each sample, as the panel sees it, but at the table's usual level. */
  values: number[];
  /** It goes the other way in the file. */
  isReversed?: boolean;
  gaps?: { gaps: number; q: number };
}

/** Samples are the full array's. */
export interface ShownPanels {
  /** The headline first. Absent for two classes. */
  measures?: readonly Measure[];
  panels: NamedPanel[];
  bySize: NamedPanel[];
  /** The recommended panel's `panel.json`. */
  model: PanelModel;
  samples: { id: string; label: number }[];
  /** For each repeat of the folds. */
  heldOutScores: number[][];
  folds: number;
  /** Those of all the panels, by position. */
  genes: Record<number, ShownGene>;
  /** False where the base is unknown, so that a difference is no fold change. */
  isLog2: boolean;
}

/** Finer than a figure can show. */
const brief = (value: number): number => toDigits(value, 5);

export async function panelsPage(results: Results): Promise<{ panels?: ShownPanels }> {
  const { array, figures, store, read } = results;
  const [[set], [evidence]] = [await read(PANEL_SET), await read(GENE_EVIDENCE)];
  if (!set?.panels.length || figures.verdict === "confounded") return {};
  const { preparation, panels, bySize, repeats } = set;
  const { matrix, selection } = await readArrayValues(store, array.fullArray);
  // Under --impute the gaps are shown filled, as the splits have them. Otherwise they are no points.
  const { transform, scale, brightness, softening, assay } = preparation;
  const isFilled = selection.impute === "median";
  const table = isFilled ? matrix : await readMeasurements(store, array);
  const columns = new Map(
    distinctIds(results.geneIds)
      .slice(0, table.genes)
      .map((id, gene) => [id, gene]),
  );
  const unfilled = { ...preparation, transform: isFilled ? undefined : transform, fills: undefined };
  const prepared = prepare(unfilled, table, (id) => columns.get(id));
  const usual = scale === "log" ? brightness : Math.log2((softening * brightness) / 2);
  const shown = (value: number): number =>
    (usual + directionOf(assay) * value) * ((assay && doublingsPerUnit(assay)) ?? 1);
  const { folds, chosen } = foldsChoosing(set);
  const genes: ShownPanels["genes"] = {};
  for (const { position = 0, symbol } of [...panels, ...bySize].flatMap((panel) => panel.genes)) {
    const column = position - 1;
    genes[position] ??= {
      description: symbol ? bySymbol().get(symbol.toUpperCase())?.description : undefined,
      logFoldChange: asReported(evidence.logFoldChange[column]),
      auc: array.outcome ? undefined : asReported(evidence.auc[column]),
      marks: evidence.marks?.[column],
      q: asReported(evidence.q[column]),
      foldsChosen: chosen.get(column) ?? 0,
      values: Array.from(geneValues(prepared, column), (value) => brief(shown(value))),
      isReversed: evidence.reversed?.includes(column),
      gaps: evidence.gaps?.find(({ gene }) => gene === column),
    };
  }
  return {
    panels: {
      measures: array.outcome && outcomeType(array.outcome).measures,
      panels,
      bySize,
      model: modelOf(set, panels[0], array, figures.verdict),
      samples: selection.sampleIds.map((id, sample) => ({ id, label: selection.labels[sample] })),
      heldOutScores: repeats.map(({ scores }) => scores.map(brief)),
      folds,
      genes,
      isLog2: isLog2(preparation, array.inputGenes),
    },
  };
}

export function isLog2({ assay, scale, transform }: PanelModel["preparation"], genes: number): boolean {
  if (assay) return doublingsPerUnit(assay) !== undefined;
  return genes >= FEW_GENES || scale === "linear" || transform !== undefined;
}

/** The columns of each panel that is shown. */
export async function panelColumns({ read, figures }: Pick<Results, "read" | "figures">): Promise<number[][]> {
  if (figures.verdict === "confounded") return [];
  const [set] = await read(PANEL_SET);
  return set?.panels.map(({ genes }) => genes.map(({ position = 0 }) => position - 1)) ?? [];
}
