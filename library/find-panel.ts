import { range } from "d3-array";
import type * as z from "zod";
import { InputError } from "../catalog/input-error.ts";
import { list } from "../catalog/wording.ts";
import { outcomeType } from "../methods/outcomes/index.ts";
import type { Performance } from "../methods/outcomes/measures.ts";
import type { GeneEvidence } from "../methods/panels/gene-evidence.ts";
import { type PanelModel, panelModelSchema } from "../methods/panels/model.ts";
import { scoresOfModel } from "../methods/panels/score.ts";
import { distinctIds } from "../methods/preparation/match-genes.ts";
import { canTransform, prepare } from "../methods/preparation/preparation.ts";
import type { ScorePerformance } from "../methods/statistics/performance.ts";
import { optionsSchema } from "../steps/options.ts";
import { heldOutScores } from "../steps/panels/readings.ts";
import { GENE_EVIDENCE, modelOf, PANEL_SET, type PanelSet } from "../steps/panels/tables.ts";
import type { PlannedArray } from "../store/tables/array.ts";
import { matrixOf, parseOptions, runSteps, type ScreenInput, type StudyInput } from "./run-steps.ts";

const panelOptions = optionsSchema.pick({ seed: true, panelSize: true }).strict();
export type FindPanelOptions = z.input<typeof panelOptions>;

export interface FoundPanel<Figures = ScorePerformance> {
  /** Columns, from 0, in the order chosen. */
  genes: number[];
  /** Undefined if a class has a single patient. */
  heldOut?: Figures;
  /** What `panel.json` would hold. */
  model: PanelModel;
}

export interface PanelSearch {
  /** Positive scores mean the first. */
  classes: [string, string];
  /** Undefined if no gene differs, or no batch holds both classes. */
  panel?: FoundPanel;
  alternatives: FoundPanel[];
  /** The best panel of 1, 2, ... genes. */
  bySize: FoundPanel[];
  /** Each row's score under the panel, and its mean score in the folds that held it out. */
  scores: number[];
  heldOutScores: number[];
  evidence: GeneEvidence;
}

/** The panel of one matrix in memory, with its held-out error, as the command gives them. */
export async function findPanel(input: StudyInput, given: FindPanelOptions = {}): Promise<PanelSearch> {
  const { array, read } = await runSteps(input, { ...parseOptions(panelOptions, given), steps: ["panels"] });
  const [[set], [evidence]] = [await read(PANEL_SET), await read(GENE_EVIDENCE)];
  const found = (panel: PanelSet["panels"][number]): FoundPanel => ({
    ...foundPanel(set, panel, array),
    heldOut: panel.heldOut as ScorePerformance | undefined,
  });
  const [panel, ...alternatives] = set.panels.map(found);
  return {
    classes: [array.classes[0].name, array.classes[1].name],
    panel,
    alternatives,
    bySize: set.bySize.map(found),
    scores: set.scores,
    heldOutScores: heldOutScores(set),
    evidence,
  };
}

export function foundPanel(
  set: PanelSet,
  panel: PanelSet["panels"][number],
  array: PlannedArray,
): FoundPanel<Performance> {
  return {
    genes: panel.genes.map(({ position = 0 }) => position - 1),
    heldOut: panel.heldOut,
    model: modelOf(set, panel, { ...array, name: undefined }),
  };
}

export interface PanelScore {
  /** A risk, a predicted number, or of several classes the score of the one that is called. */
  score: number;
  /** Undefined for a score of 0. */
  predicted?: string;
  /** Of the first class, if both were equally likely beforehand. */
  probability?: number;
  /** Of each of several classes. */
  probabilities?: number[];
}

/** Scores new samples that were measured as the training table's were. `model` may be a parsed `panel.json`. */
export function scorePanel(model: PanelModel, input: Pick<ScreenInput, "rows" | "genes">): PanelScore[] {
  const { preparation, classes, standardised, ...panel } = parseOptions(panelModelSchema, model);
  if (standardised) throw new InputError("A joint panel has no scale of its own. Use `matryoshka predict`.");
  const { samples, values, geneIds } = matrixOf(input);
  const columns = new Map(distinctIds(geneIds()).map((id, column) => [id, column]));
  const columnOf = (gene: string): number | undefined => columns.get(gene);
  const missing = panel.genes.map(({ gene }) => gene).filter((gene) => !columns.has(gene));
  if (missing.length > 0) throw new InputError(`The rows lack ${list(missing)}. Name the columns in \`genes\`.`);
  const table = { samples, genes: columns.size, values };
  if (preparation.transform && !canTransform(table)) {
    throw new InputError(
      `The transform ${preparation.transform} can't take these values. Are they logarithms already?`,
    );
  }
  const prepared = prepare(preparation, table, columnOf).values;
  return range(samples).map((sample) => {
    const scores = scoresOfModel(panel, ({ gene }) => prepared[(columnOf(gene) ?? 0) * samples + sample]);
    const { label, probabilities } = outcomeType(panel.outcome).call?.(scores, panel.logOddsPerScore) ?? {};
    const predicted = label === undefined ? undefined : classes[label];
    if (scores.length > 1) return { score: Math.max(...scores), predicted, probabilities };
    return { score: scores[0], predicted, probability: probabilities?.[0] };
  });
}
